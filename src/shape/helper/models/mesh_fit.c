// Measures a model, and moves it into the cube from -1 to 1.
#include "shape/helper/models/mesh.h"

#include "shape/helper/notes.h"
#include "shape/helper/pictures/picture.h"

#include <cglm/vec3.h>

static double size_between(FaceKind kind, const float *p, const float *q, const float *r) {
    double a[3], b[3];
    for (int axis = 0; axis < 3; axis++) {
        a[axis] = (double)q[axis] - p[axis];
        b[axis] = (double)r[axis] - p[axis];
    }
    if (kind != FACE_TRIANGLE)
        return sqrt(a[0] * a[0] + a[1] * a[1] + a[2] * a[2]) + (kind == FACE_POINT);
    double x = a[1] * b[2] - a[2] * b[1], y = a[2] * b[0] - a[0] * b[2];
    double z = a[0] * b[1] - a[1] * b[0];
    return sqrt(x * x + y * y + z * z) / 2;
}

double mesh_face_size(const Mesh *mesh, const Face *face) {
    enum { POSES_MEASURED = 9 };
    const uint32_t *corners = face->corners;
    double size = 0;
    if (mesh_slot(mesh, corners[0]) == NO_SLOT) {
        size = size_between(face->kind, mesh_vertex(mesh, corners[0])->position,
                            mesh_vertex(mesh, corners[1])->position,
                            mesh_vertex(mesh, corners[2])->position);
    } else {
        for (uint32_t i = 0; i < POSES_MEASURED; i++) {
            uint32_t frame = i * (mesh->poses.frames - 1) / (POSES_MEASURED - 1);
            const float *points[3];
            for (int c = 0; c < 3; c++)
                points[c] = mesh_posed(mesh, frame, mesh_slot(mesh, corners[c]))->position;
            size += size_between(face->kind, points[0], points[1], points[2]) / POSES_MEASURED;
        }
    }
    return isfinite(size) ? size : 0;
}

typedef struct {
    double low[3], high[3];
} Box;

static const Box EMPTY_BOX = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

static bool is_finite(const vec3 point) {
    return isfinite(point[0]) && isfinite(point[1]) && isfinite(point[2]);
}

static void enclose(Box *box, const vec3 point, double margin) {
    if (!is_finite(point)) return;
    for (int axis = 0; axis < 3; axis++) {
        box->low[axis] = MIN(box->low[axis], point[axis] - margin);
        box->high[axis] = MAX(box->high[axis], point[axis] + margin);
    }
}

static bool is_clear(const Material *material) {
    float alpha = material->colour[3];
    if (material->alpha_mode == ALPHA_CUT_OUT) return alpha < material->cutoff;
    return material->alpha_mode == ALPHA_BLENDED && byte_of(alpha) < LEAST_ALPHA;
}

// Leaves only the faces that can be seen.
static Box box_of_faces(Mesh *mesh, bool *has_clear_faces) {
    g_autofree bool *is_used = g_new0(bool, mesh->vertices->len);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < mesh->faces->len; i++) {
        Face face = *mesh_face(mesh, i);
        bool is_unseen = is_clear(materials_at(&mesh->materials, face.material));
        *has_clear_faces |= is_unseen;
        if (is_unseen || mesh_face_size(mesh, &face) <= 0) continue;
        *mesh_face(mesh, kept++) = face;
        for (int corner = 0; corner < 3; corner++) is_used[face.corners[corner]] = true;
    }
    g_array_set_size(mesh->faces, kept);
    Box box = EMPTY_BOX;
    g_autofree bool *is_slot_used = g_new0(bool, mesh->poses.moving + 1);
    for (uint32_t i = 0; i < mesh->vertices->len; i++) {
        if (!is_used[i]) continue;
        enclose(&box, mesh_vertex(mesh, i)->position, 0);
        if (mesh_slot(mesh, i) != NO_SLOT) is_slot_used[mesh_slot(mesh, i)] = true;
    }
    for (uint32_t frame = 0; frame < mesh->poses.frames; frame++)
        for (uint32_t slot = 0; slot < mesh->poses.moving; slot++)
            if (is_slot_used[slot]) enclose(&box, mesh_posed(mesh, frame, slot)->position, 0);
    return box;
}

static bool is_within(const Box *box, const vec3 point) {
    bool is_inside = true;
    for (int axis = 0; axis < 3; axis++)
        is_inside &= point[axis] >= box->low[axis] && point[axis] <= box->high[axis];
    return is_inside;
}

// Leaves only the points that lie within `fence`, and can be seen.
static void keep_points(Mesh *mesh, const Box *fence, bool *has_clear_points) {
    bool are_splats = mesh->gaussians->len > 0;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < mesh->vertices->len; i++) {
        if (!is_within(fence, mesh_vertex(mesh, i)->position)) continue;
        if (are_splats) {
            const Gaussian *gaussian = mesh_gaussian(mesh, i);
            bool is_unseen = byte_of(gaussian->opacity) < LEAST_ALPHA;
            *has_clear_points |= is_unseen;
            if (is_unseen || !is_finite(gaussian->size)) continue;
            *mesh_gaussian(mesh, kept) = *gaussian;
        }
        *mesh_vertex(mesh, kept++) = *mesh_vertex(mesh, i);
    }
    g_array_set_size(mesh->vertices, kept);
    if (are_splats) g_array_set_size(mesh->gaussians, kept);
}

static int compare_floats(const void *a, const void *b) {
    float first = *(const float *)a, second = *(const float *)b;
    return (first > second) - (first < second);
}

enum { SAMPLED_SPLATS = 20011, LARGEST_SIZE = 3 };

// The values below which `share` of the splats lie, and above which. `measure` is an axis, or
// LARGEST_SIZE.
static void find_quantiles(const Mesh *mesh, int measure, double share, double *low, double *high) {
    size_t all = mesh->vertices->len, count = MIN(all, SAMPLED_SPLATS);
    g_autofree float *values = g_new(float, count);
    for (size_t i = 0; i < count; i++) {
        uint32_t splat = (uint32_t)(i * all / count);
        values[i] = measure == LARGEST_SIZE ? glm_vec3_max(mesh_gaussian(mesh, splat)->size)
                                            : mesh_vertex(mesh, splat)->position[measure];
    }
    qsort(values, count, sizeof *values, compare_floats);
    size_t outside = (size_t)(share * (double)count);
    *low = values[outside];
    *high = values[count - 1 - outside];
}

// The box that leaves `share` of the splats beyond each face, widened by `margin` times its
// longest side.
static Box bulk_of(const Mesh *mesh, double share, double margin) {
    Box box;
    double longest = 0;
    for (int axis = 0; axis < 3; axis++) {
        find_quantiles(mesh, axis, share, &box.low[axis], &box.high[axis]);
        longest = MAX(longest, box.high[axis] - box.low[axis]);
    }
    for (int axis = 0; axis < 3; axis++) {
        box.low[axis] -= margin * longest;
        box.high[axis] += margin * longest;
    }
    return box;
}

// Training leaves splats far out in the sky, and a few that are huge.
static void trim_splats(Mesh *mesh) {
    uint32_t all = mesh->vertices->len;
    bool has_clear_points = false;
    Box fence = bulk_of(mesh, 0.1, 0.75);
    keep_points(mesh, &fence, &has_clear_points);
    if (mesh->vertices->len == 0) return;
    fence = bulk_of(mesh, 0.005, 0.1);
    keep_points(mesh, &fence, &has_clear_points);
    if (mesh->vertices->len == 0) return;
    double left_out = 1 - (double)mesh->vertices->len / all, smallest = 0, largest = 0;
    if (left_out >= 0.05)
        note_warning("the %.0f%% of its splats that lie far from the rest are left out",
                     100 * left_out);
    find_quantiles(mesh, LARGEST_SIZE, 0.005, &smallest, &largest);
    for (uint32_t i = 0; i < mesh->gaussians->len; i++)
        glm_vec3_clamp(mesh_gaussian(mesh, i)->size, 0, (float)largest);
}

static Box box_of_points(Mesh *mesh, bool *has_clear_points) {
    keep_points(mesh, &(Box){{-FLT_MAX, -FLT_MAX, -FLT_MAX}, {FLT_MAX, FLT_MAX, FLT_MAX}},
                has_clear_points);
    if (mesh->gaussians->len > 0) trim_splats(mesh);
    Box box = EMPTY_BOX;
    for (uint32_t i = 0; i < mesh->vertices->len; i++)
        enclose(&box, mesh_vertex(mesh, i)->position,
                mesh->gaussians->len > 0 ? 2. * glm_vec3_max(mesh_gaussian(mesh, i)->size) : 0);
    return box;
}

static void fit_position(vec3 position, const double centre[3], double scale) {
    for (int axis = 0; axis < 3; axis++) {
        double fitted = (position[axis] - centre[axis]) * scale;
        position[axis] = fitted > -1 ? (float)MIN(fitted, 1) : -1;
    }
}

bool mesh_fit(Mesh *mesh, vec3 extent, GError **error) {
    bool is_transparent = false;
    Box box = (mesh->faces->len > 0 ? box_of_faces : box_of_points)(mesh, &is_transparent);
    if (box.low[0] > box.high[0] && is_transparent)
        return error_fail(error, "there is nothing to see: all of it is transparent");
    if (box.low[0] > box.high[0])
        return error_fail(error, "the model has no surface and no points; export it again");

    double centre[3], half[3], longest = DBL_MIN;
    for (int axis = 0; axis < 3; axis++) {
        centre[axis] = (box.high[axis] + box.low[axis]) / 2;
        half[axis] = (box.high[axis] - box.low[axis]) / 2;
        longest = MAX(longest, half[axis]);
    }
    for (int axis = 0; axis < 3; axis++) extent[axis] = (float)(half[axis] / longest);
    for (uint32_t i = 0; i < mesh->vertices->len; i++)
        fit_position(mesh_vertex(mesh, i)->position, centre, 1 / longest);
    for (size_t i = 0; i < (size_t)mesh->poses.frames * mesh->poses.moving; i++)
        fit_position(mesh->poses.vertices[i].position, centre, 1 / longest);
    for (uint32_t i = 0; i < mesh->gaussians->len; i++)
        for (float *size = mesh_gaussian(mesh, i)->size, *end = size + 3; size < end; size++)
            *size = (float)(*size / longest);
    return true;
}
