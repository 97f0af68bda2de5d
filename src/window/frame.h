// One frame of the window, and the quality at which it is drawn.
#pragma once

#include "window/state.h"

Pace window_pace(const Window *window);

// Steps by `seconds`, or else stands for `paused_seconds`, and shows the picture with the interface
// as last updated.
bool window_draw(Window *window, double seconds, double paused_seconds, GError **error);

// Lets automatic quality see the frame just drawn, which came `elapsed` after the one before.
void window_judge(Window *window, double elapsed);
void window_announce_quality(Window *window, QualityChange change);
