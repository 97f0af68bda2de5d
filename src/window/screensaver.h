// --screensaver: the bare picture, in a host's window or one of its own. It has no panel, takes no
// input, opens no camera or microphone and writes no settings.
//
// It shows the user's saved looks in turn, or else the look that the window last had.
#pragma once

#include "cli/options.h"

bool run_screensaver(const Options *options, GError **error);
