// Sets up and measures a fluid from the CPU, for the tests, the cavity and the benchmark.
#pragma once

#include "fluid/fluid.h"

// A velocity texture as read back.
typedef struct {
    Size cells;
    vec2 *faces;
} Faces;

Faces faces_read(Gpu *gpu, const Texture *velocity);
void faces_free(Faces *faces);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Faces, faces_free)

// The flow through the left and bottom faces of a cell.
static inline float *faces_at(const Faces *faces, int x, int y) {
    return faces->faces[y * (faces->cells.width + 1) + x];
}

// The root mean square of the cells' net outflow.
double tank_divergence(Gpu *gpu, const Texture *velocity);

// The mean of the speed squared.
double tank_energy(Gpu *gpu, const Fluid *fluid);

// Sets a vortex going in the middle, whose stream function is a Gaussian of `radius`.
void tank_spin(Gpu *gpu, const Fluid *fluid, double radius, double top_speed);

// Drags three brushes about for `steps`. The last step's divergence is left in `pushed`.
void tank_stir(Gpu *gpu, Fluid *fluid, int steps);

// Runs the lid-driven cavity to its steady state on a grid of `cells` a side.
Faces tank_cavity(Gpu *gpu, double reynolds, int cells);

// The cavity's horizontal velocity at height `y` on the vertical centre line.
double cavity_speed(const Faces *cavity, double y);
