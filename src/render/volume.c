#include "render/volume.h"

#include "lib/pass.h"

#include <cglm/cglm.h>

// More particles than this add nothing that the cells could show.
enum { MOST_MEASURED = 1 << 21 };

void volume_destroy(Volume *volume, Gpu *gpu) {
    buffer_destroy(gpu, &volume->cells);
    texture_destroy(gpu, &volume->depths);
}

static void resize(Volume *volume, Gpu *gpu, Size size, int slices) {
    if (size_equal(volume->depths.size, size) && volume->depths.depth == slices) return;
    volume_destroy(volume, gpu);
    volume->depths = texture_create_3d(gpu, GL_R16F, size, slices);
    volume->cells =
        buffer_create(gpu, (size_t)(size.width * size.height * slices) * sizeof(uint32_t), NULL);
    gpu_clear_storage(gpu, &volume->cells);
}

const Texture *volume_measure(Volume *volume, const Marks *marks, bool from_eye) {
    const ParticleJob *job = marks->job;
    Gpu *gpu = job->gpu;
    size_t stride = particles_stride(job->particles, MOST_MEASURED);
    float measured = (float)groups_for(job->particles->count, stride);

    // The cells follow the count, so that each column holds enough particles to be steady.
    float side = glm_clamp(sqrtf(measured) / 6, 32, 256),
          wide = from_eye ? sqrtf(size_aspect(marks->band.frame)) : 1;
    Size size = {(int)glm_clamp(side * wide, 8, 1024), (int)glm_clamp(side / wide, 8, 1024)};
    resize(volume, gpu, size, (int)(side * (from_eye ? 0.3f : 0.45f)) / 4 * 4);

    float column_area = from_eye ? marks->view_area : glm_pow2(2 * LIGHT_REACH);
    column_area /= (float)(size.width * size.height);
    VolumeParams params = {
        .cells = {(float)size.width, (float)size.height, (float)volume->depths.depth},
        .absorption =
            3 * marks->area / fmaxf(measured, BRIGHTEST_COUNT) / column_area / VOLUME_LEVELS,
    };
    gpu_set_storage(1, &volume->cells);
    if (particles_use(job, (ProgramParams){.compute = "render/volume_fill.comp",
                                           .parts.defines = from_eye ? "FROM_EYE" : NULL})) {
        gpu_set_block(gpu, MarkParams, &marks->params);
        gpu_set_block(gpu, VolumeParams, &params);
        particles_dispatch(job, VOLUME_GROUP_SIZE, stride);
    }
    gpu_use(gpu, &(ProgramParams){.compute = "render/volume_sum.comp"});
    gpu_set_block(gpu, VolumeParams, &params);
    gpu_set_image(0, &volume->depths);
    gpu_dispatch(gpu, groups_for((size_t)size.width, PASS_GROUP_WIDTH),
                 groups_for((size_t)size.height, PASS_GROUP_HEIGHT), 1);
    gpu_end_stage(gpu, "shadow");
    return &volume->depths;
}
