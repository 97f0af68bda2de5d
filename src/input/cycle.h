// The round of looks that the autopilot and the bars of a song go through: the built-in presets,
// and the look that the user had.
#pragma once

#include "input/event.h"

// Zero is the initial state.
typedef struct {
    unsigned place; // 0 is the user's own
    Settings own, last_sent;
    bool has_begun;
} Cycle;

// With `keeps_shapes` the scene stays, and a preset that would not show them lends only its
// colours.
void cycle_advance(Cycle *cycle, const Settings *present, bool keeps_shapes, EventSink sink);
