// A model in memory: faces between coloured vertices or, if it has none, a cloud of its vertices.
#pragma once

#include "shape/helper/models/material.h"

#include <float.h>
#include <math.h>

typedef struct {
    vec3 position;
    float uv[2];
    int8_t normal[4]; // zero where the face's own will do; the fourth is unused
    Rgba colour;      // multiplies the material's
} Vertex;

typedef enum { FACE_TRIANGLE, FACE_LINE, FACE_POINT } FaceKind;

// A triangle's front is the side from which its corners run anticlockwise. A line or a point
// repeats its last corner.
typedef struct {
    uint32_t corners[3];
    uint32_t material : 30;
    uint32_t kind : 2; // a FaceKind
} Face;

// What makes a vertex a Gaussian splat.
typedef struct {
    versor rotation; // x, y, z, w, of any length
    vec3 size;       // standard deviations
    float opacity;
} Gaussian;

typedef struct {
    vec3 position;
    int8_t normal[4];
} PosedVertex;

// The vertices that move, at even steps through a clip, from its start to its end. The mesh's own
// vertices show the first frame.
typedef struct {
    uint32_t frames; // 0 if nothing moves
    uint32_t moving; // vertices in a frame
    float seconds;
    uint32_t *slots;       // for each vertex of the mesh, its place in a frame, or NO_SLOT
    PosedVertex *vertices; // frame after frame
} Poses;

typedef struct {
    GArray *vertices, *faces; // of Vertex and Face
    GArray *glow_uvs;         // of vec2, as far as the last vertex whose material needs one
    GArray *gaussians;        // empty, or one for each vertex
    Materials materials;
    Poses poses;
    double origin[3]; // of the positions: surveys have coordinates too large for a float
    bool has_origin;
    bool has_colour; // else all colours are to be ignored
    UpAxis up;       // as the file or its format says
} Mesh;

Mesh mesh_create(void);
void mesh_destroy(Mesh *mesh);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Mesh, mesh_destroy)

// Refuses counts beyond MOST_VERTICES and MOST_TRIANGLES.
bool mesh_check_size(uint64_t vertices, uint64_t faces, GError **error);

// Makes a position relative to the mesh's origin, which is the first that was finite.
void mesh_place(Mesh *mesh, const double point[3], vec3 position);

// Appends a white vertex. The result lasts until the next.
Vertex *mesh_add_vertex(Mesh *mesh, const double point[3]);

// One corner is a point and two are a line. More become triangles, also if the outline is concave.
void mesh_add_polygon(Mesh *mesh, const uint32_t *corners, size_t count, uint32_t material);

// Colours the vertices from `first` on with `colours`, of vec3 in sRGB. They run from 0 to 1, 255
// or 65,535: the least that holds them all, and is at least `least_range`. NaN leaves a vertex
// white.
void mesh_colour_vertices(Mesh *mesh, uint32_t first, const GArray *colours, double least_range);

void normal_set(int8_t normal[4], const double direction[3]);

// After reading: decodes the textures, and turns the model so that `up` becomes Y.
void mesh_finish(Mesh *mesh, UpAxis up, Progress progress);

// A triangle's area, a line's length, or 1 for a point; the mean over the clip if it moves. It is 0
// if a corner is not finite.
double mesh_face_size(const Mesh *mesh, const Face *face);

// Centres the model and scales it to reach from -1 to 1 along its longest side, through all of its
// clip. What cannot be seen does not count, nor do stray splats. `extent` gets half of each side.
bool mesh_fit(Mesh *mesh, vec3 extent, GError **error);

static inline Vertex *mesh_vertex(const Mesh *mesh, uint32_t index) {
    return &g_array_index(mesh->vertices, Vertex, index);
}

static inline Face *mesh_face(const Mesh *mesh, uint32_t index) {
    return &g_array_index(mesh->faces, Face, index);
}

static inline Gaussian *mesh_gaussian(const Mesh *mesh, uint32_t index) {
    return &g_array_index(mesh->gaussians, Gaussian, index);
}

static inline uint32_t mesh_slot(const Mesh *mesh, uint32_t vertex) {
    return mesh->poses.frames > 0 ? mesh->poses.slots[vertex] : NO_SLOT;
}

static inline PosedVertex *mesh_posed(const Mesh *mesh, uint32_t frame, uint32_t slot) {
    return &mesh->poses.vertices[(size_t)frame * mesh->poses.moving + slot];
}

// What a float cannot hold becomes NaN, and is dropped with its faces later.
static inline float narrow(double value) {
    return fabs(value) <= FLT_MAX ? (float)value : NAN;
}
