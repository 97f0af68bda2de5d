// Finds the chain of beats that best explains the accents. For every hop and period it keeps the
// best score of a chain that ends there: beats gain their accent, time gains the fit of its tempo,
// and a change of tempo costs. Live, the best chain so far foretells the next beat; for a file,
// the best chain of all is traced back from the end.
#pragma once

#include "audio/tempo.h"

#include <glib.h>
#include <stdbool.h>

enum { BEAT_RING = 128 };

// Starts zeroed.
typedef struct {
    double scores[BEAT_RING][PERIODS]; // of leaving a beat at that hop with that period
    float gains[PERIODS];
    double best, growth; // the greatest score yet, and its usual rise in a hop
    gint64 hops;
    GByteArray *links; // for each hop and period, the period before; only if the owner sets it
} BeatTracker;

void beats_update(BeatTracker *tracker, const Tempo *tempo, float accent);

typedef struct {
    int age, period; // hops since the last beat, and from it to the next
} BeatGuess;

BeatGuess beats_guess(const BeatTracker *tracker);

// The hop of every beat, as gint64, in order. Needs `links`.
GArray *beats_trace(const BeatTracker *tracker);
