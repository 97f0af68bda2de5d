// An engine as a person plays it. The session knows the count that is wanted while fewer are shown,
// the files and texts shown so far, and the take that is being recorded or played.
#pragma once

#include "cli/start.h"
#include "engine/engine.h"
#include "input/take_recorder.h"

// Start as `Session session = {.gpu = gpu, .share = ...};`
typedef struct {
    Gpu *gpu;
    Engine *engine;
    Settings settings; // the engine's, but with the count that is wanted
    bool count_is_set; // by the user, so that all of it is shown
    double share;      // of a count that is not set
    double time;       // simulated seconds since the engine was made
    Take *take;        // while one plays
    TakeRecorder *recorder;
    char *take_path; // of the take last recorded or played

    // Private.
    GArray *shapes;      // of Event
    Event *first_shapes; // which the engine borrows
    GStringChunk *texts;
} Session;

// Makes the engine anew, and takes over the start's take. A failure leaves the old engine running.
bool session_begin(Session *session, Start *start, Size size, GError **error);

// Closes a recording too, which may fail.
bool session_end(Session *session, GError **error);

bool session_frame(Session *session, const FrameParams *params, GError **error);
bool session_apply(Session *session, const Event *event, GError **error);

// All or none.
bool session_configure(Session *session, const Settings *settings, bool count_is_set,
                       GError **error);

bool session_show_share(Session *session, double share, GError **error);

// Moves the clock on for a frame of `seconds`: plays the take into `sink`, and writes the
// recording, which ends if that fails.
bool session_advance(Session *session, double seconds, EventSink sink, GError **error);

// The next failure of work in the background, or NULL. The caller frees it.
GError *session_take_problem(Session *session);

// A take replays from a new engine, so the scene starts again unless it has only just begun.
bool session_record(Session *session, const char *path, Size size, GError **error);
bool session_stop_recording(Session *session, GError **error);

// Writes a take of no length that holds the settings and shapes.
bool session_describe(Session *session, const char *path, GError **error);
