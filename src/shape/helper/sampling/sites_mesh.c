#include "shape/helper/sampling/samplers.h"

#include <cglm/vec3.h>

Place place_of(const vec3 position, const vec3 normal) {
    Place place = {place_coordinate(position[0]), place_coordinate(position[1]),
                   place_coordinate(position[2]), 0x8080};
    float sum = fabsf(normal[0]) + fabsf(normal[1]) + fabsf(normal[2]);
    if (!isnormal(sum)) return place;
    float x = normal[0] / sum, y = normal[1] / sum;
    if (normal[2] < 0) {
        float old_x = x;
        x = copysignf(1 - fabsf(y), x);
        y = copysignf(1 - fabsf(old_x), y);
    }
    place.normal =
        (uint16_t)(MIN(byte_of(x / 2 + 0.5 + 0.5 / 255), 254) / 2 * 2 | byte_of(y / 2 + 0.5) << 8);
    return place;
}

// Hands the mesh's poses to the shape, and tells each anchor how far it travels.
static void add_motion(const Mesh *mesh, Shape *shape) {
    const Poses *poses = &mesh->poses;
    Motion *motion = &shape->motion;
    *motion = (Motion){poses->frames, poses->moving, poses->seconds,
                       g_new(Place, (size_t)poses->frames * poses->moving), motion->anchors};
    g_autofree float *travel = g_new0(float, poses->moving);
    Place *next = motion->poses;
    for (uint32_t frame = 0; frame < poses->frames; frame++) {
        for (uint32_t slot = 0; slot < poses->moving; slot++) {
            PosedVertex *vertex = mesh_posed(mesh, frame, slot);
            const int8_t *n = vertex->normal;
            *next++ = place_of(vertex->position, (vec3){n[0], n[1], n[2]});
            if (frame > 0)
                travel[slot] += glm_vec3_distance(vertex->position,
                                                  mesh_posed(mesh, frame - 1, slot)->position);
        }
    }
    float farthest = 1e-9f;
    for (uint32_t slot = 0; slot < poses->moving; slot++) farthest = MAX(farthest, travel[slot]);
    for (Anchor *anchor = motion->anchors; anchor < motion->anchors + shape->count; anchor++) {
        if (anchor->slots[0] == NO_SLOT) continue;
        float first = travel[anchor->slots[0]];
        float own = first + (float)anchor->second / 4095 * (travel[anchor->slots[1]] - first) +
                    (float)anchor->third / 4095 * (travel[anchor->slots[2]] - first);
        anchor->pace = (uint32_t)(glm_clamp_zo(own / farthest) * 127) & 127;
    }
}

static bool has_only_points(const Mesh *mesh) {
    for (uint32_t i = 0; i < mesh->faces->len; i++)
        if (mesh_face(mesh, i)->kind != FACE_POINT) return false;
    return true;
}

bool sites_from_mesh(Mesh *mesh, uint32_t most, uint32_t seed, Progress progress, Shape *shape,
                     GError **error) {
    *shape = (Shape){.takes_palette = !mesh->has_colour};
    if (!mesh_fit(mesh, shape->extent, error)) return false;
    shape->form = has_only_points(mesh) ? SHAPE_CLOUD : SHAPE_SURFACE;
    bool are_splats = mesh->gaussians->len > 0;
    uint32_t all = shape->form == SHAPE_SURFACE ? MOST_SURFACE_SITES
                   : are_splats                 ? MAX(mesh->gaussians->len, 2 * MOST_SURFACE_SITES)
                   : mesh->faces->len > 0       ? mesh->faces->len
                                                : mesh->vertices->len;
    uint32_t count = MIN(most, all);
    shape->is_complete = count == all;
    shape->places = g_new(Place, count);
    shape->colours = g_new(Rgba, count);
    if (mesh->poses.frames > 0 && mesh->faces->len > 0)
        shape->motion.anchors = g_new(Anchor, count);
    (shape->form == SHAPE_SURFACE ? sample_faces
     : are_splats
         ? sample_splats
         : sample_points)(mesh, count, &(Random){seed}, progress_part(progress, 0, 0.7f), shape);
    if (shape->count == 0) {
        shape_destroy(shape);
        return error_fail(error, "there is nothing to see: all of it is transparent");
    }
    if (shape->motion.anchors) add_motion(mesh, shape);
    sites_sort(shape);
    return true;
}
