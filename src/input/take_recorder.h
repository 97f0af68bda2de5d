// Writes a take as it is performed. Each frame reaches the file at once, so a kill loses at most
// the last second. A take replays from a new engine: begin one when the engine is new.
#pragma once

#include "input/event.h"

typedef struct TakeRecorder TakeRecorder;

// Replaces the file at `path` with a take that starts from these settings and shapes.
TakeRecorder *take_recorder_open(const char *path, const Settings *settings, const Event *shapes,
                                 int shape_count, GError **error);

// Notes an event that the engine accepted.
void take_recorder_add(TakeRecorder *recorder, const Event *event);

// Notes the settings that differ from the take's so far: call it after engine_configure.
void take_recorder_configure(TakeRecorder *recorder, const Settings *settings);

// Call it for each frame, with FrameParams.seconds. What was noted happened during that frame.
bool take_recorder_advance(TakeRecorder *recorder, double seconds, GError **error);

// Ends the take and frees the recorder, which may be NULL.
bool take_recorder_close(TakeRecorder *recorder, GError **error);
