// The rows of a PLY that are Gaussian splats. `values` has an entry for each PlyRole.
#pragma once

#include "shape/helper/models/scans/gaussians.h"
#include "shape/helper/models/scans/ply_header.h"

// As training writes them.
SplatRecord ply_splat(const double *values);

// As editors compress them: shares of the ranges in a chunk, which holds this many splats.
enum { PLY_SPLATS_IN_CHUNK = 256 };
typedef struct {
    double least[9], most[9];
} PlyChunk;
SplatRecord ply_packed_splat(const double *values, const PlyChunk *chunk);
