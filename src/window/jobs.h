// Attends to the work beside the frames.
#pragma once

#include "window/state.h"

// True if the interface has news of it.
bool window_tend(Window *window);
