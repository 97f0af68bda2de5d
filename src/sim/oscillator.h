// Phases that advance with time. They are kept in doubles and handed to shaders within one turn,
// so motion is as smooth after a month as at the start.
#pragma once

#include <glib.h>
#include <math.h>

// `rate`, in radians a second, or the nearest that fits whole turns in a loop, if there is one.
static inline double oscillator_rate(double rate, double loop_seconds) {
    double turn = 2 * G_PI / loop_seconds;
    return loop_seconds > 0 ? round(rate / turn) * turn : rate;
}

static inline float oscillator_phase(double radians) {
    return (float)remainder(radians, 2 * G_PI);
}
