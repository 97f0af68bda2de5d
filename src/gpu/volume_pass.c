#include "gpu/volume_pass.h"

#include "lib/pass.h"

Texture volume_create(Gpu *gpu, GLenum format, Size3 size) {
    Texture volume = texture_create_3d(gpu, format, (Size){size.width, size.height}, size.depth);
    texture_clear(gpu, &volume);
    return volume;
}

void gpu_use_volume_pass(Gpu *gpu, const char *body, const char *defines) {
    ProgramParams program = {.parts = {.body = body, .defines = defines}};
    if (gpu->has_compute) {
        program.compute = "lib/volume_pass.comp";
    } else {
        program.vertex = "lib/volume_pass.vert";
        program.geometry = "lib/volume_pass.geom";
        program.fragment = "lib/volume_pass.frag";
    }
    gpu_use(gpu, &program);
}

void gpu_run_volume_pass(Gpu *gpu, const Texture *target) {
    if (gpu->has_compute) {
        gpu_set_image(0, target);
        gpu_dispatch(gpu, groups_for((size_t)target->size.width, VOLUME_PASS_WIDTH),
                     groups_for((size_t)target->size.height, VOLUME_PASS_HEIGHT),
                     groups_for((size_t)target->depth, VOLUME_PASS_DEPTH));
    } else {
        texture_target(gpu, target);
        gpu_draw(gpu, GL_TRIANGLES, 3, (size_t)target->depth);
    }
}

void gpu_rewrite_volume(Gpu *gpu, Texture *volume, Texture *spare) {
    gpu_run_volume_pass(gpu, spare);
    Texture written = *spare;
    *spare = *volume;
    *volume = written;
}
