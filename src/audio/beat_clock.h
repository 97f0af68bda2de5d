// The live beat: a clock that never jumps or runs backwards, steered towards the tracker's guess.
#pragma once

#include "audio/beats.h"

#include <stdbool.h>

// Starts zeroed.
typedef struct {
    float phase;  // in [0, 1)
    float period; // hops
    float aim[2]; // where recent guesses put the beat, as a vector in the clock's own frame
    unsigned hops;
} BeatClock;

// Moves on by one hop. True if a beat falls in it.
bool beat_clock_update(BeatClock *clock, const BeatTracker *tracker);
