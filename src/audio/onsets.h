// How much new sound each hop brings, by register, and how much the harmony changes there.
#pragma once

#include "audio/spectrum.h"

enum {
    ONSET_GROUPS = 5,
    ONSET_DELAY = 2,   // hops from a stroke to the peak of its flux
    HARMONY_SPAN = 24, // hops before and after a moment that are compared
    HARMONY_BINS = 128,
    FLUX_LAG = 2,
};

typedef struct {
    float flux[ONSET_GROUPS]; // the mean rise of the bands' logarithms, from low to high
    float sharp;              // the same over all bands, down to faint sounds such as a hi-hat
    float loud;               // the rise in amplitude, as a share of the loudest
    float low;                // the same, of the bass alone
    // These two describe the moment HARMONY_SPAN hops ago, and run from 0 to 1.
    float new_notes, new_chord;
} Onsets;

// Starts zeroed.
typedef struct {
    float bands[FLUX_LAG + 1][BANDS];
    float partials[2 * HARMONY_SPAN][HARMONY_BINS];
    double before[HARMONY_BINS], after[HARMONY_BINS];
    int pitch_class[HARMONY_BINS];
    unsigned hops;
} OnsetMeter;

// `loudest` is the power against which sound counts as loud or faint.
Onsets onsets_measure(OnsetMeter *meter, const Spectrum *spectrum, float loudest);
