// An OpenGL core context, with the SDL window that holds it.
#pragma once

#include "base/error.h"
#include "base/size.h"
#include "platform/visibility.h"

#include <SDL.h>

typedef struct {
    SDL_Window *window;
    SDL_GLContext gl;
    float desktop_scale; // 0 where the desktop does not say
    Visibility *visibility;
} Context;

typedef struct {
    Size size;   // in window units; zero suits the display
    int display; // from 0
    bool fullscreen;
} WindowParams;

typedef void (*GlFunction)(void);

// A current context that needs no display.
bool context_open_headless(Context *context, GError **error);

// A current context in a window, which is hidden until SDL_ShowWindow. From here on SIGINT and
// SIGTERM arrive as SDL_QUIT.
bool context_open_window(Context *context, const WindowParams *params, GError **error);

// Puts a new context in the same window, in place of one that a reset of the GPU has ended.
bool context_renew(Context *context, GError **error);

// Accepts one that is half open.
void context_close(Context *context);

// The loader for gpu_create.
GlFunction context_find_function(const char *name);

// What is drawn into, which on a HiDPI display may be more than the window's size.
Size context_pixels(const Context *context);

// Pixels to one pixel of an ordinary display, such as 2 on a HiDPI one.
float context_scale(const Context *context);

// Seconds between refreshes of the window's display.
double context_refresh_period(const Context *context);

// Shows what has been drawn.
void context_swap(const Context *context);

bool context_is_hidden(const Context *context);
bool context_is_fullscreen(const Context *context);
void context_set_fullscreen(const Context *context, bool fullscreen);
