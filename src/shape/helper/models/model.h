// Model files to meshes.
#pragma once

#include "shape/helper/models/mesh.h"

// These add to an empty `mesh`. `file` is what lies at `path`, beside which textures are found.
bool ply_read(const char *path, Bytes file, Progress progress, Mesh *mesh, GError **error);

// The second needs the first to be true.
bool stl_is_binary(Bytes file);
bool stl_read(Bytes file, Progress progress, Mesh *mesh, GError **error);

// OBJ, text STL, glTF or GLB, through assimp. `format` is the usual extension, without a dot.
bool import_model(const char *path, Bytes file, const char *format, Progress progress, Mesh *mesh,
                  GError **error);

// Refuses, before assimp allocates for it, a file that is plainly cut off or too large.
bool model_check_whole(Bytes file, const char *format, GError **error);
