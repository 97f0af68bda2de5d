// A shape on the GPU, as shaders/shapes/sites.glsl reads it.
#pragma once

#include "content/gpu_motion.h"
#include "settings/settings.h"
#include "shape/shape.h"
#include "shapes/params.h"

typedef struct {
    Gpu *gpu;
    Shape shape; // without its arrays
    Texture places, colours;
    GpuMotion motion;
    unsigned edition; // the same for shapes that differ only in how finely they are sampled
} GpuShape;

// GPU shapes are counted references. The first two accept NULL.
GpuShape *gpu_shape_acquire(GpuShape *gpu_shape);
void gpu_shape_release(GpuShape *gpu_shape);
GpuShape *gpu_shape_create(Gpu *gpu, const Shape *shape, unsigned edition);

// Fits the shape into a frame of this size, as the camera at rest sees it.
ShapePlacing gpu_shape_place(const GpuShape *gpu_shape, const Settings *settings, Size frame);

// Gives the shape to the program in use.
void gpu_shape_bind(const GpuShape *gpu_shape, const ShapePlacing *placing);
