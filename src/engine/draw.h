// The picture of the engine's present state, and the fade from an earlier one.
#pragma once

#include "engine/state.h"

// After this many of its time constants, a trail is below one level of the picture.
#define TRAIL_MEMORY 7.0

// Draws `engine->frame`. With `steps`, the particles take the job's step on the way.
void draw_frame(Engine *engine, bool steps, PictureSink sink);

// The latest picture fades into the next ones. Before the first frame there is none to fade from.
void draw_begin_fade(Engine *engine, double seconds);

static inline bool draw_fade_is_new(const Engine *engine) {
    return engine->fade_left > 0 && engine->fade_left == engine->fade_seconds;
}

// For a change that would otherwise be a cut.
static inline void draw_soften_cut(Engine *engine) {
    if (!draw_fade_is_new(engine)) draw_begin_fade(engine, FADE_SECONDS);
}
