// The window's sound: a song that it plays aloud, or a live input, and the tempo that is tapped.
#pragma once

#include "window/state.h"

// `source` is as --audio takes it; NULL is silence. Only the user's own request may call this:
// it is the one way to start capture.
void hearing_choose(Window *window, const char *source);

void hearing_seek(Window *window, double time);

// For each turn of the loop. True if there is something new to show.
bool hearing_tend(Window *window);

// Tells the engine what is heard, for a frame of `seconds`. Returns the frame's true length: while
// a song plays, its clock leads.
double hearing_begin_frame(Window *window, double seconds);

void hearing_close(Hearing *hearing);
