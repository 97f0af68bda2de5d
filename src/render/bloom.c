#include "render/bloom.h"

#include "render/params.h"

#include <math.h>

// Texels in the finest level: 320x180 at 16:9. Each next level is a quarter as wide.
static const float finest_texels = 57600;

void bloom_destroy(Bloom *bloom, Gpu *gpu) {
    for (int level = 0; level < BLOOM_LEVELS; level++) texture_destroy(gpu, &bloom->down[level]);
    for (int level = 0; level < BLOOM_LEVELS - 1; level++) texture_destroy(gpu, &bloom->up[level]);
}

static Size level_size(Size frame, int level) {
    float scale =
        sqrtf(finest_texels / ((float)frame.width * (float)frame.height)) / powf(4, (float)level);
    return (Size){(int)CLAMP(roundf((float)frame.width * scale), 1, 4096),
                  (int)CLAMP(roundf((float)frame.height * scale), 1, 4096)};
}

static void run(Gpu *gpu, Texture *target, Size size, float own_share) {
    texture_ensure(gpu, target, gpu->tuning->filtered_format, size);
    BloomParams params = {{(float)size.width, (float)size.height}, own_share};
    gpu_set_block(gpu, BloomParams, &params);
    gpu_run_pass(gpu, target);
}

const Texture *bloom_spread(Bloom *bloom, Gpu *gpu, const Film *film, const Texture *backdrop) {
    Size frame = film->band.frame;
    // A quarter of a large film, above all of a woven one, gives the same blur.
    bool skips = (gpu->tuning->fetches_slowly || film->source == FILM_BLOCKS) &&
                 frame.width >= 4 * level_size(frame, 0).width;
    film_use_pass(film, gpu, "render/bloom_gather.glsl", skips ? "STRIDE=2" : "STRIDE=1", backdrop);
    run(gpu, &bloom->down[0], level_size(frame, 0), 0);

    gpu_use_pass(gpu, "render/bloom_blur.glsl", NULL);
    for (int level = 1; level < BLOOM_LEVELS; level++) {
        gpu_set_texture(gpu, "neighbour", &bloom->down[level - 1]);
        run(gpu, &bloom->down[level], level_size(frame, level), 0);
    }

    gpu_use_pass(gpu, "render/bloom_blur.glsl", "RISES");
    const Texture *coarser = &bloom->down[BLOOM_LEVELS - 1];
    for (int level = BLOOM_LEVELS - 2; level >= 0; level--) {
        gpu_set_texture(gpu, "neighbour", coarser);
        gpu_set_texture(gpu, "own", &bloom->down[level]);
        run(gpu, &bloom->up[level], level_size(frame, level), 0.9f / (float)(BLOOM_LEVELS - level));
        coarser = &bloom->up[level];
    }
    gpu_end_stage(gpu, "bloom");
    return coarser;
}
