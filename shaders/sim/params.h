// What every particle model is given.
#pragma once
#include "lib/shared.h"

#define UPDATE_GROUP_SIZE 256
#define MOST_STROKES 8
#define MOST_RINGS 2
#define PALETTE_TEXELS 256
#define RECORD_WIDTH 1024

// The buffer in hand. A model's `index` counts from its start.
BLOCK(ChunkParams, chunk, {
    uint first; // index of its first particle among all, modulo 2^32
    uint count;
    uint seed;   // differs with the seed setting and from chunk to chunk
    float start; // `first` as a fraction of all particles
    float share; // one particle as a fraction of all
    uint stride; // passes that visit only some particles take every stride-th...
    uint offset; // ...from this one
});

// The buffer that particle_resample reads.
BLOCK(EarlierParams, earlier, {
    uint count;
    float start; // as fractions of all the earlier particles: its first,
    float end;   // the next buffer's first,
    float share; // and one particle
});

// One step of time, and the pointers during it.
BLOCK(StepParams, stepping, {
    vec4 stroke_path[MOST_STROKES]; // on the screen: from in xy, to in zw
    vec4 stroke_wish[MOST_STROKES]; // screen units a second: along in xy, outward in z, around in w
    vec4 stroke_grip[MOST_STROKES]; // x: rate at which the wish takes hold, 1/s; y: 1 / length^2
    vec4 rings[MOST_RINGS]; // age and height of each burst: before the step in xy, after in zw
    int has_rings;
    int stroke_count;
    float stroke_radius; // on the screen
    float seconds;
    int colour_source; // a ColourSource
});
