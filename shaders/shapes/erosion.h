#pragma once
#include "lib/shared.h"

// The front that crosses a shape. Each particle has a threshold from 0 to 1, and leaves when the
// front has passed that.
BLOCK(ErosionParams, erosion, {
    vec4 draught; // carries particles off where no wind does. xy: a velocity; z: an outward speed
    vec2 way;     // dotted with a place in the shape, from -.5 where the front starts to .5
    float front_before; // at the start of the step...
    float front;        // ...and at its end
    float gathering;    // 0 while particles leave, 1 while they arrive
    float presence;     // of those in flight: 0 once the shape is wholly eroded
    float life;         // seconds from one shedding of a particle to its next
    uint clock;         // at the end of the step; such a life is 2^32 ticks
    uint ticks;         // in this step
    int is_still;       // the front is as it was, and nothing arrives
    int order;          // an ErodeOrder
});
