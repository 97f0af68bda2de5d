// The air, as particle models meet it.
#pragma once
#include "air/floor.h"
#include "lib/shared.h"

// A jet is solid without threads, and a hollow sheet from this many.
#define HOLLOW_THREADS 0.25f

BLOCK(CurrentParams, stirring, {
    vec4 to_box;       // xyz: one over the sides of the air's box, which is centred on the origin
    vec4 nozzle;       // xyz: where a jet starts; w: its radius
    vec4 aim;          // xyz: its direction
    float puff_period; // seconds from one puff to the next...
    float puff_length; // ...that each lasts...
    float puff_phase;  // ...and from 0 to 1 through the period, at the end of the step
    float floor;       // no particle goes lower
    float rise;        // how far heat will lift the particles, roughly
    float calm;        // 0 at a stroke, and 1 when the air has stopped
});
