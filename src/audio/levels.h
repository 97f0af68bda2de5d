// How loud the music and its registers are, whatever the volume knob says.
#pragma once

#include "audio/spectrum.h"
#include "settings/signals.h"

enum { LOUDEST_BLOCKS = 15, REGISTERS = 3 };

// Starts zeroed.
typedef struct {
    float loudest; // the greatest power of the last 1.5 s, against which everything is measured
    float blocks[LOUDEST_BLOCKS];
    unsigned hops;
    float usual[REGISTERS]; // the share of `loudest` that bass, mid and treble reach in this music
    float bass_peak;        // as a power; it sinks slowly
    int hops_without_bass;
} Levels;

// Moves `level`, `bass`, `mid`, `treble` and `drop` on by one hop.
void levels_update(Levels *levels, const Spectrum *spectrum, bool present, Signals *signals);
