// Undo and redo. A step holds only what one change touched, so undoing it leaves alone what a take,
// a controller or the autopilot has done since.
#pragma once

#include "engine/engine.h"

// Zero is empty.
typedef struct {
    GQueue past, future; // the nearest step first
    EventKind last_kind;
    double last_time;
    int last_frame;
} History;

// When a change came. Files that come in one frame are one step, and so is the drag of a slider.
typedef struct {
    double seconds;
    int frame;
} Instant;

// As engine_apply, but it can be undone.
bool history_apply(History *history, Engine *engine, const Event *event, Instant now,
                   GError **error);

// Makes a step of all that the engine has, before another takes its place.
void history_keep_all(History *history, Engine *engine);

// Both send the events that lead there, and return false if there is nowhere to go.
bool history_undo(History *history, Engine *engine, EventSink sink);
bool history_redo(History *history, Engine *engine, EventSink sink);

void history_clear(History *history);
