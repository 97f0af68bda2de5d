// Solves Poisson's equation between solid walls with one multigrid V-cycle.
//
// Fields hold two by two cells in each RGBA texel, bottom row first. Given a source b whose mean is
// zero, the result p has 4 p - (the sum of its four neighbours) = b, to a few parts in a thousand.
#pragma once

#include "gpu/memory.h"

enum { PRESSURE_MOST_LEVELS = 10, PRESSURE_FEWEST_CELLS = 32, PRESSURE_MOST_CELLS = 2048 };

// Level 0 is the whole grid, and each further one is half as fine. Zero is the empty state.
typedef struct {
    int count;
    struct PressureLevel {
        Texture source, pressure;
    } levels[PRESSURE_MOST_LEVELS];
    Texture spectrum; // of the last level
} Pressure;

// A grid that halves evenly, with at least `short_side` cells each way and nearly `frame`'s shape.
Size pressure_grid(int short_side, Size frame);

// `cells` comes from pressure_grid.
Pressure pressure_create(Gpu *gpu, Size cells);
void pressure_destroy(Gpu *gpu, Pressure *pressure);

// From level 0's source to its pressure.
void pressure_solve(Gpu *gpu, const Pressure *pressure);
