// Opening and closing the window.
#pragma once

#include "window/state.h"

// Everything up to and including the first frame. window_close accepts what a failure leaves.
bool window_open(Window *window, GError **error);
bool window_close(Window *window, GError **error);
