#include "content/gpu_motion.h"

#include "shapes/params.h"

#include <math.h>

GpuMotion gpu_motion_create(Gpu *gpu, const Shape *shape) {
    const Motion *motion = &shape->motion;
    if (motion->frames == 0) return (GpuMotion){0};
    Size sites = {SITES_IN_ROW, (int)shape_rows(shape)};
    Size posed = {SITES_IN_ROW, (int)rows_for((size_t)motion->frames * motion->vertices)};
    GpuMotion gpu_motion = {
        .poses = texture_create(gpu, GL_RGBA16, posed),
        .anchors = texture_create(gpu, GL_RGBA32UI, sites),
        .first_places = texture_create(gpu, GL_RGBA16, sites),
        .strides = texture_create(gpu, GL_RGBA16F, sites),
        .phase = NAN,
    };
    texture_write(gpu, &gpu_motion.poses, GL_UNSIGNED_SHORT, motion->poses);
    texture_write(gpu, &gpu_motion.anchors, GL_UNSIGNED_INT, motion->anchors);
    texture_write(gpu, &gpu_motion.first_places, GL_UNSIGNED_SHORT, shape->places);
    texture_clear(gpu, &gpu_motion.strides);
    return gpu_motion;
}

void gpu_motion_destroy(Gpu *gpu, GpuMotion *gpu_motion) {
    texture_destroy(gpu, &gpu_motion->poses);
    texture_destroy(gpu, &gpu_motion->anchors);
    texture_destroy(gpu, &gpu_motion->first_places);
    texture_destroy(gpu, &gpu_motion->strides);
}

static void use_pass(Gpu *gpu, const GpuMotion *gpu_motion, const Motion *motion, double phase,
                     const char *defines) {
    // The small lead keeps rounding from showing a clip's end in place of its start.
    double frame = MAX(phase - floor(phase + 1e-9), 0) * (motion->frames - 1);
    uint32_t earlier = MIN((uint32_t)frame, motion->frames - 2);
    PoseParams params = {{earlier * motion->vertices, (earlier + 1) * motion->vertices},
                         (float)(frame - earlier)};
    gpu_use_pass(gpu, "shapes/pose.glsl", defines);
    gpu_set_block(gpu, PoseParams, &params);
    gpu_set_texture(gpu, "poses", &gpu_motion->poses);
    gpu_set_texture(gpu, "anchors", &gpu_motion->anchors);
    gpu_set_texture(gpu, "first_places", &gpu_motion->first_places);
}

void gpu_motion_pose(Gpu *gpu, GpuMotion *gpu_motion, const Motion *motion, double before,
                     double phase, const Texture *places) {
    if (phase == gpu_motion->phase && before == gpu_motion->phase_before) return;
    gpu_motion->phase = phase;
    gpu_motion->phase_before = before;
    use_pass(gpu, gpu_motion, motion, phase, NULL);
    gpu_run_pass(gpu, places);
    use_pass(gpu, gpu_motion, motion, before, "STRIDES");
    gpu_set_texture(gpu, "site_places", places);
    gpu_run_pass(gpu, &gpu_motion->strides);
    gpu_end_stage(gpu, "pose");
}
