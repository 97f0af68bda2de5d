// Turns onsets into evidence of beats and bars. It describes the moment ACCENT_DELAY hops ago,
// since a change of harmony shows only afterwards.
#pragma once

#include "audio/onsets.h"

enum { ACCENT_DELAY = HARMONY_SPAN, ACCENT_RING = 32, ACCENT_CUES = ONSET_GROUPS + 1 };

// All but `rhythm` are near 0 on average, and near 1 in spread.
typedef struct {
    float rhythm[3]; // low, middle and high onsets of this very hop, whose repeats give the tempo
    float beat, bar;
} Accent;

typedef struct {
    float mean, variance;
} Spread;

// Starts zeroed.
typedef struct {
    float cues[ACCENT_RING][ACCENT_CUES];
    Spread cue[ACCENT_CUES], notes, chord, beat;
    unsigned hops;
} AccentMeter;

Accent accent_measure(AccentMeter *meter, const Onsets *onsets);
