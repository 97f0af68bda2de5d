#pragma once
#include "lib/shared.h"

// Half the sides of the box, before scaling, and the share of its speed that a bounce leaves.
#define BOX_WIDTH 1.5f
#define BOX_HEIGHT 0.8f
#define BOX_DEPTH 0.6f
#define BOUNCE 0.7f

// Turns of each wave's phase from the first particle to the last.
#define SWARM_TURNS 3.f, 4.f, 5.f

BLOCK(SwarmParams, swarm, {
    vec4 phase;  // xyz: of the three waves, in the middle of the step
    vec4 rate;   // xyz: radians a second
    vec4 place;  // xyz: centre of the box; w: its scale
    vec4 before; // `place` a step ago
    float speed;
    float easing; // 1/s
});
