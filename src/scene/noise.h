// The seeded waves of the flow's noise, and the bends of its ribbons, as they move through time.
#pragma once

#include "settings/settings.h"
#include "sim/flow.h"

typedef struct {
    double phase, rate; // radians, and radians a second at an evolution of 1
} Oscillator;

typedef struct {
    struct {
        vec3 vector, swing; // at a scale and speed of 1, before the octave's own
        Oscillator motion;
    } waves[MOST_WAVES];
    Oscillator bends[BENDS][3];
} Noise;

Noise noise_of_seed(uint32_t seed);

// Moves on by `seconds`, and writes the waves and bends of that step into `params`.
void noise_advance(Noise *noise, const Settings *settings, double loop_seconds, double seconds,
                   FlowParams *params);

// The time that a user's field is given. Once a float would hold it badly, it runs to and fro.
float field_time(double time);
