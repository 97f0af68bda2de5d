// Plays a video file round and round. A thread keeps a few frames ready, so memory does not grow
// with the video's length.
#pragma once

#include "video/frames.h"

typedef struct Reel Reel;

Reel *reel_open(const char *path, GError **error);
void reel_close(Reel *reel); // accepts NULL

// Winds on to frame `number`, from 0 or, unless it `may_wait`, as far toward it as is ready.
// Returns that frame, which is valid until the next call, or NULL if the reel has not moved.
const Picture *reel_wind(Reel *reel, int64_t number, bool may_wait);

// The number of the frame that was given last; -1 before the first.
int64_t reel_place(const Reel *reel);

// The decoder has stopped, and no more frames will come.
bool reel_has_failed(const Reel *reel);
