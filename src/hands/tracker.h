// Follows up to two hands from picture to picture. The palm detector finds a hand once; after that
// its landmarks say where to look in the next picture.
#pragma once

#include "base/error.h"
#include "hands/crop.h"
#include "input/hand.h"

typedef struct Tracker Tracker;

// `folder` holds what scripts/fetch-models fetches.
Tracker *tracker_create(const char *folder, GError **error);
void tracker_destroy(Tracker *tracker);

// Sets the hands of `frame`, and their count.
void tracker_see(Tracker *tracker, const VideoPicture *picture, HandFrame *frame);
