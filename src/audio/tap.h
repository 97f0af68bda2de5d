// A tempo that the user taps. The first tap of a run begins a bar of four.
#pragma once

#include "settings/signals.h"

// Starts zeroed, which is no tempo. Times are seconds on any one clock.
typedef struct {
    double first, last; // taps of the latest run
    int count;
    double origin, period; // of the beat
} TapTempo;

void tap_tempo_tap(TapTempo *taps, double time);

// Replaces `beat`, `bar` and `pulse`, if there is a tempo.
void tap_tempo_apply(const TapTempo *taps, double time, Signals *signals);
