// When a window's frames are due, and how much time each one simulates. Times are in seconds.
#pragma once

#include <stdbool.h>

typedef struct {
    double display_period;
    double cap; // frames a second; 0 is none
    bool has_vsync;
} Pace;

// The time from the start of one frame to the earliest start of the next.
double pace_period(const Pace *pace);

// The step of a frame that begins `elapsed` after the last. A stall or a suspended machine is one
// ordinary step, and frames too slow for one step play slowly, since more steps would only make
// them slower.
double pace_step(const Pace *pace, double elapsed);
