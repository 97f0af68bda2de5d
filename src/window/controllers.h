// The window's MIDI and OSC.
#pragma once

#include "window/state.h"

// Starts what the command line, or the user's last choice, asks for.
bool controllers_open(Window *window, GError **error);
void controllers_close(Controllers *controllers);

// For the commands that switch them, and that bind and unbind.
void controllers_obey(Window *window, const Command *command, GError **error);

// While the user is binding, a click that a knob or pad could make names its target, and does
// nothing else: then this returns true. One of `event` and `command` is NULL.
bool controllers_catch(Window *window, const Event *event, const Command *command);

// For each turn of the loop. True if anything came.
bool controllers_tend(Window *window, UserSink sink);
