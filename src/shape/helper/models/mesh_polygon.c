// Polygons to triangles: a fan where the outline is convex, and ear clipping where it is not.
#include "shape/helper/models/mesh.h"

#include "shape/helper/notes.h"

// Clipping takes time by the square of the corners.
enum { MOST_CLIPPED_CORNERS = 4096, CORNERS_ON_STACK = 16 };

// A corner in the polygon's plane, in a ring that runs anticlockwise.
typedef struct {
    double x, y;
    uint32_t vertex;
    size_t before, after;
} Corner;

static void add_face(Mesh *mesh, FaceKind kind, uint32_t a, uint32_t b, uint32_t c,
                     uint32_t material) {
    Face face = {{a, b, c}, material & 0x3fffffff, kind & 3};
    g_array_append_val(mesh->faces, face);
}

// Drops the axis along which the polygon faces most.
static void flatten(const Mesh *mesh, const uint32_t *vertices, size_t count, Corner *ring) {
    double normal[3] = {0};
    for (size_t i = 0; i < count; i++) {
        const float *p = mesh_vertex(mesh, vertices[i])->position;
        const float *q = mesh_vertex(mesh, vertices[i + 1 < count ? i + 1 : 0])->position;
        normal[0] += ((double)p[1] - q[1]) * ((double)p[2] + q[2]);
        normal[1] += ((double)p[2] - q[2]) * ((double)p[0] + q[0]);
        normal[2] += ((double)p[0] - q[0]) * ((double)p[1] + q[1]);
    }
    int facing = fabs(normal[1]) > fabs(normal[0]);
    if (fabs(normal[2]) > fabs(normal[facing])) facing = 2;
    for (size_t i = 0; i < count; i++) {
        const float *p = mesh_vertex(mesh, vertices[i])->position;
        ring[i] = (Corner){p[(facing + 1) % 3] * copysign(1, normal[facing]), p[(facing + 2) % 3],
                           vertices[i], i > 0 ? i - 1 : count - 1, i + 1 < count ? i + 1 : 0};
    }
}

// Positive for a turn to the left.
static double turn_of(const Corner *a, const Corner *b, const Corner *c) {
    return (b->x - a->x) * (c->y - a->y) - (b->y - a->y) * (c->x - a->x);
}

static bool is_reflex(const Corner *ring, const Corner *corner) {
    return turn_of(&ring[corner->before], corner, &ring[corner->after]) < 0;
}

static bool is_at(const Corner *a, const Corner *b) {
    return a->x == b->x && a->y == b->y;
}

static bool is_ear(const Corner *ring, const Corner *tip) {
    const Corner *a = &ring[tip->before], *c = &ring[tip->after];
    if (is_reflex(ring, tip)) return false;
    if (turn_of(a, tip, c) == 0) return true;
    for (const Corner *p = &ring[c->after]; p != a; p = &ring[p->after])
        if (turn_of(a, tip, p) >= 0 && turn_of(tip, c, p) >= 0 && turn_of(c, a, p) >= 0 &&
            !is_at(p, a) && !is_at(p, tip) && !is_at(p, c))
            return false;
    return true;
}

// An outline that crosses itself may have no ear. After too many tries, any corner will do.
static void clip_ears(Mesh *mesh, Corner *ring, size_t count, uint32_t material) {
    size_t tries = 64 * count;
    for (Corner *tip = ring; count >= 3; tip = &ring[tip->after]) {
        if (count > 3 && tries > 0 && !is_ear(ring, tip)) {
            tries--;
            continue;
        }
        add_face(mesh, FACE_TRIANGLE, ring[tip->before].vertex, tip->vertex,
                 ring[tip->after].vertex, material);
        ring[tip->before].after = tip->after;
        ring[tip->after].before = tip->before;
        count--;
    }
}

// False, with nothing added, if a fan will have to do.
static bool add_concave(Mesh *mesh, const uint32_t *corners, size_t count, uint32_t material) {
    Corner few[CORNERS_ON_STACK];
    g_autofree Corner *many = count > CORNERS_ON_STACK ? g_new(Corner, count) : NULL;
    Corner *ring = many ? many : few;
    flatten(mesh, corners, count, ring);
    bool is_concave = false;
    for (size_t i = 0; i < count; i++) is_concave |= is_reflex(ring, &ring[i]);
    if (!is_concave) return false;
    if (count > MOST_CLIPPED_CORNERS) {
        note_warning("a face of over %d corners is filled roughly", MOST_CLIPPED_CORNERS);
        return false;
    }
    clip_ears(mesh, ring, count, material);
    return true;
}

void mesh_add_polygon(Mesh *mesh, const uint32_t *corners, size_t count, uint32_t material) {
    if (count == 1 || count == 2)
        add_face(mesh, count == 1 ? FACE_POINT : FACE_LINE, corners[0], corners[count - 1],
                 corners[count - 1], material);
    if (count > 3 && add_concave(mesh, corners, count, material)) return;
    for (size_t i = 2; i < count; i++)
        add_face(mesh, FACE_TRIANGLE, corners[0], corners[i - 1], corners[i], material);
}
