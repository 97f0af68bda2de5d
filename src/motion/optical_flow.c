#include "motion/optical_flow.h"

#include "gpu/program.h"
#include "motion/params.h"

typedef struct FlowLevel Level;

static void use(Gpu *gpu, const char *body, const char *defines, const Level *level) {
    gpu_use_pass(gpu, body, defines);
    gpu_set_texture(gpu, "pair", &level->pair);
}

static void fit_level(Gpu *gpu, Level *level, Size size) {
    Size patches = {(size.width - 1) / PATCH_STRIDE + 2, (size.height - 1) / PATCH_STRIDE + 2};
    texture_ensure(gpu, &level->pair, GL_RG32F, size);
    texture_ensure(gpu, &level->slopes, GL_RGBA32F, size);
    texture_ensure(gpu, &level->patches, GL_RGBA32F, patches);
    texture_ensure(gpu, &level->blended, GL_RG32F, size);
    texture_ensure(gpu, &level->flow, GL_RG32F, size);
}

// Returns the number of levels. The coarsest is one or two patches high.
static int build_pyramid(Gpu *gpu, Level *levels, const Texture *earlier, const Texture *later) {
    Size size = earlier->size;
    fit_level(gpu, levels, size);
    gpu_use_pass(gpu, "motion/join.glsl", NULL);
    gpu_set_texture(gpu, "earlier", earlier);
    gpu_set_texture(gpu, "later", later);
    gpu_run_pass(gpu, &levels->pair);
    int count = 1;
    for (; count < OPTICAL_FLOW_MOST_LEVELS && MIN(size.width, size.height) >= 2 * PATCH_SIDE;
         count++) {
        size = (Size){(size.width + 1) / 2, (size.height + 1) / 2};
        fit_level(gpu, &levels[count], size);
        use(gpu, "motion/halve.glsl", NULL, &levels[count - 1]);
        gpu_run_pass(gpu, &levels[count].pair);
    }
    return count;
}

static void solve_level(Gpu *gpu, const Level *level, const Level *coarser) {
    use(gpu, "motion/slopes.glsl", NULL, level);
    gpu_run_pass(gpu, &level->slopes);

    use(gpu, "motion/search.glsl", coarser ? NULL : "COARSEST", level);
    gpu_set_texture(gpu, "slopes", &level->slopes);
    if (coarser) gpu_set_texture(gpu, "coarser", &coarser->flow);
    gpu_run_pass(gpu, &level->patches);

    use(gpu, "motion/blend.glsl", NULL, level);
    gpu_set_texture(gpu, "patches", &level->patches);
    gpu_run_pass(gpu, &level->blended);

    use(gpu, "motion/smooth.glsl", NULL, level);
    gpu_set_texture(gpu, "flow", &level->blended);
    gpu_run_pass(gpu, &level->flow);
}

const Texture *optical_flow_find(Gpu *gpu, OpticalFlow *flow, const Texture *earlier,
                                 const Texture *later) {
    Level *levels = flow->levels;
    int count = build_pyramid(gpu, levels, earlier, later);
    for (int i = count - 1; i >= 0; i--)
        solve_level(gpu, &levels[i], i + 1 < count ? &levels[i + 1] : NULL);
    return &levels->flow;
}

void optical_flow_destroy(Gpu *gpu, OpticalFlow *flow) {
    for (Level *level = flow->levels; level < flow->levels + OPTICAL_FLOW_MOST_LEVELS; level++) {
        Texture *textures[] = {&level->pair, &level->slopes, &level->patches, &level->blended,
                               &level->flow};
        for (size_t i = 0; i < G_N_ELEMENTS(textures); i++) texture_destroy(gpu, textures[i]);
    }
}
