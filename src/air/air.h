// The air that every 3D scene moves in. It belongs to the engine, and outlasts scenes.
//
// Pointers and movement before the camera stir it, and the flow's emitter may drive it with heat or
// a jet. A few seconds after the last push it has calmed, and then it holds no memory and takes no
// time.
#pragma once

#include "air/solver.h"
#include "air/wake.h"
#include "sim/particles.h"

// Zero is air at rest.
typedef struct {
    AirSolver solver;
    Wake wake;
    Texture sources, obstacle;
    double age;          // seconds for which it has been moving
    double since_pushed; // seconds
    uint32_t steps;
} Air;

// The cells along its short side that suit the GPU, which has time for `share` of the particles.
int air_choose_grid(const Gpu *gpu, const Settings *settings, bool is_live, double share);

// Stops it at once, and frees its memory.
void air_calm(Air *air, Gpu *gpu);

// Whether the scene keeps the air moving by itself.
bool air_is_driven(const Settings *settings);

// Whether a drag stirs it.
bool air_takes_wakes(const Settings *settings);

// Gives the job the air as it is.
void air_describe(const Air *air, const Settings *settings, ParticleJob *job);

// Moves the air for the step that the job is about to take, and gives it to the job. `movement`
// is that before the camera, and may be empty.
void air_advance(Air *air, const Settings *settings, const Strokes *strokes,
                 const Texture *movement, ParticleJob *job);

// Compiles the solver's shaders, so that the first stroke does not wait for them.
void air_prepare(Gpu *gpu);
