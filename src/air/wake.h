// How the pointers push the air: a drag leaves a pair of vortices, and a right click a puff.
#pragma once

#include "air/solver.h"
#include "input/pointers.h"
#include "settings/settings.h"
#include "sim/params.h"

// Zero is the initial state.
typedef struct {
    struct Puff {
        float age; // seconds since the press
        uint32_t seed;
    } puffs[MOST_POINTERS];
    uint32_t presses;
} Wake;

// Adds the pushes of one step, on the screen. `step` has the same strokes in screen units.
void wake_push(Wake *wake, const Settings *settings, const Strokes *strokes, const StepParams *step,
               AirPushes *pushes);
