// Tells music from hiss and silence, at any volume: hiss neither changes nor holds a note.
#pragma once

#include "audio/spectrum.h"

#include <stdbool.h>

enum { PRESENCE_HISTORY = 6 };

// Starts zeroed.
typedef struct {
    float earlier[PRESENCE_HISTORY][BANDS];
    float average[BINS];
    float rising, falling;
    unsigned hops;
    int tone_hops; // for which a note has stood out
    int hops_left; // until it counts as silence
} Presence;

bool presence_update(Presence *presence, const Spectrum *spectrum);
