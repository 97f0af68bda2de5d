#pragma once
#include "lib/shared.h"

#define WAVES_AN_OCTAVE 6
#define MOST_WAVES 30

// Across the emitter: the threads of the finest pattern, and the locks that they are combed into.
#define FINEST_THREADS 32768.f
#define LOCKS 1020.f

#define RIBBONS 4
#define BENDS_A_RIBBON 4
#define BENDS 16

// Radii of the ellipsoid outside which the spring pulls, in a frame of 16:9.
#define HOME_WIDTH 1.75f
#define HOME_HEIGHT 0.95f
#define HOME_DEPTH 1.1f

// Times in shaders count from the end of the step, so they are small, and at most 0.
BLOCK(FlowParams, flow, {
    vec4 wave_vector[MOST_WAVES]; // xyz: radians a unit; w: phase in the middle of the step
    vec4 wave_swing[MOST_WAVES];  // xyz: velocity at a crest; w: radians a second
    vec4 bend_phase[BENDS];       // xyz: of one harmonic of a ribbon, along each axis
    vec4 bend_rate[BENDS];        // xyz: radians a second
    vec4 current;                 // xyz: a steady velocity
    vec4 nozzle_from;             // the pointer's way through the step; w: 1 if there is a pointer
    vec4 nozzle_to;
    vec4 home;         // xyz: radii of the ellipsoid in this frame
    vec4 spring_scale; // xyz: 1 / home^2
    vec2 long_side;    // the frame's long side, against that of 16:9
    vec2 short_side;   // and its short side
    uint mote_mask;    // with MOTES: the bits of a moment that the particles of one mote share
    uint seed;
    uint clock;           // at the end of the step; a life is 2^32 ticks
    uint ticks;           // in this step
    uint thread_count;    // a power of two
    uint run_bits;        // a thread has 2^run_bits particles in a row
    uint run_shuffle;     // spreads them over the row's moments
    uint run_stagger;     // from one thread's moments to the next's
    uint earlier_threads; // the same before the latest change of count
    uint earlier_run_bits;
    uint earlier_stagger;
    uint earlier_unshuffle; // undoes the shuffle within a run
    float life;             // seconds
    float drag;             // 1 / inertia
    float spring;
    float rise; // a newborn has faded in after 1 / rise of its life
    float pace; // place in the palette for a speed of 1
    float emitter_size;
    float threads;
    float dust;
    float time;  // for a user's field
    int emitter; // an EmitterKind
});
