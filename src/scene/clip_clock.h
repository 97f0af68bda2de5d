// Plays the clip of an animated model, in time with the scene.
#pragma once

#include "scene/scene.h"

// Zero to begin.
typedef struct {
    double phase;     // plays of the clip so far
    unsigned edition; // of the shape that they belong to
} ClipClock;

// Poses the shape, which may be NULL or still, for the end of a step. Each new shape starts its
// clip from the beginning. In a loop, the clip plays a whole number of times.
void clip_clock_advance(ClipClock *clock, const SceneHost *host, GpuShape *gpu_shape,
                        double seconds);
