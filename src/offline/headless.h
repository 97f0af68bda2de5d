// An engine with no window, for outputs and benchmarks.
#pragma once

#include "cli/start.h"
#include "engine/engine.h"
#include "platform/context.h"

typedef struct {
    Context context;
    Gpu *gpu;
    Engine *engine;
} Headless;

// --size, or else 1920x1080.
Size headless_size(const Options *options);

// Fills in the GPU, the settings and the shapes of `params`.
bool headless_open(Headless *headless, const Start *start, EngineParams params, GError **error);

// Accepts one that is zero or half open.
void headless_close(Headless *headless);
