// Model files to meshes.
#pragma once

#include "shape/helper/models/mesh.h"

typedef struct {
    const char *path; // the files that it names are found beside it
    Bytes bytes;
    Progress progress;
    const char *clip; // as in ShapeRequest
    bool lists_only;  // the reader may stop once it has looked for the files that this one names
} ModelFile;

// Adds to an empty `mesh`, which then needs mesh_finish.
typedef bool ModelReader(const ModelFile *file, Mesh *mesh, GError **error);

// Goes by the content where that tells, and else by the name. False for a file that is no model.
bool model_is_known(const ModelFile *file);

// Hands the file to one of the readers below.
ModelReader model_read;

ModelReader gltf_read, obj_read, stl_read, ply_read;
ModelReader splat_read, spz_read, xyz_read, pcd_read, las_read;

// All other formats, through assimp.
bool import_knows(const char *path);
ModelReader import_read;

static inline void model_report(const ModelFile *file, Bytes rest) {
    progress_report(file->progress, file->bytes.size - rest.size, file->bytes.size);
}
