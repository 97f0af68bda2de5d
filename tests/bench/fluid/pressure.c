// bench_pressure [CELLS [MOST_SWEEPS]]: the multigrid cycle beside plain Jacobi sweeps, both from
// zero, on the divergence of a stirred 16:9 tank. Residuals are RMS, as shares of the source.
#include "fluid/tank.h"
#include "gpu/program.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>

enum { USUAL_SWEEPS = 20 };

typedef struct {
    Gpu *gpu;
    Fluid fluid;
    float *source; // a cell to a float, like Jacobi's textures
    Texture jacobi_source, jacobi[2];
} Bench;

static float *read_blocks(Gpu *gpu, const Texture *blocks) {
    g_autofree float *packed = g_malloc(blocks->bytes);
    texture_read(gpu, blocks, GL_FLOAT, packed);
    float *cells = g_malloc0(blocks->bytes);
    int width = blocks->size.width;
    for (int y = 0; y < 2 * blocks->size.height; y++)
        for (int x = 0; x < 2 * width; x++)
            cells[y * 2 * width + x] = packed[(y / 2 * width + x / 2) * 4 + y % 2 * 2 + x % 2];
    return cells;
}

static double residual(const Bench *bench, const float *pressure) {
    int width = bench->fluid.cells.width, height = bench->fluid.cells.height;
    double left = 0, whole = 0;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            const float *cell = &pressure[y * width + x];
            double around = (double)cell[x > 0 ? -1 : 0] + cell[x < width - 1 ? 1 : 0] +
                            cell[y > 0 ? -width : 0] + cell[y < height - 1 ? width : 0];
            double source = bench->source[y * width + x];
            left += pow(source - 4. * *cell + around, 2);
            whole += source * source;
        }
    }
    return sqrt(left / whole);
}

// The linker sends embedded_file here, so that the baseline runs as any other image pass does
// without being part of the program.
const char *real_file(const char *path, size_t *size) __asm__("__real_embedded_file");
const char *bench_file(const char *path, size_t *size) __asm__("__wrap_embedded_file");
const char *bench_file(const char *path, size_t *size) {
    static const char jacobi[] = {JACOBI_BYTES 0};
    return g_str_equal(path, "shaders/jacobi.glsl") ? jacobi : real_file(path, size);
}

static void sweep(const Bench *bench, int sweeps) {
    Gpu *gpu = bench->gpu;
    gpu_use_pass(gpu, "jacobi.glsl", NULL);
    gpu_set_texture(gpu, "source", &bench->jacobi_source);
    for (int i = 0; i < sweeps; i++) {
        gpu_set_texture(gpu, "pressure", &bench->jacobi[i % 2]);
        gpu_run_pass(gpu, &bench->jacobi[1 - i % 2]);
    }
}

static double jacobi_residual(const Bench *bench) {
    g_autofree float *pressure = g_malloc(bench->jacobi[0].bytes);
    texture_read(bench->gpu, &bench->jacobi[0], GL_FLOAT, pressure);
    return residual(bench, pressure);
}

static void run_jacobi(const Bench *bench) {
    sweep(bench, USUAL_SWEEPS);
}

static void run_cycle(const Bench *bench) {
    pressure_solve(bench->gpu, &bench->fluid.pressure);
}

// The best of several batches, each finished on the GPU.
static double milliseconds(const Bench *bench, void (*run)(const Bench *)) {
    int repeats = bench->gpu->tuning->is_the_cpu ? 2 : 100;
    double best = INFINITY;
    for (int batch = 0; batch < 8; batch++) {
        glFinish();
        gint64 start = g_get_monotonic_time();
        for (int i = 0; i < repeats; i++) run(bench);
        glFinish();
        best = fmin(best, (double)(g_get_monotonic_time() - start) / 1000 / repeats);
    }
    return best;
}

static void compare(const Bench *bench, int most_sweeps) {
    double cycle_ms = milliseconds(bench, run_cycle), jacobi_ms = milliseconds(bench, run_jacobi);
    g_autofree float *pressure = read_blocks(bench->gpu, &bench->fluid.pressure.levels[0].pressure);
    double goal = residual(bench, pressure);
    printf("%s, %dx%d cells\n", bench->gpu->name, bench->fluid.cells.width,
           bench->fluid.cells.height);
    printf("%-22s %10.3f ms  residual %.5f\n", "one multigrid cycle", cycle_ms, goal);

    texture_clear(bench->gpu, &bench->jacobi[0]);
    double left = 1;
    for (int done = 0, more = USUAL_SWEEPS; left > goal && done < most_sweeps; more = done) {
        sweep(bench, more);
        done += more;
        left = jacobi_residual(bench);
        printf("%8d Jacobi sweeps %10.3f ms  residual %.5f\n", done,
               jacobi_ms * done / USUAL_SWEEPS, left);
    }
}

int main(int argc, char **argv) {
    void *gpu = NULL;
    gpu_setup(&gpu);
    Bench bench = {.gpu = gpu};
    fluid_resize(gpu, &bench.fluid, argc > 1 ? (int)strtol(argv[1], NULL, 10) : 512, (Size){16, 9});
    tank_stir(gpu, &bench.fluid, 60);
    bench.source = read_blocks(gpu, &bench.fluid.pressure.levels[0].source);
    Texture *textures[] = {&bench.jacobi_source, &bench.jacobi[0], &bench.jacobi[1]};
    for (size_t i = 0; i < G_N_ELEMENTS(textures); i++) {
        *textures[i] = texture_create(gpu, GL_R32F, bench.fluid.cells);
        texture_write(gpu, textures[i], GL_FLOAT, bench.source);
    }

    compare(&bench, argc > 2                        ? (int)strtol(argv[2], NULL, 10)
                    : bench.gpu->tuning->is_the_cpu ? 600
                                                    : 100000);

    for (size_t i = 0; i < G_N_ELEMENTS(textures); i++) texture_destroy(gpu, textures[i]);
    g_free(bench.source);
    fluid_destroy(gpu, &bench.fluid);
    return gpu_teardown(&gpu);
}
