// The ways to run. main picks one from the options.
#pragma once

#include "cli/options.h"

bool run_window(const Options *options, GError **error);
bool run_output(const Options *options, GError **error);
bool run_benchmark(const Options *options, GError **error);
