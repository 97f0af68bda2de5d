// Sites for points and for Gaussian splats.
#include "shape/helper/sampling/samplers.h"

#include <cglm/quat.h>

// Most clouds are scans of a surface, with about the area of half their box.
static float area_of_scan(const Shape *shape) {
    const float *half = shape->extent;
    return 4 * (half[0] * half[1] + half[1] * half[2] + half[2] * half[0]);
}

static void add_site(const Mesh *mesh, const vec3 position, Rgba colour, Shape *shape) {
    shape->places[shape->count] = place_of(position, GLM_VEC3_ZERO);
    shape->colours[shape->count++] = mesh->has_colour ? colour : (Rgba){.alpha = 255};
}

void sample_points(const Mesh *mesh, uint32_t count, Random *random, Progress progress,
                   Shape *shape) {
    static const float WIDEST_SPACING = 0.008f; // a sparse cloud is still drawn as points
    uint64_t points = mesh->faces->len > 0 ? mesh->faces->len : mesh->vertices->len;
    for (uint64_t i = 0; i < count; i++) {
        uint64_t first = i * points / count, end = (i + 1) * points / count;
        uint32_t chosen = (uint32_t)(first + random_bits(random) % (end - first));
        if (mesh->faces->len > 0)
            add_site_on_face(mesh, mesh_face(mesh, chosen), GLM_XUP, GLM_VEC3_ZERO, shape);
        else
            add_site(mesh, mesh_vertex(mesh, chosen)->position, mesh_vertex(mesh, chosen)->colour,
                     shape);
        progress_report_rarely(progress, i, count);
    }
    shape->spacing = glm_clamp(sqrtf(area_of_scan(shape) / (float)count), 1e-4f, WIDEST_SPACING);
}

// The light that it stops when seen from its broad side. Splats without a size count alike.
static double cover_of(const Gaussian *gaussian) {
    const float *size = gaussian->size;
    float broadest = MAX(size[0] * size[1], MAX(size[1] * size[2], size[2] * size[0]));
    return 2 * G_PI * (broadest + 1e-12) * gaussian->opacity;
}

// Near enough to a normal distribution, and never beyond two deviations.
static float deviate(Random *random) {
    uint32_t bits = random_bits(random);
    return (float)((bits & 0xffff) + (bits >> 16)) * 0x1p-15f - 2;
}

void sample_splats(const Mesh *mesh, uint32_t count, Random *random, Progress progress,
                   Shape *shape) {
    uint32_t splats = mesh->gaussians->len;
    double cover = 0;
    for (uint32_t i = 0; i < splats; i++) cover += cover_of(mesh_gaussian(mesh, i));
    Portions portions = portions_of(cover, count, random);
    for (uint32_t i = 0; i < splats; i++) {
        progress_report_rarely(progress, i, splats);
        Gaussian *gaussian = mesh_gaussian(mesh, i);
        uint32_t share = portions_next(&portions, cover_of(gaussian));
        if (share == 0) continue;
        float square = glm_quat_dot(gaussian->rotation, gaussian->rotation);
        mat3 axes = GLM_MAT3_IDENTITY_INIT;
        if (square > 1e-12f && square < 1e12f) {
            versor unit;
            glm_vec4_scale(gaussian->rotation, 1 / sqrtf(square), unit);
            glm_quat_mat3(unit, axes);
        }
        Vertex *centre = mesh_vertex(mesh, i);
        for (; share > 0; share--) {
            vec3 position;
            glm_vec3_copy(centre->position, position);
            for (int axis = 0; axis < 3; axis++)
                glm_vec3_muladds(axes[axis], gaussian->size[axis] * deviate(random), position);
            add_site(mesh, position, centre->colour, shape);
        }
    }
    shape->spacing = fmaxf(sqrtf(fminf((float)cover, area_of_scan(shape)) / (float)count), 1e-4f);
}
