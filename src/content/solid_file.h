// The user's own mesh as the particle of the instanced renderer: follows the solid-file setting.
#pragma once

#include "content/fetch.h"
#include "gpu/memory.h"

// Zero is the initial state.
typedef struct {
    char path[SETTING_TEXT_SIZE];
    bool is_awaited, has_failed;
    Fetch fetch;
    Buffer buffer;
    Texture vertices; // as shaders/render/solid.vert reads them; empty while there is no mesh
    size_t vertex_count;
} SolidFile;

void solid_file_destroy(SolidFile *file, Gpu *gpu);

// These are the playlist's functions of the same names. A failure keeps the old mesh.
void solid_file_follow(SolidFile *file, const ContentHost *host);
void solid_file_drop_unneeded(SolidFile *file, Gpu *gpu);
Fetch *solid_file_fetch(SolidFile *file);
bool solid_file_fail(SolidFile *file, const char *path);
void solid_file_collect(SolidFile *file, const ContentHost *host);
