// bench_air [WIDTHxHEIGHTxDEPTH...]: times one step of stirred air, by default at 256x128x128.
#include "air/wind_tunnel.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>

enum { BATCHES = 5, STEPS = 20 };

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// Milliseconds a step.
static double time_batch(Gpu *gpu, AirSolver *solver) {
    glFinish();
    gint64 start = g_get_monotonic_time();
    for (int i = 0; i < STEPS; i++) {
        float angle = (float)i / STEPS * 2 * (float)G_PI, x = cosf(angle), y = sinf(angle);
        AirStep step = {.seconds = 1 / 60.f, .drag = 0.2f, .margin = 0.2f};
        step.in_world = (AirPushes){1, {{{x, y, 0}, {x, y, 0}, 0.4f, {-y, x, 0}, 0.2f}}};
        air_solver_step(gpu, solver, &step);
    }
    glFinish();
    return (double)(g_get_monotonic_time() - start) / 1000 / STEPS;
}

static void time_grid(Gpu *gpu, Size3 cells) {
    AirSolver solver = air_solver_create(gpu, cells, 3 / (float)cells.height);
    time_batch(gpu, &solver); // compiles the shaders
    double times[BATCHES];
    for (int i = 0; i < BATCHES; i++) times[i] = time_batch(gpu, &solver);
    qsort(times, BATCHES, sizeof *times, compare);
    printf("%dx%dx%d: %.3f ms a step (%.3f to %.3f), %zu MB, on %s\n", cells.width, cells.height,
           cells.depth, times[BATCHES / 2], times[0], times[BATCHES - 1], gpu->bytes / 1000000,
           gpu->name);

    GpuProfile profile = {.mark = g_get_monotonic_time()};
    gpu->profile = &profile;
    time_batch(gpu, &solver);
    gpu->profile = NULL;
    for (int i = 0; i < profile.count; i++)
        printf("  %s: %.3f ms\n", profile.stages[i].name, profile.stages[i].seconds * 1000 / STEPS);
    air_solver_destroy(gpu, &solver);
}

static bool parse_grid(const char *text, Size3 *cells) {
    g_auto(GStrv) words = g_strsplit(text, "x", -1);
    guint64 sides[3];
    if (g_strv_length(words) != 3) return false;
    for (int i = 0; i < 3; i++)
        if (!g_ascii_string_to_unsigned(words[i], 10, 8, 512, &sides[i], NULL) || sides[i] % 4)
            return false;
    *cells = (Size3){(int)sides[0], (int)sides[1], (int)sides[2]};
    return true;
}

int main(int argc, char **argv) {
    void *gpu = NULL;
    gpu_setup(&gpu);
    for (int i = 1; i < MAX(argc, 2); i++) {
        Size3 cells = {256, 128, 128};
        if (i < argc && !parse_grid(argv[i], &cells)) {
            g_printerr("usage: bench_air [WIDTHxHEIGHTxDEPTH...], multiples of 4 from 8 to 512\n");
            return ERROR_USAGE;
        }
        time_grid(gpu, cells);
    }
    return gpu_teardown(&gpu);
}
