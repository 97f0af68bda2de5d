// How well each tempo fits the last seconds, from the autocorrelation of their onsets.
#pragma once

#include "audio/accents.h"

enum {
    SHORTEST_BEAT = 30, // hops: 200 beats a minute
    LONGEST_BEAT = 109, // 55 beats a minute
    PERIODS = LONGEST_BEAT - SHORTEST_BEAT + 1,
    TEMPO_LAGS = 4 * LONGEST_BEAT + 4,
};

// Starts zeroed.
typedef struct {
    float history[3][2 * TEMPO_LAGS]; // newest first from `newest`, and stored twice
    int newest;
    float correlation[TEMPO_LAGS];
} Tempo;

void tempo_update(Tempo *tempo, const Accent *accent);

// What a hop spent at each period gains: more where the music repeats at it, and where people tap.
void tempo_rate(const Tempo *tempo, float gains[PERIODS]);
