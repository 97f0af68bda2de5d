// Drawing inside another program's window, as a screensaver does. `host` is the system's number for
// that window.
#pragma once

#include "base/error.h"

#include <SDL_video.h>

// Call before the window is opened.
void host_prepare(void);

// Makes `window`, which is still hidden, a part of the host that fills it and takes no input.
bool host_enter(SDL_Window *window, guint32 host, GError **error);

// Keeps it at the host's size. False once the host has gone.
bool host_follow(SDL_Window *window, guint32 host);
