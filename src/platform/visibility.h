// Whether anyone sees a window, where SDL cannot tell. Wayland has no event for being minimised or
// on another workspace: the compositor just stops asking for frames.
#pragma once

#include <SDL_video.h>
#include <stdbool.h>

typedef struct Visibility Visibility;

// NULL where the window's flags tell all. The other functions accept NULL.
Visibility *visibility_create(SDL_Window *window);
void visibility_destroy(Visibility *visibility);

void visibility_before_swap(Visibility *visibility);
bool visibility_is_unseen(const Visibility *visibility);
