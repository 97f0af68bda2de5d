// The size, light and lens of the marks that particles leave, common to all ways of drawing them.
#pragma once

#include "render/camera.h"
#include "render/draw_style.h"
#include "render/film.h"
#include "render/params.h"
#include "settings/settings.h"
#include "sim/particles.h"

// Below these counts, particles grow no wider, and no brighter.
enum { WIDEST_COUNT = 100000, BRIGHTEST_COUNT = 5000 };

typedef struct {
    const ParticleJob *job;
    MarkParams params;
    Band band;
    float shift;           // as in a Framing
    float area, view_area; // square units: of all particles, and of the frame at the origin
    float scale;           // layers on a pixel that receives a light of 1
    float density;         // particles to a pixel of the frame
    float weave;           // how strongly the film is to be woven, 0 to 1
    int side_rows;         // of the weave's blocks, to each side of a thread
    uint stroke_samples;   // splats that make a stroke unbroken
    bool needs_coverage;
    bool averages, is_spread;
    bool is_solid;                            // marks must close up without holes
    const Texture *light_volume, *eye_volume; // optional
} Marks;

// The unit vector toward the light.
void light_direction(const Settings *settings, vec3 toward);

// `style->finish` must be settled, and `has_threads` only where they are to be joined. `shutter` is
// in seconds.
Marks marks_plan(const ParticleJob *job, const Settings *settings, const DrawStyle *style,
                 Band band, Framing framing, float shutter);

// Uses `program`, which draws the marks into `film`, with the effects that are on and no others.
bool marks_use(const Marks *marks, const Film *film, ProgramParams program);
