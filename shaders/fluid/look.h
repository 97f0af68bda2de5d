// What shading the dye and moving the particles are told.
#pragma once

#include "lib/shared.h"

BLOCK(ShadeBlock, shade, {
    float ahead; // seconds by which the frame is later than the dye
    float relief;
    float deepening; // of thin dye's hue, 0 to 1
    float gain;
});

// Particles come in threads, which are born one after another, round and round the buffer.
BLOCK(ThreadBlock, threads, {
    vec2 extent; // of the tank, which is also half of it in the particles' units
    uint count;
    uint bits;       // a thread has 2 to this power particles
    uint spark_mask; // a spark's index has none of these bits
    uint first;      // the thread with which the chunk begins
    uint newest;     // the thread that was born last
    uint serial;     // of that birth, among all
    uint births;     // in this step
    float overdue;   // how near the next birth is, 0 to 1
    float at_rest;   // how visible particles are where nothing moves, 0 to 1
    float shine;     // of a thread's particles, beside the brightest spark
    int parts;       // into which a step is cut
});
