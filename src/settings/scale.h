// How a range of numbers lies along a slider, and how its values read.
#pragma once

#include "settings/settings.h"

typedef struct {
    double min, max;
    bool is_logarithmic, is_whole;
} Scale;

Scale scale_of_setting(const Setting *setting);

// From 0 to 1, for a value inside the range or not.
double scale_position(const Scale *scale, double value);

// The reverse, within the range.
double scale_exact_value(const Scale *scale, double position);

// A round number within the range, and exactly its ends at 0 and 1.
double scale_value(const Scale *scale, double position);

// Three digits at most: "0.35", "750k", "2.5M". Free with g_free.
char *scale_format(double value);
