// What a user asks of the window.
#pragma once

#include "window/state.h"

// Where the controls and the panel send what a person does.
UserSink window_user_sink(Window *window);

// The camera that the command line names, for what it asks; else the first, for hands and movement.
void window_start_camera(Window *window);
void window_stop_camera(Window *window);
