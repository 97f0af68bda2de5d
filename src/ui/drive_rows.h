// Drives in the panel: the button beside a slider, and the list of them all.
#pragma once

#include "ui/view.h"
#include "ui/widgets.h"

// Opens the signals that the setting can be tied to.
void drive_button(const UiView *view, SettingId id, Box box);

// On a slider's box: the way from the setting's base value to that of this frame.
void drive_show_movement(const UiView *view, SettingId id, Box slider);

// A row for each drive that matters in this scene.
void drive_list(const UiView *view);
