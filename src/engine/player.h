// An engine as it is played, in a window or for a file: a take and the autopilot act on it in step
// with simulated time, and a recorder hears what it accepts.
#pragma once

#include "engine/engine.h"
#include "input/autopilot.h"
#include "input/cycle.h"
#include "input/take.h"
#include "input/take_recorder.h"

#define NO_SUCH_FILE "%s: no such file; check its name"

// All that a run starts from.
typedef struct {
    Opening opening;   // with a value for every setting
    Take *take;        // to play, or NULL; the opening may borrow from it
    Song *song;        // that the command line gave an output, or NULL
    Event *conditions; // the opening's, if they are not the take's
    bool loops;        // a live player repeats the take
} Start;

static inline void start_clear(Start *start) {
    g_clear_pointer(&start->take, take_free);
    g_clear_pointer(&start->song, song_unref);
    g_clear_pointer(&start->conditions, g_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Start, start_clear)

// Zero is the initial state.
typedef struct {
    Engine *engine;
    Take *take;
    TakeRecorder *recorder;
    Autopilot pilot;
    double time; // simulated seconds on the take's clock

    // Private.
    unsigned bars; // of music, when it last looked
    Cycle cycle;
    bool loops;
    Opening opening;              // to which a take that loops comes back
    double visits[MOST_POINTERS]; // seconds for which a visitor keeps the pointer from the take
    EngineParams params;
    GQueue problems;
} Player;

// Makes the engine anew from `params`, which lack what the start gives, and takes over the start's
// take. A failure leaves the old engine running.
bool player_begin(Player *player, EngineParams params, Start *start, GError **error);

// Accepts a player that is zero. Fails if the recording could not be finished.
bool player_end(Player *player, GError **error);

// For sources that cannot answer an error: what the engine refuses becomes a problem.
EventSink player_sink(Player *player);

// Sends the events of the next `frame->seconds`, runs the frame, and records it.
bool player_frame(Player *player, const FrameParams *frame, GError **error);

// Runs a frame before the take begins: only the autopilot acts on it.
bool player_lead_in(Player *player, const FrameParams *frame, GError **error);

// Lets go of the pointers and starts the take again: the next frame, `seconds` on, is its first.
void player_rewind(Player *player, double seconds);

// Whether a person's pointer may act. A take keeps them all, unless it loops: then it gives way.
bool player_admit(Player *player, const Event *pointer);

// Stops playing the take; the scene carries on. False if none was playing.
bool player_drop_take(Player *player);

// A take has been given, and has not ended.
bool player_is_replaying(const Player *player);

// The next refusal, failure or notice, or NULL. The caller frees it.
GError *player_take_problem(Player *player);

// A take replays from a new engine, so the scene starts again, in frames of `size`, unless it has
// only just begun.
bool player_record(Player *player, const char *path, Size size, GError **error);
bool player_stop_recording(Player *player, GError **error);

// The settings, shapes and song, with no count unless the user has set one. It is valid until the
// engine's next call.
Opening player_piece(Player *player);

// Writes that as a take of no length.
bool player_save(Player *player, const char *path, GError **error);
