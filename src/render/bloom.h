// Bloom: the film's light at many blurs, on a pyramid that is the same for any size of frame.
#pragma once

#include "render/film.h"

enum { BLOOM_LEVELS = 3 };

// Zero is the initial state.
typedef struct {
    Texture down[BLOOM_LEVELS], up[BLOOM_LEVELS - 1];
} Bloom;

void bloom_destroy(Bloom *bloom, Gpu *gpu);

// `film` holds a whole frame, and `backdrop` is optional. Returns the blurred light.
const Texture *bloom_spread(Bloom *bloom, Gpu *gpu, const Film *film, const Texture *backdrop);
