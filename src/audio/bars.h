// Finds which beats begin bars, of four beats or three: those on which the harmony changes.
#pragma once

#include "settings/signals.h"

#include <stdint.h>

enum { BAR_SLOTS = 12 }; // holds whole bars of either metre

// Starts zeroed.
typedef struct {
    float votes[BAR_SLOTS];
    int choice;
} Bars;

// Beats are numbered from any start, and each votes once.
void bars_vote(Bars *bars, int64_t beat, float accent);

// Sets `place` and `metre`.
void bars_place(const Bars *bars, int64_t beat, BarPosition *position);
