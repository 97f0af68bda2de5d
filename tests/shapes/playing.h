// A rig that plays files.
#pragma once

#include "shapes/fixtures.h"
#include "support/rig.h"

// The scene is shapes unless `settings` says otherwise. `paths` ends in NULL, and may be NULL.
static inline Rig rig_play(EngineParams params, const char *settings, char *const *paths) {
    Event files[128];
    for (; paths && paths[params.shapes.count]; params.shapes.count++)
        files[params.shapes.count] =
            (Event){.kind = EVENT_FILE, .text = paths[params.shapes.count]};
    params.shapes.each = files; // only the playlist reads them, and at once
    g_autofree char *all = g_strconcat("scene=shapes ", settings, NULL);
    return rig_open(params, all);
}

// One frame of any length.
static inline void rig_step(Rig *rig, double seconds) {
    rig_run(rig, seconds, 1 / seconds);
}

// A picture, top row first. Free with g_free.
static inline Rgba *rig_pixels(Rig *rig, double seconds, RendererKind renderer) {
    return (Rgba *)rig_frame(rig, (FrameParams){.seconds = seconds, .renderer = renderer}).pixels;
}

static inline Rgba colour_of_particle(const ParticleRecord *particle) {
    return (Rgba){particle->colour[0], particle->colour[1], particle->colour[2], 255};
}

static inline double distance_between(const ParticleRecord *a, const ParticleRecord *b) {
    const float *p = a->position, *q = b->position;
    return hypotf(hypotf(p[0] - q[0], p[1] - q[1]), p[2] - q[2]);
}
