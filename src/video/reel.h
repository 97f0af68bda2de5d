// Plays a video file round and round. A thread keeps a few frames ready, so memory does not grow
// with the video's length.
#pragma once

#include "video/frames.h"

typedef struct Reel Reel;

Reel *reel_open(const char *path, GError **error);
void reel_close(Reel *reel); // accepts NULL

// The frame for that time, which only grows, or NULL if it is the one that was given last. It is
// valid until the next call. Unless it `may_wait`, it gives the latest that is ready.
const Picture *reel_frame_at(Reel *reel, double seconds, bool may_wait);

// The decoder has stopped, and no more frames will come.
bool reel_has_failed(const Reel *reel);
