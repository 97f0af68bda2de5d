// Incompressible air in a box with slippery walls, and the heat in it.
//
// Lengths are in world units and times in seconds. The box is centred on the origin. Heat is the
// upward acceleration that it causes, so heavy air has less than none.
#pragma once

#include "air/params.h"
#include "air/pressure.h"
#include "lib/camera.h"

// Zero is the empty state.
typedef struct {
    Size3 cells;
    float cell;       // a cell's side
    Texture velocity; // as shaders/air/grid.glsl describes
    Texture current;  // as shaders/air/centre.glsl describes
    Texture standing; // the pressure, as shaders/air/standing.glsl describes
    float ahead;      // seconds that the velocity is ready to coast for

    Texture spare, curl;
    AirPressure pressure;
} AirSolver;

// A Gaussian ball that moves from `from` to `to` during a step.
typedef struct {
    vec3 from, to;
    float radius;
    vec3 impulse; // the velocity that it would add at its centre, if it stood still
    float hold;   // and it would leave e^-hold of the velocity that was there
} AirPush;

typedef struct {
    int count;
    AirPush each[AIR_MOST_PUSHES];
} AirPushes;

// Zero, but for `seconds`, is air that nothing disturbs.
typedef struct {
    float seconds;
    float
        viscosity; // units squared a second; at most a tenth of a cell squared a step takes effect
    float drag;    // how fast motion dies away, per second
    float cooling; // and how fast heat does
    float margin;  // width of the layer along the walls that swallows both
    vec3 wind;     // carries the air along, but is no part of its velocity

    AirPushes in_world;
    AirPushes on_screen; // in screen units; they reach along the whole view ray
    CameraParams camera;
    const Texture *movement; // optional, and as shaders/motion/movement.glsl describes
    float movement_gain;     // how many times its speed it gives the air

    // Both are optional, and hold a share from 0 to 1 for each cell.
    const Texture *sources, *obstacle;
    float source_heat; // not 0
    float patchiness;  // the share by which that heat varies
    double time;       // moves the patches
    float confinement; // how fast eddies in hot or heavy air are spun up, per second
    float solidity;    // of the obstacle, from 0 to 1
    bool has_floor;
    float floor; // its height
} AirStep;

// At rest. Each side is a multiple of 4 cells.
AirSolver air_solver_create(Gpu *gpu, Size3 cells, float cell);
void air_solver_destroy(Gpu *gpu, AirSolver *solver);

// Keeps the motion and the heat on a grid of the same shape.
void air_solver_resize(Gpu *gpu, AirSolver *solver, Size3 cells);

// Brings the air to the start of this step, and makes `current` the velocity that carries a
// particle through it in a straight line. A step of no seconds leaves `velocity` as it is at that
// moment, free of divergence.
void air_solver_step(Gpu *gpu, AirSolver *solver, const AirStep *step);
