// A model in memory: coloured triangles or, if it has none, a cloud of its vertices.
#pragma once

#include "shape/helper/file.h"
#include "shape/helper/progress.h"
#include "shape/shape.h"

#include <cglm/types.h>

typedef struct {
    vec3 position;
    float uv[2];      // from the bottom left of the texture
    int8_t normal[4]; // zero where the triangle's own will do; the fourth is unused
    Rgba colour;      // multiplies the texture
} Vertex;

typedef struct {
    uint32_t corners[3];
    uint32_t texture; // its number in `textures` counted from 1, or 0
} Triangle;

typedef struct {
    GArray *vertices, *triangles, *textures; // of Vertex, Triangle and Picture
    bool has_colour;                         // else the vertices' colours are to be ignored
} Mesh;

Mesh mesh_create(void);
void mesh_destroy(Mesh *mesh);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Mesh, mesh_destroy)

// Refuses counts beyond MOST_VERTICES and MOST_TRIANGLES.
bool mesh_check_size(uint64_t vertices, uint64_t triangles, GError **error);

// Both return the number for Triangle.texture. A texture that cannot be read is 0: the model still
// shows, in its other colours. `name` is relative to the model at `model_path`.
uint32_t mesh_add_texture(Mesh *mesh, Bytes file, bool keeps_alpha);
uint32_t mesh_add_texture_file(Mesh *mesh, const char *model_path, const char *name,
                               bool keeps_alpha);

void vertex_set_normal(Vertex *vertex, vec3 normal);

// Turns a model whose Z is up so that its Y is.
void mesh_stand_up(Mesh *mesh);

// 0 for a triangle with a corner that is not finite.
double mesh_triangle_area(const Mesh *mesh, const Triangle *triangle);

// Centres the model and scales it to reach from -1 to 1 along its longest side. Stray vertices and
// those that are not finite do not count. `extent` receives half of each side.
bool mesh_fit(Mesh *mesh, vec3 extent, GError **error);

static inline Vertex *mesh_vertex(const Mesh *mesh, uint32_t index) {
    return &g_array_index(mesh->vertices, Vertex, index);
}

static inline Triangle *mesh_triangle(const Mesh *mesh, uint32_t index) {
    return &g_array_index(mesh->triangles, Triangle, index);
}

// From 0 to 1, to the nearest of 256 steps. NaN is 0.
static inline uint8_t byte_of(double unit) {
    return (uint8_t)(unit > 0 ? MIN(unit, 1) * 255 + 0.5 : 0);
}
