// An OpenGL core context, with the SDL window that holds it.
#pragma once

#include "base/error.h"

#include <SDL.h>

typedef struct {
    SDL_Window *window;
    SDL_GLContext gl;
} Context;

typedef void (*GlFunction)(void);

// A current context that needs no display.
bool context_open_headless(Context *context, GError **error);

// Accepts one that is half open.
void context_close(Context *context);

// The loader for gpu_create.
GlFunction context_find_function(const char *name);
