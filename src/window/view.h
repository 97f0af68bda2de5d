// What the interface shows.
#pragma once

#include "window/state.h"

UiView window_view(Window *window);
