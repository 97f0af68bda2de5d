// What a user asks of the window.
#pragma once

#include "window/state.h"

// Where the controls and the panel send what a person does.
UserSink window_user_sink(Window *window);

void window_start_hands(Window *window, const char *source);
