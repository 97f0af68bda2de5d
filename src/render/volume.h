// A coarse volume of how much cloud lies between each point and the light, or the eye.
#pragma once

#include "render/marks.h"

// Zero is the initial state.
typedef struct {
    Buffer cells;
    Texture depths;
} Volume;

void volume_destroy(Volume *volume, Gpu *gpu);

// Measures the particles as they stand, and returns the texture that render/shadow.glsl reads.
const Texture *volume_measure(Volume *volume, const Marks *marks, bool from_eye);
