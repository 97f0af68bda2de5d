#include "air/pressure.h"

#include "air/params.h"

#include <math.h>

// The sweeps damp the Laplacian's eigenvalues in this range; the coarse level has the lower ones.
enum { SWEEPS = 8 };
static const double lowest_swept = 1.4, highest_swept = 12;

AirPressure air_pressure_create(Gpu *gpu, Size3 cells) {
    Size3 fine = {cells.width / 2, cells.height / 2, cells.depth};
    Size3 coarse = {fine.width / 2, fine.height / 2, fine.depth / 2};
    return (AirPressure){
        .source = volume_create(gpu, GL_RGBA32F, fine),
        .solution = volume_create(gpu, GL_RGBA32F, fine),
        .spare = volume_create(gpu, GL_RGBA32F, fine),
        .coarse = volume_create(gpu, GL_RGBA32F, coarse),
        .coarse_spare = volume_create(gpu, GL_RGBA32F, coarse),
    };
}

void air_pressure_destroy(Gpu *gpu, AirPressure *pressure) {
    Texture *textures[] = {&pressure->source, &pressure->solution, &pressure->spare,
                           &pressure->coarse, &pressure->coarse_spare};
    for (size_t i = 0; i < G_N_ELEMENTS(textures); i++) texture_destroy(gpu, textures[i]);
}

static void use_on(Gpu *gpu, const char *body, const char *defines, const Texture *field) {
    gpu_use_volume_pass(gpu, body, defines);
    gpu_set_texture(gpu, "field", field);
}

// One over a root of Chebyshev's polynomial, which is the smallest of all over the swept range.
static float sweep_weight(int sweep) {
    double place = (1 + cos(G_PI * (sweep + 0.5) / SWEEPS)) / 2;
    return (float)(1 / (lowest_swept + place * (highest_swept - lowest_swept)));
}

void air_pressure_solve(Gpu *gpu, AirPressure *pressure) {
    static const char *const transforms[] = {"AXIS=0",         "AXIS=1",         "AXIS=2",
                                             "AXIS=2 INVERSE", "AXIS=1 INVERSE", "AXIS=0 INVERSE"};
    use_on(gpu, "air/restrict.glsl", NULL, &pressure->source);
    gpu_run_volume_pass(gpu, &pressure->coarse);
    for (size_t i = 0; i < G_N_ELEMENTS(transforms); i++) {
        use_on(gpu, "air/transform.glsl", transforms[i], &pressure->coarse);
        gpu_rewrite_volume(gpu, &pressure->coarse, &pressure->coarse_spare);
    }
    use_on(gpu, "air/prolong.glsl", NULL, &pressure->coarse);
    gpu_run_volume_pass(gpu, &pressure->solution);

    for (int i = 0; i < SWEEPS; i++) {
        use_on(gpu, "air/sweep.glsl", NULL, &pressure->solution);
        gpu_set_texture(gpu, "source", &pressure->source);
        gpu_set_block(gpu, SweepParams, &(SweepParams){sweep_weight(i)});
        gpu_rewrite_volume(gpu, &pressure->solution, &pressure->spare);
    }
}
