#pragma once
#include "lib/shared.h"

#define DEPTH_GROUP_SIZE 256

#ifndef GLSL
typedef struct {
    uint x, y;
} uvec2;
#endif

// A shape's sites, and how they are placed in the world.
BLOCK(ShapePlacing, placing, {
    vec4 pose;   // the cosine and sine of its turn about Y, then its move along X and Y
    vec2 to_box; // scales x and y so that it reaches from -1 to 1
    uint count;
    int form;      // a ShapeForm
    float scale;   // world units to one of the shape's
    float spacing; // between sites, in world units
    float relief;
    int takes_palette;
    int moves;        // it is animated
    float grain;      // how far particles have drawn together into grains, from 0 to 1
    uint grain_sites; // to each of them
});

// A moment of an animated model's clip, between two of its frames.
BLOCK(PoseParams, posing, {
    uvec2 frames; // where they start in the poses
    float blend;
});

// Spreads a chunk's particles over a list, in order and evenly: particle `index` falls at
// start + index * step. Both have 32 bits before the point, in x, and 32 after it, in y.
BLOCK(AssignParams, assign, {
    uvec2 site_start;
    uvec2 site_step;
    uvec2 memory_start;
    uvec2 memory_step;
    float site_particles; // on average, or 0 where there are more sites than particles
});

// Times in shaders are seconds, but for the morph's, which runs from 0 to 1.
BLOCK(ShapesParams, shapes, {
    vec4 light;         // xyz: toward the light
    vec4 back;          // xyz: toward the camera; w: its distance
    vec4 halfway;       // xyz: between the two
    vec4 background;    // linear; w is 1 to keep artwork from vanishing on it
    vec4 wind;          // xyz: a steady velocity
    vec4 pose_before;   // the placing's, at the start of the step
    float morph_before; // at the start of the step...
    float morph;        // ...and at its end
    float morph_rate;   // a second
    float scatter;      // speed of the flow at the height of a morph
    float smoke_speed;
    float push;           // of a hovering pointer, in screen units a second squared
    float resting_layers; // in which particles lie at home
    float resting_opacity;
    float smoke_opacity;
    float dust_opacity;   // at the height of a morph
    float memory_opacity; // multiplies what is remembered
    float shed_opacity;
    float loose_size; // of a particle off the shape, against one on it
    float tint;       // how far the palette replaces a shape's colours
    float loose_tint; // the same for letters and plain models, once off the shape
    float pace;       // place in the palette for a speed of 1
    float dissolve;
    float life;
    float fade;
    uint clock;    // at the end of the step; a life is 2^32 ticks
    uint ticks;    // in this step; 0 while nothing dissolves
    uint hovering; // a bit for each stroke that has no button down
});

// The map of how near a model's front is to the camera.
BLOCK(DepthParams, depth_map, {
    mat4 to_map; // world to (x, y from 0 to 1, times depth; nearness in texels; depth)
    vec2 size;   // texels
    float texel; // world units
    uint stride; // every stride-th site is drawn into it
});
