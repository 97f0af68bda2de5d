// What a scene puts before the camera, beside its particles.
#pragma once

#include "gpu/memory.h"

// Above this count, the automatic renderer is splats, unless somebody has measured.
enum { MOST_SPRITES = 2000000 };

typedef enum {
    FINISH_BY_SETTING, // what the medium setting says
    FINISH_GLOW,       // light adds up, then blooms and passes the tone curve
    FINISH_INK,        // layers absorb light
    FINISH_SMOKE,      // the mean colour of the front layers
    FINISH_PAINT,      // the mean colour, exactly: opaque from one layer up
} Finish;

typedef struct {
    Finish finish;
    bool is_spread;           // neighbours in the buffer often land far apart
    bool has_threads;         // the model defines particle_thread
    float lines, line_length; // where those lie apart: how many, and their usual units. Else 0
    float width;              // units across a subject that does not fill the frame; else 0
    float area;               // square units that all particles together cover one layer deep
    float diameter;           // of a particle, in units; 0 takes it from the settings and the count
    const Texture *backdrop;  // optional: linear light over the whole frame, for glow and ink
    const Texture *mesh;      // optional, for SOLID_MESH: see `solid_vertices` in render/solid.vert
    size_t mesh_vertices;
} DrawStyle;
