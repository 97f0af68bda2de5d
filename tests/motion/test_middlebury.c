// The optical flow against the true flow of three pairs from the Middlebury benchmark.
#include "motion/pairs.h"
#include "support/test.h"

static double endpoint_error(Gpu *gpu, const char *name) {
    g_autofree char *first = g_build_filename(RECORDINGS, name, "frame10.png", NULL);
    g_autofree char *second = g_build_filename(RECORDINGS, name, "frame11.png", NULL);
    g_autofree char *answer = g_build_filename(RECORDINGS, name, "flow10.flo", NULL);
    Texture earlier = {0}, later = {0};
    FlowField truth = {0};
    assert_true(grey_load(gpu, first, &earlier, NULL) && grey_load(gpu, second, &later, NULL));
    assert_true(flow_load(answer, &truth, NULL));
    FlowField found = flow_between(gpu, &earlier, &later);
    double sum = 0, known = 0;
    for (int i = 0; i < truth.size.width * truth.size.height; i++) {
        if (fabsf(truth.shifts[i][0]) > 1e9f) continue;
        sum += hypotf(found.shifts[i][0] - truth.shifts[i][0],
                      found.shifts[i][1] - truth.shifts[i][1]);
        known++;
    }
    g_free(found.shifts);
    g_free(truth.shifts);
    texture_destroy(gpu, &earlier);
    texture_destroy(gpu, &later);
    print_message("%s: %.3f pixels\n", name, sum / known);
    return sum / known;
}

// The bounds are the errors of OpenCV's DIS at its medium preset.
static void it_is_as_exact_as_dense_inverse_search(void **state) {
    double whale = endpoint_error(*state, "RubberWhale"), grove = endpoint_error(*state, "Grove2"),
           urban = endpoint_error(*state, "Urban2");
    assert_between(whale, 0, 0.23);
    assert_between(grove, 0, 0.32);
    assert_between(urban, 0, 0.65);
}

int main(void) {
    if (!*RECORDINGS) return 77;
    const struct CMUnitTest tests[] = {cmocka_unit_test(it_is_as_exact_as_dense_inverse_search)};
    return cmocka_run_group_tests(tests, gpu_setup, gpu_teardown);
}
