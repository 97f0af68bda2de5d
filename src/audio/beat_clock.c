#include "audio/beat_clock.h"

#include <math.h>

static const float TRUST = .35F;    // in each guess
static const float STEERING = .14F; // the part of the error that a hop mends
static const float TURN = 2 * (float)G_PI;

enum { GUESSING_HOPS = 5 };

// Guesses are averaged as vectors: a stray one on the off-beat shortens the aim and does not turn
// it.
static void take_guess(BeatClock *clock, BeatGuess guess) {
    float phase = (float)(guess.age + ACCENT_DELAY + ONSET_DELAY) / (float)guess.period;
    float angle = TURN * (phase - clock->phase);
    clock->aim[0] += TRUST * (cosf(angle) - clock->aim[0]);
    clock->aim[1] += TRUST * (sinf(angle) - clock->aim[1]);
    clock->period += (clock->period > 0 ? TRUST : 1) * ((float)guess.period - clock->period);
}

bool beat_clock_update(BeatClock *clock, const BeatTracker *tracker) {
    if (clock->hops++ % GUESSING_HOPS == 0) take_guess(clock, beats_guess(tracker));
    float step = 1 / clock->period, x = clock->aim[0], y = clock->aim[1];
    float correction = CLAMP(STEERING * atan2f(y, x) / TURN, -.8F * step, step);
    clock->aim[0] = x * cosf(TURN * correction) + y * sinf(TURN * correction);
    clock->aim[1] = y * cosf(TURN * correction) - x * sinf(TURN * correction);
    clock->phase += step + correction;
    if (clock->phase < 1) return false;
    clock->phase -= 1;
    return true;
}
