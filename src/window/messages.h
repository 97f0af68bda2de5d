// What the window says. Errors and saved paths are printed too.
#pragma once

#include "window/state.h"

void window_say(Window *window, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Says where `what` went.
void window_say_saved(Window *window, const char *what, const char *path);

// Shows `error`, which may be a notice, if there is one.
void window_report(Window *window, const GError *error);

// Says that the projector is showing, or that it waits for its display.
void window_announce_projector(Window *window);
