// Steadies a tracked point: heavily while it rests, and hardly at all while it moves. It is a
// low-pass filter whose cut-off rises with speed (the One Euro filter of Casiez, Roussel and
// Vogel), followed by a little slack that takes up the last tremor.
#pragma once

#include <cglm/types.h>

typedef struct {
    vec2 position; // the result
    vec2 smooth;   // before the slack
    vec2 seen, velocity;
} HandFilter;

// `seen` is in picture heights, as is `palm`, the hand's size, which sets the noise to expect.
// `seconds` since the last point; 0 starts afresh.
void hand_filter_add(HandFilter *filter, vec2 seen, float palm, float seconds);
