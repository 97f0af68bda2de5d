// Solves Poisson's equation between walls, in 3D, with one cycle of a multigrid of two levels.
//
// The coarse level is solved exactly, in cosines, which takes fewer passes than further levels
// would. Given a source b whose mean is zero, the result p has 6 p - (the sum of its six
// neighbours) = b, to under a hundredth. Fields are as shaders/air/blocks.glsl describes.
#pragma once

#include "gpu/volume_pass.h"

// Zero is the empty state.
typedef struct {
    Texture source, solution;
    Texture spare; // like them, and free between solves
    Texture coarse, coarse_spare;
} AirPressure;

// Each side is a multiple of 4 cells.
AirPressure air_pressure_create(Gpu *gpu, Size3 cells);
void air_pressure_destroy(Gpu *gpu, AirPressure *pressure);

void air_pressure_solve(Gpu *gpu, AirPressure *pressure);
