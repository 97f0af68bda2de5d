// Coming back after the graphics driver has reset the GPU.
#pragma once

#include "window/state.h"

// Starts the scene again in a new context, with its settings and shapes. window_close accepts what
// a failure leaves.
bool window_recover(Window *window, GError **error);
