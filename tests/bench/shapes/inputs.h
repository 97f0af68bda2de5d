// Large inputs for the benchmark.
#pragma once

#include <stdbool.h>

// A 3:2 JPEG of waves and grain, which compresses about as well as a photograph.
void write_photo(const char *path, double megapixels);

// A rippled torus, in the format that the path's extension names: .ply, .stl or .obj.
void write_torus(const char *path, double million_triangles);

// The same torus as a GLB. With `is_skinned`, two bones bend it to and fro.
void write_gltf_torus(const char *path, double million_triangles, bool is_skinned);

// Gaussian splats on a sphere, as .splat, as .spz, or as training writes them in a .ply.
void write_splats(const char *path, double million_splats);
