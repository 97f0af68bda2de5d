// Puts frames in the window and on the projector, scaled to fit, and measures what they cost.
//
//     screen_begin(&screen, frame_size, place);
//     ...a frame, with the sink {screen_receive, &screen}...
//     screen_show(&screen, ui_draw);
#pragma once

#include "gpu/memory.h"
#include "platform/projector.h"

enum { SCREEN_TIMERS = 3 };

// Start as `Screen screen = {.gpu = gpu, .context = &context};`
typedef struct {
    Gpu *gpu;
    const Context *context;
    Projector *projector; // optional
    bool has_vsync;
    double cost; // seconds of work in a recent frame, without the wait for the display

    // Private.
    Size frame;
    SDL_Rect place;
    Texture whole; // the frame, for the projector
    GLuint framebuffer;
    bool has_interval, waits; // as the window was last told
    gint64 began;
    GLuint timers[SCREEN_TIMERS];
    unsigned frames;
} Screen;

// The largest rectangle of the shape of `picture` in a window whose left is `covered`, from 0 to 1.
SDL_Rect screen_fit(Size window, float covered, Size picture);

// `place` is in the window's pixels, from its top left.
void screen_begin(Screen *screen, Size frame, SDL_Rect place);
void screen_receive(void *screen, const Texture *band, int top);

void screen_show(Screen *screen, void (*draw_over)(void));
void screen_clear(Screen *screen);
