// An EventSink that sums up what it receives.
#pragma once

#include "input/event.h"

// Zero is the initial state.
typedef struct {
    Event pointers[MOST_POINTERS]; // the last of each
    float orbit_x, orbit_y;
    int orbits, nexts, previouses;
} EventLog;

EventSink event_log_sink(EventLog *log);
