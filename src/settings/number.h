// Numbers as people type them, the same in every locale. Failures are usage errors.
#pragma once

#include "base/error.h"

// A finite number, with a decimal point or comma. "1,500" could be either of two, and is refused.
bool number_parse(const char *text, double *value, GError **error);

// A whole number: 2500000, 2,500,000, 2.5M, 2,5M, 500k, 1e6 or 1B.
bool number_parse_whole(const char *text, double *value, GError **error);

// Up to 15 digits. Free with g_free.
char *number_format(double value);

// The shortest text that parses back to `value`. Free with g_free.
char *number_format_float(float value);
