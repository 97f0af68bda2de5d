// A stage that plays files, and what can be read back from it.
#pragma once

#include "app/stage.h"
#include "shapes/fixtures.h"

typedef struct {
    Gpu *gpu;
    Size size;
    bool is_live;
    double loop_seconds, loop_fps;

    // Set by theatre_open.
    Stage *stage;
    Event shapes[128];
} Theatre;

// `settings` is "name=value name=value"; the scene is shapes unless it says otherwise. `paths` ends
// in NULL.
void theatre_open(Theatre *theatre, const char *settings, char *const *paths);
void theatre_close(Theatre *theatre);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Theatre, theatre_close)

void theatre_send(Theatre *theatre, Event event);

// One frame, which is not drawn.
void theatre_step(Theatre *theatre, double seconds);

// A frame of `seconds`, top row first. Free with g_free.
Rgba *theatre_draw(Theatre *theatre, double seconds, RendererKind renderer);

// All of them, in order. Free with g_free.
ParticleRecord *theatre_particles(Theatre *theatre);

// A picture of one colour.
char *scratch_plain(const char *name, Size size, Rgba colour);

static inline Rgba colour_of_particle(const ParticleRecord *particle) {
    return (Rgba){particle->colour[0], particle->colour[1], particle->colour[2], 255};
}

static inline double distance_between(const ParticleRecord *a, const ParticleRecord *b) {
    const float *p = a->position, *q = b->position;
    return hypotf(hypotf(p[0] - q[0], p[1] - q[1]), p[2] - q[2]);
}
