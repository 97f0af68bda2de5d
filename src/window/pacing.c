#include "window/pacing.h"

#include <math.h>

static const double LONGEST_STEP = 1. / 30;

double pace_period(const Pace *pace) {
    // Swapping is what waits for the display. This only holds back a driver that ignores vsync.
    double least = pace->has_vsync ? .95 * pace->display_period : 0;
    return fmax(pace->cap > 0 ? 1 / pace->cap : 0, least);
}

double pace_step(const Pace *pace, double elapsed) {
    double step = fmin(elapsed, fmax(LONGEST_STEP, pace_period(pace)));
    // The display shows frames evenly, so the jitter in when they begin must not reach the motion.
    bool is_in_step = pace->has_vsync && fabs(step / pace->display_period - 1) < .04;
    return is_in_step ? pace->display_period : step;
}
