// Puts known flows into the air's solver, and measures what becomes of them.
#pragma once

#include "air/solver.h"

// A copy of the solver's velocity.
typedef struct {
    Size3 cells;
    double cell;
    float (*texels)[4];
} AirField;

AirField field_read(Gpu *gpu, const AirSolver *solver);
void field_free(AirField *field);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AirField, field_free)

// The velocity along `axis` through the lower face of a cell; zero at and beyond the walls.
double field_face(const AirField *field, int axis, int x, int y, int z);

// Means over the cells: half the squared speed, and the root of the squared outflow.
double field_energy(const AirField *field);
double field_divergence(const AirField *field);

// One part of a velocity, at a point of the world.
typedef double (*Flow)(const double point[3], int axis, void *context);

// Sets the velocity, as it is.
void tunnel_fill(Gpu *gpu, const AirSolver *solver, Flow flow, void *context);

// Repeats `step` for `seconds`, and leaves the velocity as it is at their end.
void tunnel_run(Gpu *gpu, AirSolver *solver, AirStep step, double seconds);

// The Taylor-Green vortex in its box of side pi, which is `side` cells wide. Gives the mean energy
// at each whole time from 0 to `end`.
void taylor_green(Gpu *gpu, double reynolds, int side, int end, double *energies);
