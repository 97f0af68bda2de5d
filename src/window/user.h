// What a user does to the scene, and what of it is remembered for the next start.
#pragma once

#include "window/state.h"

// The receiver of an EventSink whose context is the window.
void user_apply(void *window, const Event *event);

// A setting as it was typed or chosen.
void user_set(Window *window, SettingId id, const char *text);

// Fades to a look. False if the engine refuses it, which has been reported.
bool user_take_look(Window *window, const SettingsPatch *look);

// The same, but settings travel there. `seconds` may be USUAL_TRANSITION.
void user_turn_into(Window *window, const SettingsPatch *look, float seconds);

// Undoes the last change, or redoes it.
void user_travel(Window *window, bool is_redo);

// Saves the settings once they have changed and then run well for a moment.
void user_remember(Window *window, bool is_closing);
