// Puts frames in the window, scaled up to fill it, and measures what they cost.
//
//     screen_begin(&screen, frame_size);
//     ...a frame, with the sink {screen_receive, &screen}...
//     screen_show(&screen, ui_draw);
#pragma once

#include "gpu/memory.h"
#include "platform/context.h"

enum { SCREEN_TIMERS = 3 };

// Start as `Screen screen = {.gpu = gpu, .context = &context};`
typedef struct {
    Gpu *gpu;
    const Context *context;
    double cost; // seconds of work in a recent frame, without the wait for the display

    // Private.
    Size frame;
    gint64 began;
    GLuint timers[SCREEN_TIMERS];
    unsigned frames;
} Screen;

void screen_begin(Screen *screen, Size frame);
void screen_receive(void *screen, const Texture *band, int top);

void screen_show(Screen *screen, void (*draw_over)(void));
void screen_clear(Screen *screen);
