// A bare window that fills a display of its own, and draws with the main window's context.
#pragma once

#include "platform/context.h"

enum { MOST_DISPLAYS = 16 };

typedef struct {
    int count;
    SDL_Rect bounds[MOST_DISPLAYS];
} Displays;

// Zero is off.
typedef struct {
    Displays displays; // as of the last look, even while it is off
    bool is_wanted;
    int display;
    SDL_Window *window; // NULL while the display is not there
    Size pixels;        // as of when it last was; zero until then

    // Private.
    SDL_Rect bounds;
    gint64 next_look;
    int swap_interval;
} Projector;

typedef enum { PROJECTOR_SAME, PROJECTOR_CAME, PROJECTOR_WENT } ProjectorNews;

// Below 0 switches it off.
void projector_choose(Projector *projector, int display);

// Follows displays as they come and go, and keeps the main window off the projector's.
ProjectorNews projector_tend(Projector *projector, const Context *context);

// Shows the bound read framebuffer, which holds a picture of `size`.
void projector_show(Projector *projector, const Context *context, Size size, bool has_vsync);

bool projector_owns(const Projector *projector, Uint32 window_id);
