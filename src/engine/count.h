// How many particles a frame has.
#pragma once

#include "engine/state.h"

// The most particles that an automatic count gives a new engine. An output takes them all.
int64_t count_most_automatic(const EngineParams *params);

int64_t count_of_frame(const Engine *engine, const Settings *base);

// The largest share that would add particles.
double count_most_share(const Engine *engine);
