// What a rise of the `burst` setting sets off: a ring that runs out through the particles and
// leaves them where they were, or in a scene that is painted, a stroke.
#pragma once

#include "input/pointers.h"
#include "sim/params.h"

// Zero has none.
typedef struct {
    struct Burst {
        float age, height;         // at the end of the latest step
        float old_age, old_height; // and at its start
    } each[MOST_RINGS];
    float last, low; // the setting at the latest step, and before its present rise
    unsigned count;
} Bursts;

void bursts_advance(Bursts *bursts, float setting, float seconds);
void bursts_add_rings(const Bursts *bursts, StepParams *step);
void bursts_add_stroke(const Bursts *bursts, Size frame, Strokes *strokes);
