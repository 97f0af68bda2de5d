// How a run starts: every source of settings and shapes, resolved into one.
#pragma once

#include "cli/options.h"
#include "engine/player.h"

// Each of these overrides the one before: `base` (NULL for the defaults), the take, the preset and
// the flags. A take or preset keeps only the SETTING_MACHINE rows of `base`. Flags also override
// the take's later changes, and shapes on the command line replace those that it starts with.
// Clear the start whether or not this fails.
bool start_resolve(Start *start, const Options *options, const Settings *base, GError **error);

// For a run with no window: analyses the song that it starts with, if any, and makes it the start's
// `song`. A file's is given to the engine; a stream's signals are for the caller to send.
bool start_load_song(Start *start, const Options *options, GError **error);
