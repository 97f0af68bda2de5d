// An incompressible fluid in a rectangular tank, and the dye in it.
//
// Lengths are in short sides of the tank and times in seconds, with y up. The tank has the dye's
// shape; the velocity's grid is stretched over it by a few percent so that it halves evenly.
#pragma once

#include "fluid/params.h"
#include "fluid/pressure.h"

// Zero is the empty state: fluid_resize makes it a tank at rest.
typedef struct {
    Size cells;
    Texture velocity; // as shaders/fluid/grid.glsl and project.glsl describe
    Texture motion;   // as shaders/fluid/motion.glsl describes
    Texture dye;      // as shaders/fluid/level.glsl describes
    Texture ledger;   // as shaders/fluid/totals.glsl describes; zero takes the dye as it is
    uint32_t steps;

    // Scratch.
    Texture pushed; // the velocity before its projection
    Texture half_diffused, next_dye, curl, swirl, tiles[2], next_ledger;
    Pressure pressure;
} Fluid;

// A brush's straight way through the tank. Cutting it into pieces changes nothing.
typedef struct {
    vec2 from, to;
    vec3 left, right; // the colours of its two sides, in linear light
    float opacity;    // a pass over a point leaves e^-opacity of the dye that was there
    float radius;
    float force; // the speed that a pass over a point adds there
    bool dabs;   // also leaves a round spot of dye at `from`
} FluidStroke;

// Movement before the camera, which acts as a brush of its own shape.
typedef struct {
    const Texture *field; // optional, and as shaders/motion/movement.glsl describes
    vec3 left, right;     // the colours of movement that way, in linear light
    float opacity;        // a second of it leaves e^-opacity of the dye that was there
    float gain;           // how many times its speed it gives the fluid
} FluidMovement;

typedef struct {
    float seconds;     // above zero
    float viscosity;   // short sides squared a second
    float confinement; // how fast small eddies are spun up, per second
    float drag;        // how fast motion dies away, per second
    float fading;      // and how fast dye does
    float lid_speed;   // of the top wall, to the right
    const FluidStroke *strokes;
    int stroke_count; // FLUID_MOST_STROKES at most
    FluidMovement movement;
} FluidStep;

typedef struct {
    vec2 centre;
    float radius;
    float spin; // radians a second at the centre, anticlockwise
} FluidVortex;

// Vortices, and strokes that they have been winding up for `age` seconds.
typedef struct {
    FluidVortex vortices[FLUID_MOST_VORTICES];
    FluidStroke strokes[FLUID_MOST_STROKES];
    int vortex_count, stroke_count;
    float age;
    bool is_still; // the vortices have stopped
} FluidStart;

// Gives the velocity at least `short_side` cells each way, and the dye `dye_size` texels. What was
// in the tank is stretched to fit. Does nothing if neither changes.
void fluid_resize(Gpu *gpu, Fluid *fluid, int short_side, Size dye_size);
void fluid_destroy(Gpu *gpu, Fluid *fluid);

// All at rest, and no dye.
void fluid_clear(Gpu *gpu, Fluid *fluid);

// Both replace all that is in the tank. A picture, top row first and not premultiplied, lies at
// rest in the middle, as large as fits.
void fluid_start(Gpu *gpu, Fluid *fluid, const FluidStart *start);
void fluid_pour(Gpu *gpu, Fluid *fluid, const Texture *picture);

// Brings the dye toward a video's new frame, which comes `seconds` after the earlier one.
void fluid_pour_video(Gpu *gpu, Fluid *fluid, const Texture *picture, const Texture *earlier,
                      float seconds);

void fluid_step(Gpu *gpu, Fluid *fluid, const FluidStep *step);

// Makes the velocity whatever `pushed` holds, less its divergence, ready for a step of `seconds`.
void fluid_project(Gpu *gpu, const Fluid *fluid, float seconds);

// The tank's width and height.
void fluid_extent(const Fluid *fluid, vec2 extent);
