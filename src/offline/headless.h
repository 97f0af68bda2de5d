// A player with no window, for outputs and benchmarks. Hands act in step with simulated time,
// notices are printed, and any other problem is a failure.
#pragma once

#include "cli/start.h"
#include "platform/context.h"
#include "platform/hands.h"

typedef struct {
    Context context;
    Gpu *gpu;
    Player player;
    Hands *hands;
    Song *stream; // what standard input gave
} Headless;

// --size, or else 1920x1080.
Size headless_size(const Options *options);

// Fills in the GPU of `params`, and takes over the start's take.
bool headless_open(Headless *headless, const Options *options, Start *start, EngineParams params,
                   GError **error);

// player_frame and player_lead_in.
bool headless_frame(Headless *headless, const FrameParams *frame, GError **error);
bool headless_lead_in(Headless *headless, const FrameParams *frame, GError **error);

// Whether anything acts on the scene.
bool headless_has_input(const Headless *headless);

// Whether that is only a take's pointers, which the scene forgets as its particles are born again.
bool headless_has_only_pointers(const Headless *headless);

// Accepts one that is zero or half open. Fails if the recording could not be finished.
bool headless_close(Headless *headless, GError **error);
