// The files that a run is to write, checked before any work begins.
#pragma once

#include "cli/options.h"

// The option that writes outputs, as base/file_guard.h knows it.
#define OUTPUT_WRITER "--output"

// Protects all that the options and their preset and take name, and refuses a destination that is
// an input, another destination, or a file of another kind. `preset_path` may be NULL.
bool destinations_check(const Options *options, const char *preset_path, GError **error);

// For a numbered sequence of `frames`: refuses one that would replace a protected file, and says so
// if an earlier run's later frames will stay.
bool destinations_check_frames(const char *pattern, int64_t frames, GError **error);
