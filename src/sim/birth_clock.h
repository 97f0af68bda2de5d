// The clock that births run on. It goes round once a life, in 2^32 ticks.
#pragma once

#include <math.h>
#include <stdint.h>

// Zero is its start.
typedef struct {
    double lives;   // within one
    uint32_t now;   // `lives` in ticks
    uint32_t ticks; // of the latest step
    float life;     // seconds
} BirthClock;

// A loop, if there is one, holds a whole number of lives, which bends `life` to fit.
static inline void birth_clock_advance(BirthClock *clock, double life, double loop_seconds,
                                       double seconds) {
    if (loop_seconds > 0) life = loop_seconds / fmax(round(loop_seconds / life), 1);
    uint32_t before = clock->now;
    clock->lives += seconds / life;
    clock->lives -= floor(clock->lives);
    clock->now = (uint32_t)(uint64_t)(clock->lives * 0x1p32);
    clock->ticks = seconds < life ? clock->now - before : UINT32_MAX;
    clock->life = (float)life;
}
