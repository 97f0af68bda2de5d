// Plays an engine with nobody watching: the take, the hands and the autopilot act in step with
// simulated time, and any problem is a failure.
#pragma once

#include "cli/start.h"
#include "engine/engine.h"
#include "input/autopilot.h"
#include "input/take_recorder.h"
#include "platform/hands.h"

typedef struct {
    Engine *engine; // borrowed, as is the take
    Take *take;
    Hands *hands;
    TakeRecorder *recorder;
    Autopilot autopilot;
    double time; // on the take's clock
    GError *failure;
} Player;

bool player_open(Player *player, Engine *engine, const Start *start, const Options *options,
                 GError **error);

// Whether anything acts on the scene.
bool player_has_input(const Player *player);

// Whether that is only a take's pointers, which the scene forgets as its particles are born again.
bool player_has_only_pointers(const Player *player);

// Sends the events of the next `frame->seconds`, then runs the frame.
bool player_frame(Player *player, const FrameParams *frame, GError **error);

// Runs a frame before the take and the hands begin: only the autopilot acts on it.
bool player_lead_in(Player *player, const FrameParams *frame, GError **error);

// Lets go of the pointers and starts the take again: the next frame, `seconds` on, is its first.
void player_rewind(Player *player, double seconds);

// Accepts a player that is zero or half open. Fails if the recording could not be finished.
bool player_close(Player *player, GError **error);
