// Writes a take as it is performed. Each frame reaches the file at once, so a kill loses at most
// half a second. A take replays from a new engine: begin one when the engine is new.
#pragma once

#include "input/opening.h"

// The option that writes takes, as base/file_guard.h knows it.
#define TAKE_WRITER "--record"

typedef struct TakeRecorder TakeRecorder;

// Fails if the file at `path` is one that a take must not replace.
bool take_recorder_check(const char *path, GError **error);

// Begins a take with the settings that `opening` has. An earlier take at `path` gets another name,
// which goes to `earlier` if that is given. Free it with g_free.
TakeRecorder *take_recorder_open(const char *path, const Opening *opening, char **earlier,
                                 GError **error);

// Takes what the engine tells. It is valid for as long as the recorder.
EventSink take_recorder_sink(TakeRecorder *recorder);

// A window repeats the take from the end of this frame.
void take_recorder_mark_loop(TakeRecorder *recorder);

// Call it after each frame, with the time that it simulated.
bool take_recorder_advance(TakeRecorder *recorder, double seconds, GError **error);

// Ends the take and frees the recorder, which may be NULL.
bool take_recorder_close(TakeRecorder *recorder, GError **error);
