#pragma once
#include "lib/shared.h"

BLOCK(VideoParams, video, {
    vec2 extent;   // half the sides of the shape
    float spacing; // between its sites
    float kept;    // the share of a site's restlessness that is left since the frame before
});
