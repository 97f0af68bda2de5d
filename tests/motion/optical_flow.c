// optical_flow A.png B.png OUT.flo: writes the flow from A to B, in Middlebury's format. With
// --time in place of OUT.flo, it prints how long finding it takes.
#include "motion/pairs.h"
#include "support/test.h"

#include <stdio.h>

static void print_time(Gpu *gpu, const Texture pair[2]) {
    OpticalFlow flow = {0};
    optical_flow_find(gpu, &flow, &pair[0], &pair[1]);
    glFinish();
    g_autoptr(GTimer) timer = g_timer_new();
    int runs = 0;
    for (; g_timer_elapsed(timer, NULL) < 1; runs++) {
        optical_flow_find(gpu, &flow, &pair[0], &pair[1]);
        glFinish();
    }
    printf("%.3f ms at %dx%d on %s\n", g_timer_elapsed(timer, NULL) * 1000 / runs, pair->size.width,
           pair->size.height, gpu->name);
    optical_flow_destroy(gpu, &flow);
}

static bool run(Gpu *gpu, char **paths, Texture pair[2], GError **error) {
    if (!grey_load(gpu, paths[0], &pair[0], error) || !grey_load(gpu, paths[1], &pair[1], error))
        return false;
    if (!size_equal(pair[0].size, pair[1].size))
        return error_fail(error, "%s and %s differ in size", paths[0], paths[1]);
    if (g_str_equal(paths[2], "--time")) {
        print_time(gpu, pair);
        return gpu_check(gpu, error);
    }
    FlowField field = flow_between(gpu, &pair[0], &pair[1]);
    bool is_saved = gpu_check(gpu, error) && flow_save(&field, paths[2], error);
    g_free(field.shifts);
    return is_saved;
}

int main(int argc, char **argv) {
    if (argc != 4) {
        g_printerr("usage: optical_flow A.png B.png OUT.flo|--time\n");
        return ERROR_USAGE;
    }
    void *gpu = NULL;
    gpu_setup(&gpu);
    Texture pair[2] = {0};
    g_autoptr(GError) error = NULL;
    if (!run(gpu, argv + 1, pair, &error)) g_printerr("optical_flow: %s\n", error->message);
    for (int i = 0; i < 2; i++) texture_destroy(gpu, &pair[i]);
    return gpu_teardown(&gpu) || error;
}
