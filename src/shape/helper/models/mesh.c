#include "shape/helper/models/mesh.h"

#include <cglm/quat.h>

Mesh mesh_create(void) {
    return (Mesh){
        .vertices = g_array_new(false, false, sizeof(Vertex)),
        .faces = g_array_new(false, false, sizeof(Face)),
        .glow_uvs = g_array_new(false, true, sizeof(vec2)),
        .gaussians = g_array_new(false, false, sizeof(Gaussian)),
        .materials = materials_create(),
        .up = UP_Y,
    };
}

void mesh_destroy(Mesh *mesh) {
    g_array_unref(mesh->vertices);
    g_array_unref(mesh->faces);
    g_array_unref(mesh->glow_uvs);
    g_array_unref(mesh->gaussians);
    materials_destroy(&mesh->materials);
    g_free(mesh->poses.slots);
    g_free(mesh->poses.vertices);
}

bool mesh_check_size(uint64_t vertices, uint64_t faces, GError **error) {
    bool is_faces = faces > MOST_TRIANGLES;
    if (!is_faces && vertices <= MOST_VERTICES) return true;
    return error_fail(error,
                      "its %" G_GUINT64_FORMAT " %s are over the limit of %d million; "
                      "decimate it",
                      is_faces ? faces : vertices, is_faces ? "triangles" : "vertices",
                      (is_faces ? MOST_TRIANGLES : MOST_VERTICES) / 1000000);
}

void mesh_place(Mesh *mesh, const double point[3], vec3 position) {
    static const double FARTHEST_ORIGIN = 1e15; // beyond it lie only marks for "no data"
    if (!mesh->has_origin && fabs(point[0]) + fabs(point[1]) + fabs(point[2]) < FARTHEST_ORIGIN) {
        memcpy(mesh->origin, point, sizeof mesh->origin);
        mesh->has_origin = true;
    }
    for (int axis = 0; axis < 3; axis++) position[axis] = narrow(point[axis] - mesh->origin[axis]);
}

Vertex *mesh_add_vertex(Mesh *mesh, const double point[3]) {
    Vertex vertex = {.colour = {255, 255, 255, 255}};
    mesh_place(mesh, point, vertex.position);
    return mesh_vertex(mesh, g_array_append_val(mesh->vertices, vertex)->len - 1);
}

void mesh_colour_vertices(Mesh *mesh, uint32_t first, const GArray *colours, double least_range) {
    const float *values = (const float *)colours->data;
    float most = 0;
    for (size_t i = 0; i < 3 * (size_t)colours->len; i++)
        if (values[i] > most) most = values[i];
    if (most == 0) return; // many scanners fill the columns without having a camera
    double range = most > 65536 ? UINT32_MAX : most > 256 ? 65535 : most > 2 ? 255 : 1;
    double scale = 1 / MAX(range, least_range);
    for (uint32_t i = 0; i < colours->len; i++, values += 3)
        if (!isnan(values[0]))
            mesh_vertex(mesh, first + i)->colour =
                (Rgba){byte_of(values[0] * scale), byte_of(values[1] * scale),
                       byte_of(values[2] * scale), 255};
    mesh->has_colour = true;
}

void normal_set(int8_t normal[4], const double direction[3]) {
    const double *d = direction;
    double length = sqrt(d[0] * d[0] + d[1] * d[1] + d[2] * d[2]), scale = 127 / length;
    for (int axis = 0; axis < 3; axis++)
        normal[axis] = (int8_t)(isnormal(length) ? direction[axis] * scale : 0);
}

// A rotation by quarter turns: each new axis is an old one, counted from 1, or its opposite.
typedef struct {
    int axes[3];
    versor rotation;
} Turn;

static void turn_vertex(const Turn *turn, vec3 position, int8_t normal[4]) {
    PosedVertex old = {{position[0], position[1], position[2]}, {normal[0], normal[1], normal[2]}};
    for (int axis = 0; axis < 3; axis++) {
        int from = abs(turn->axes[axis]) - 1, sign = turn->axes[axis] < 0 ? -1 : 1;
        position[axis] = old.position[from] * (float)sign;
        normal[axis] = (int8_t)(old.normal[from] * sign);
    }
}

static void stand_up(Mesh *mesh, UpAxis up) {
    const float half = GLM_SQRT1_2f;
    Turn turn = (Turn[]){
        [UP_X] = {{-2, 1, 3}, {0, 0, half, half}},
        [UP_MINUS_X] = {{2, -1, 3}, {0, 0, -half, half}},
        [UP_MINUS_Y] = {{1, -2, -3}, {1, 0, 0, 0}},
        [UP_Z] = {{1, 3, -2}, {-half, 0, 0, half}},
        [UP_MINUS_Z] = {{1, -3, 2}, {half, 0, 0, half}},
    }[up];
    for (uint32_t i = 0; i < mesh->vertices->len; i++)
        turn_vertex(&turn, mesh_vertex(mesh, i)->position, mesh_vertex(mesh, i)->normal);
    Poses *poses = &mesh->poses;
    for (size_t i = 0; i < (size_t)poses->frames * poses->moving; i++)
        turn_vertex(&turn, poses->vertices[i].position, poses->vertices[i].normal);
    for (uint32_t i = 0; i < mesh->gaussians->len; i++) {
        versor lying;
        glm_quat_copy(mesh_gaussian(mesh, i)->rotation, lying);
        glm_quat_mul(turn.rotation, lying, mesh_gaussian(mesh, i)->rotation);
    }
}

void mesh_finish(Mesh *mesh, UpAxis up, Progress progress) {
    g_autofree bool *is_used = g_new0(bool, mesh->materials.list->len);
    for (uint32_t i = 0; i < mesh->faces->len; i++) is_used[mesh_face(mesh, i)->material] = true;
    mesh->has_colour |= materials_finish(&mesh->materials, is_used, progress);
    if (up == UP_AUTO) up = mesh->up;
    if (up != UP_Y) stand_up(mesh, up);
}
