// Large inputs for the benchmark.
#pragma once

// A 3:2 JPEG of waves and grain, which compresses about as well as a photograph.
void write_photo(const char *path, double megapixels);

// A rippled torus, in the format that the path's extension names: .ply, .stl or .obj.
void write_torus(const char *path, double million_triangles);
