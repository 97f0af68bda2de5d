// Simplifies by vertex clustering: the corners within one cell of a grid become one.
#include "shape/helper/sampling/solid.h"

#include <cglm/vec4.h>

enum { FINEST_GRID = 64, CELL_BITS = 18 };

static uint32_t cell_of(const Vertex *vertex, int side) {
    int cell = 0;
    for (int axis = 0; axis < 3; axis++)
        cell = cell * side + MIN((int)((vertex->position[axis] + 1) / 2 * (float)side), side - 1);
    return (uint32_t)cell;
}

// Fills `kept` with the cells of the triangles that span three. False if there are too many.
static bool cluster(const Mesh *mesh, int side, uint32_t (*kept)[3], uint32_t *count) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    *count = 0;
    for (uint32_t i = 0; i < mesh->faces->len; i++) {
        uint32_t cells[3];
        for (int corner = 0; corner < 3; corner++)
            cells[corner] = cell_of(mesh_vertex(mesh, mesh_face(mesh, i)->corners[corner]), side);
        uint64_t low = MIN(cells[0], MIN(cells[1], cells[2]));
        uint64_t high = MAX(cells[0], MAX(cells[1], cells[2]));
        uint64_t middle = cells[0] + cells[1] + cells[2] - low - high;
        uint64_t key = (low << CELL_BITS | middle) << CELL_BITS | high;
        if (middle == low || middle == high || !g_hash_table_add(seen, g_memdup2(&key, sizeof key)))
            continue;
        if (*count == MOST_SOLID_TRIANGLES) return false;
        memcpy(kept[(*count)++], cells, sizeof cells);
    }
    return true;
}

static void simplify(const Mesh *mesh, Solid *solid) {
    uint32_t kept[MOST_SOLID_TRIANGLES][3];
    int side = FINEST_GRID;
    while (!cluster(mesh, side, kept, &solid->count)) side = side * 7 / 8;
    g_autofree vec4 *sums = g_new0(vec4, (size_t)(side * side * side));
    for (uint32_t i = 0; i < mesh->faces->len; i++) {
        for (int corner = 0; corner < 3; corner++) {
            const Vertex *vertex = mesh_vertex(mesh, mesh_face(mesh, i)->corners[corner]);
            const float *p = vertex->position;
            glm_vec4_muladds((vec4){p[0], p[1], p[2], 1}, 1, sums[cell_of(vertex, side)]);
        }
    }
    for (uint32_t i = 0; i < solid->count; i++)
        for (int corner = 0; corner < 3; corner++)
            for (int axis = 0; axis < 3; axis++)
                solid->triangles[i][corner][axis] =
                    sums[kept[i][corner]][axis] / sums[kept[i][corner]][3];
}

bool solid_from_mesh(Mesh *mesh, Solid *solid, GError **error) {
    vec3 extent;
    if (!mesh_fit(mesh, extent, error)) return false;
    uint32_t triangles = 0;
    for (uint32_t i = 0; i < mesh->faces->len; i++)
        if (mesh_face(mesh, i)->kind == FACE_TRIANGLE)
            *mesh_face(mesh, triangles++) = *mesh_face(mesh, i);
    g_array_set_size(mesh->faces, triangles);
    solid->triangles = g_malloc(MOST_SOLID_TRIANGLES * sizeof *solid->triangles);
    solid->count = mesh->faces->len;
    if (solid->count > MOST_SOLID_TRIANGLES) {
        simplify(mesh, solid);
    } else {
        for (uint32_t i = 0; i < solid->count; i++)
            for (int corner = 0; corner < 3; corner++)
                memcpy(solid->triangles[i][corner],
                       mesh_vertex(mesh, mesh_face(mesh, i)->corners[corner])->position,
                       sizeof(vec3));
    }
    return solid->count > 0 ||
           error_fail(error, "a particle needs a model with a surface that is not too thin");
}
