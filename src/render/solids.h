// Particles as small lit meshes, instanced straight from their buffer.
#pragma once

#include "render/marks.h"

// The built-in meshes. Zero is the initial state.
typedef struct {
    SolidKind kind;
    Buffer buffer;
    Texture vertices;
} Solids;

void solids_destroy(Solids *solids, Gpu *gpu);
void solids_draw(Solids *solids, Marks marks, Film *film, const Settings *settings,
                 const DrawStyle *style);
