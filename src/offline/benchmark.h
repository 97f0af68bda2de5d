// --benchmark: real frames without a window, each timed until the GPU has finished it.
#pragma once

#include "cli/options.h"

bool run_benchmark(const Options *options, GError **error);
