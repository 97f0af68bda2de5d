// The general flash of WCAG 2.3.1: a pair of opposite changes in relative luminance of 0.1 or more,
// whose darker side is below 0.8.
#pragma once

#include "support/rig.h"

typedef struct {
    double a_second;     // the most in any one
    double largest_step; // of luminance, from one frame to the next
    double range;        // from the darkest frame to the lightest
} Flashes;

// The mean, from 0 to 1.
double image_luminance(const Image *image);

Flashes flashes_of(const double *luminance, int frames, int fps);
