// Sees movement in a camera's pictures, as in a mirror. An empty room gives none, whatever its
// light and the camera's noise do.
#pragma once

#include "input/glimpse.h"
#include "input/movement.h"
#include "motion/optical_flow.h"

// Zero has seen nothing.
typedef struct {
    Texture earlier, later, cells;
    double time; // of `later`
    OpticalFlow flow;
} Sensor;

// The movement since the picture before. There is none at the first, or after a gap.
Movement sensor_see(Gpu *gpu, Sensor *sensor, const Glimpse *glimpse);

// Forgets the pictures.
void sensor_destroy(Gpu *gpu, Sensor *sensor);
