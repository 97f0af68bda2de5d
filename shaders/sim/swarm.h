#pragma once
#include "lib/shared.h"

// Half the sides of the box, unscaled and in a frame of 16:9, and the share of its speed that a
// bounce leaves.
#define BOX_WIDTH 1.4f
#define BOX_HEIGHT 0.72f
#define BOX_DEPTH 0.5f
#define BOUNCE 0.7f

// Turns of each wave's phase along a strand.
#define SWARM_TURNS 2.f, 3.f, 1.f
#define SWARM_STRANDS 224.f

BLOCK(SwarmParams, swarm, {
    vec4 phase;   // xyz: of the three waves, in the middle of the step
    vec4 rate;    // xyz: radians a second
    vec4 height;  // xyz: units a second
    vec4 place;   // xyz: centre of the box; w: its scale
    vec4 before;  // `place` a step ago
    vec4 walls;   // xyz: half the box's sides
    float easing; // 1/s
});
