// A volume pass is to a 3D texture what an image pass (gpu/program.h) is to a 2D one: a file that
// defines `vec4 voxel(ivec3 at)`, run over every texel of a target that it must not read.
#pragma once

#include "gpu/program.h"

typedef struct {
    int width, height, depth;
} Size3;

static inline Size3 volume_size(const Texture *volume) {
    return (Size3){volume->size.width, volume->size.height, volume->depth};
}

// Filled with zeros.
Texture volume_create(Gpu *gpu, GLenum format, Size3 size);

void gpu_use_volume_pass(Gpu *gpu, const char *body, const char *defines);
void gpu_run_volume_pass(Gpu *gpu, const Texture *target);

// Runs the pass into `spare`, which then changes places with `volume`.
void gpu_rewrite_volume(Gpu *gpu, Texture *volume, Texture *spare);
