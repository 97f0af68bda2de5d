// Finds strokes the moment that they begin, with no look-ahead.
#pragma once

#include "audio/onsets.h"
#include "settings/signals.h"

typedef struct {
    float mean, peak, last;
    int wait; // hops until it can fire again
} Trigger;

// Starts zeroed.
typedef struct {
    Trigger hit, kick;
} Hits;

// Moves `hit` and `kick` on by one hop.
void hits_update(Hits *hits, const Onsets *onsets, bool present, Signals *signals);
