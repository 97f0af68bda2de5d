// How a run starts: every source of settings and shapes, resolved into one.
#pragma once

#include "cli/options.h"
#include "input/take.h"

typedef struct {
    Settings settings;
    bool is_given[SETTING_COUNT]; // by the take, the preset or a flag
    const Event *shapes;          // borrowed from the options or the take
    int shape_count;
    Take *take; // NULL without --replay
} Start;

// Each of these overrides the one before: `base` (NULL for the defaults), the take, the preset and
// the flags. A take or preset keeps only the SETTING_MACHINE rows of `base`. Flags also override
// the take's later changes, and shapes on the command line replace those that it starts with.
bool start_resolve(Start *start, const Options *options, const Settings *base, GError **error);

// Accepts a start that failed to resolve.
void start_clear(Start *start);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Start, start_clear)
