// What the solver's passes are told. Lengths are in short sides of the tank.
#pragma once

#include "lib/shared.h"

#define FLUID_MOST_STROKES 16
#define FLUID_MOST_VORTICES 8
#define FLUID_DIFFUSION_REACH 16
#define FLUID_BRUSH_REACH 3.f // radii

BLOCK(FluidBlock, fluid, {
    vec4 stroke_ends[FLUID_MOST_STROKES];  // from, to
    vec4 stroke_lefts[FLUID_MOST_STROKES]; // colours, in linear light
    vec4 stroke_rights[FLUID_MOST_STROKES];
    vec4 stroke_brushes[FLUID_MOST_STROKES]; // radius, force, opacity, dab
    vec4 movement_left;                      // colour, opacity
    vec4 movement_right;                     // colour, gain
    vec2 extent;                             // of the tank as it is shown
    float seconds;
    float confinement;   // per second
    float velocity_kept; // by this step
    float dye_kept;
    float dither; // 0 to 1, for rounding the dye
    int stroke_count;
});

BLOCK(DiffusionBlock, diffusion, {
    vec4 weights[FLUID_DIFFUSION_REACH + 1]; // by distance, in x
    int reach;
    float lid_speed;
});

BLOCK(VortexBlock, vortices, {
    vec4 each[FLUID_MOST_VORTICES]; // centre, radius, radians a second at the centre
    float age;                      // seconds for which they have wound up the dye
    int count;
});

BLOCK(ResampleBlock, resample, {
    vec2 size; // of the target
});
