// --output: fixed steps with no window, into a still, a point cloud or a video.
#pragma once

#include "cli/options.h"

bool run_output(const Options *options, GError **error);
