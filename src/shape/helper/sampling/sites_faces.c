// Sites on triangles, and around the lines and points that come with them.
#include "shape/helper/pictures/picture.h"
#include "shape/helper/sampling/samplers.h"

#include <cglm/vec3.h>

static const uint32_t GOLDEN = 0x9e3779b9;

// A line is a tube of this radius, and a point a ball of twice that. They are thinner where there
// are so many that they would have more than this area in all.
static const double WIRE_RADIUS = 0.004, MOST_WIRE_AREA = 6;

static void add_anchor(const Mesh *mesh, const Face *face, const vec3 weights, bool is_flat,
                       Shape *shape) {
    Anchor *anchor = &shape->motion.anchors[shape->count];
    *anchor = (Anchor){.second = (uint32_t)(weights[1] * 4095 + 0.5f) & 4095,
                       .third = (uint32_t)(weights[2] * 4095 + 0.5f) & 4095,
                       .is_flat = is_flat};
    for (int i = 0; i < 3; i++) anchor->slots[i] = mesh_slot(mesh, face->corners[i]);
}

static Rgba colour_on_face(const Mesh *mesh, const Face *face, const vec3 weights) {
    const Material *material = materials_at(&mesh->materials, face->material);
    float channels[4] = {0.5f, 0.5f, 0.5f, 0.5f}, uv[2] = {0}, glow_uv[2] = {0};
    for (int i = 0; i < 3; i++) {
        const Vertex *corner = mesh_vertex(mesh, face->corners[i]);
        for (int c = 0; c < 4; c++) channels[c] += (float)(&corner->colour.red)[c] * weights[i];
        const float *second = material->glow_has_own_uvs
                                  ? g_array_index(mesh->glow_uvs, vec2, face->corners[i])
                                  : corner->uv;
        for (int axis = 0; axis < 2; axis++) {
            uv[axis] += corner->uv[axis] * weights[i];
            glow_uv[axis] += second[axis] * weights[i];
        }
    }
    Rgba own = {(uint8_t)channels[0], (uint8_t)channels[1], (uint8_t)channels[2],
                (uint8_t)channels[3]};
    return face->material ? material_colour(&mesh->materials, material, own, uv, glow_uv) : own;
}

void add_site_on_face(const Mesh *mesh, const Face *face, const vec3 weights, const vec3 offset,
                      Shape *shape) {
    Rgba colour = colour_on_face(mesh, face, weights);
    if (colour.alpha < LEAST_ALPHA) return;
    vec3 position = {offset[0], offset[1], offset[2]}, normal = {0},
         own = {offset[0], offset[1], offset[2]};
    Vertex *corners[3];
    for (int i = 0; i < 3; i++) {
        corners[i] = mesh_vertex(mesh, face->corners[i]);
        const int8_t *n = corners[i]->normal;
        glm_vec3_muladds(corners[i]->position, weights[i], position);
        glm_vec3_muladds((vec3){n[0], n[1], n[2]}, weights[i], normal);
    }
    bool is_triangle = face->kind == FACE_TRIANGLE,
         is_flat = !is_triangle || glm_vec3_norm2(normal) <= 1;
    if (is_triangle) {
        vec3 edges[2];
        for (int i = 0; i < 2; i++)
            glm_vec3_sub(corners[i + 1]->position, corners[0]->position, edges[i]);
        glm_vec3_cross(edges[0], edges[1], own);
    }
    // The winding decides which side is the front.
    if (glm_vec3_dot(normal, own) < 0) glm_vec3_negate(normal);
    Place place = place_of(position, is_flat ? own : normal);
    if (is_triangle && materials_at(&mesh->materials, face->material)->is_one_sided)
        place.normal |= 1;
    if (shape->motion.anchors) add_anchor(mesh, face, weights, is_flat, shape);
    shape->places[shape->count] = place;
    shape->colours[shape->count++] = mesh->has_colour ? colour : (Rgba){.alpha = colour.alpha};
}

// A golden-ratio lattice from the corner opposite the shortest side, which stays evenly spaced
// however long and thin the triangle is.
static void sample_triangle(const Mesh *mesh, const Face *face, uint32_t count, Random *random,
                            Shape *shape) {
    float opposite[3];
    int apex = 0;
    for (int i = 0; i < 3; i++) {
        opposite[i] = glm_vec3_distance2(mesh_vertex(mesh, face->corners[(i + 1) % 3])->position,
                                         mesh_vertex(mesh, face->corners[(i + 2) % 3])->position);
        if (opposite[i] < opposite[apex]) apex = i;
    }
    Face turned = *face;
    for (int i = 0; i < 3; i++) turned.corners[i] = face->corners[(apex + i) % 3];
    double phase = random_between(random, 0, 1);
    uint32_t turn = random_bits(random);
    for (uint32_t i = 0; i < count; i++, turn += GOLDEN) {
        float along = sqrtf((float)((i + phase) / count)), across = (float)turn * 0x1p-32f;
        add_site_on_face(mesh, &turned, (vec3){1 - along, along * (1 - across), along * across},
                         GLM_VEC3_ZERO, shape);
    }
}

// A spiral along the line, or from pole to pole of the point.
static void sample_wire(const Mesh *mesh, const Face *face, uint32_t count, float radius,
                        Random *random, Shape *shape) {
    vec3 axis, side, up;
    glm_vec3_sub(mesh_vertex(mesh, face->corners[1])->position,
                 mesh_vertex(mesh, face->corners[0])->position, axis);
    if (glm_vec3_norm2(axis) < 1e-20f) glm_vec3_copy(GLM_YUP, axis);
    glm_vec3_scale(axis, 1 / glm_vec3_norm(axis), axis);
    glm_vec3_crossn(axis, fabsf(axis[0]) < 0.7f ? GLM_XUP : GLM_YUP, side);
    glm_vec3_cross(axis, side, up);
    bool is_ball = face->kind == FACE_POINT;
    double phase = random_between(random, 0, 1);
    uint32_t turn = random_bits(random);
    for (uint32_t i = 0; i < count; i++, turn += GOLDEN) {
        float along = (float)((i + phase) / count), angle = (float)turn * 0x1p-31f * GLM_PIf;
        float height = is_ball ? 2 * along - 1 : 0, ring = sqrtf(1 - height * height);
        vec3 offset;
        for (int k = 0; k < 3; k++)
            offset[k] = (is_ball ? 2.f : 1.f) * radius *
                        (axis[k] * height + ring * (side[k] * cosf(angle) + up[k] * sinf(angle)));
        add_site_on_face(mesh, face, (vec3){1 - along, along, 0}, offset, shape);
    }
}

void sample_faces(const Mesh *mesh, uint32_t count, Random *random, Progress progress,
                  Shape *shape) {
    uint32_t faces = mesh->faces->len;
    g_autofree float *sizes = g_new0(float, faces);
    double sums[3] = {0}; // by kind
    for (uint32_t i = 0; i < faces; i++)
        sums[mesh_face(mesh, i)->kind] += sizes[i] =
            (float)mesh_face_size(mesh, mesh_face(mesh, i));
    double radius =
        fmin(WIRE_RADIUS, fmin(MOST_WIRE_AREA / (2 * G_PI * sums[FACE_LINE] + 1e-9),
                               sqrt(MOST_WIRE_AREA / (16 * G_PI * sums[FACE_POINT] + 1e-9))));
    double to_area[] = {1, 2 * G_PI * radius, 16 * G_PI * radius * radius}, area = 0;
    for (int kind = 0; kind < 3; kind++) area += sums[kind] * to_area[kind];
    shape->spacing = (float)sqrt(area / count);

    Portions portions = portions_of(area, count, random);
    for (uint32_t i = 0; i < faces; i++) {
        const Face *face = mesh_face(mesh, i);
        uint32_t share = portions_next(&portions, sizes[i] * to_area[face->kind]);
        if (share > 0 && face->kind == FACE_TRIANGLE)
            sample_triangle(mesh, face, share, random, shape);
        else if (share > 0)
            sample_wire(mesh, face, share, (float)radius, random, shape);
        progress_report_rarely(progress, i, faces);
    }
}
