// The user's own mesh as the particle of the instanced renderer: follows the solid-file setting.
#pragma once

#include "scene/scene.h"
#include "shape/load.h"

// Zero is the initial state.
typedef struct {
    char path[SETTING_TEXT_SIZE];
    Load *load;
    Buffer buffer;
    Texture vertices;
} SolidFile;

void solid_file_destroy(SolidFile *file, Gpu *gpu);

// Starts and collects the load; unless the host is live, it waits. A failure is reported as a
// problem, and keeps the old mesh.
void solid_file_update(SolidFile *file, const SceneHost *host);

// Gives the view's style the mesh, if there is one.
void solid_file_describe(const SolidFile *file, SceneView *view);
