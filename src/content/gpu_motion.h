// The clip of an animated shape on the GPU. It rewrites the shape's places, so that all that reads
// them follows.
#pragma once

#include "gpu/program.h"
#include "shape/shape.h"

typedef struct {
    Texture poses, anchors, first_places;
    Texture strides; // for each site: its move in the latest step, and how restless it is
    double phase, phase_before;
} GpuMotion;

// Zero for a shape that is still.
GpuMotion gpu_motion_create(Gpu *gpu, const Shape *shape);
void gpu_motion_destroy(Gpu *gpu, GpuMotion *gpu_motion);

// Phases count plays of the clip. The step runs from `before` to `phase`.
void gpu_motion_pose(Gpu *gpu, GpuMotion *gpu_motion, const Motion *motion, double before,
                     double phase, const Texture *places);
