// Makes a model look solid without sorting: a map of its front, as the camera sees it, tells each
// site whether it is hidden and how deep in a crease it lies.
#pragma once

#include "content/gpu_shape.h"
#include "lib/camera.h"

// Zero is the initial state.
typedef struct {
    Texture drawn, grown, front;
    DepthParams params;

    // What the map shows.
    CameraParams camera;
    ShapePlacing placing;
    double phase; // of the shape's clip
    unsigned edition;
} DepthMap;

void depth_map_destroy(DepthMap *map, Gpu *gpu);

// Does nothing if too little has changed to show.
void depth_map_update(DepthMap *map, const GpuShape *gpu_shape, const ShapePlacing *placing,
                      const CameraParams *camera);

// Gives the map to the program in use.
void depth_map_bind(const DepthMap *map, Gpu *gpu);
