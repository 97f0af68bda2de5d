// Few particles look like many, in any frame, and a change of count keeps the picture.
#include "support/rig.h"

// As many particles to a pixel as 1M and 100M have at 1080p are 62k and 6.2M here.
static const Size small = {480, 270};
static const Colour black = {0};

// The mean square of the differences between neighbours, which blur lowers and grain raises.
static double detail_of(const Image *image) {
    double sum = 0;
    int width = image->size.width, count = width * (image->size.height - 1);
    for (int i = 0; i < count; i++)
        sum += pow(image->pixels[i][1] - image->pixels[i + 1][1], 2) +
               pow(image->pixels[i][1] - image->pixels[i + width][1], 2);
    return sum / count;
}

static double error_of(Gpu *gpu, const Image *reference, const char *look, const char *more) {
    g_autofree char *settings = g_strjoin(" ", look, more, NULL);
    g_auto(Image) image = first_frame(gpu, reference->size, settings);
    return image_error(reference, &image, black);
}

TEST(threads_are_far_nearer_to_the_finished_picture_than_dots_and_near_it_as_they_grow) {
    static const char *const looks[] = {"life=3", "life=3 threads=1", "scene=swarm"};
    for (size_t i = 0; i < G_N_ELEMENTS(looks); i++) {
        g_autofree char *many = g_strconcat(looks[i], " particles=6M", NULL);
        g_auto(Image) reference = first_frame(*state, small, many);
        double dots = error_of(*state, &reference, looks[i],
                               "particles=100k renderer=splat marks=dots particle-size=1");
        double few = error_of(*state, &reference, looks[i], "particles=100k renderer=splat");
        double more = error_of(*state, &reference, looks[i], "particles=500k renderer=splat");
        print_message("%s: dots %.1f, threads %.1f and %.1f\n", looks[i], dots, few, more);
        assert_between(few, 0, 0.7 * dots);
        assert_between(more, 0, few);
    }
}

TEST(the_weave_smooths_along_a_thread_and_not_across_it) {
    // A steady lift draws upright threads from the line.
    g_auto(Image) image = first_frame(
        *state, (Size){640, 360},
        "particles=110k emitter=line speed=0 lift=0.3 spring=0 dust=0 drift=0 bloom=0 threads=0.6 intensity=0.3");
    double along = 0, across = 0;
    for (int i = 150 * 640; i < 250 * 640; i++) {
        along += abs(image.pixels[i][1] - image.pixels[i + 640][1]);
        across += abs(image.pixels[i][1] - image.pixels[i + 1][1]);
    }
    assert_between(across / along, 5, INFINITY);
    assert_between(detail_of(&image), 20, INFINITY);
}

// The share of the cells of a 6x6 grid that hold light.
static double filled_share(const Image *image) {
    enum { SIDE = 6 };
    double sums[SIDE * SIDE] = {0};
    int width = image->size.width, height = image->size.height, lit = 0;
    for (int i = 0; i < width * height; i++)
        sums[i / width * SIDE / height * SIDE + i % width * SIDE / width] +=
            image->pixels[i][0] + image->pixels[i][1] + image->pixels[i][2];
    for (int i = 0; i < SIDE * SIDE; i++) lit += sums[i] > 40. * width * height / (SIDE * SIDE);
    return (double)lit / (SIDE * SIDE);
}

TEST(the_flow_and_the_swarm_fill_a_frame_of_any_shape) {
    static const Size sizes[] = {{90, 160}, {120, 120}, {160, 90}, {224, 63}};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_auto(Image) flow = first_frame(*state, sizes[i], "particles=20k bloom=0");
        g_auto(Image) swarm = first_frame(*state, sizes[i], "particles=20k bloom=0 scene=swarm");
        assert_between(filled_share(&flow), 0.8, 1);
        assert_between(filled_share(&swarm), 0.55, 1);
    }
}

static Rig stirred(Gpu *gpu, const char *settings) {
    Rig rig = rig_open((EngineParams){.gpu = gpu}, settings);
    for (int step = 0; step < 12; step++) {
        rig_point(&rig, POINTER_REPEL, 0.3 + 0.03 * step, 0.5);
        rig_run(&rig, 1. / 30, 30);
    }
    return rig;
}

TEST(a_change_of_count_keeps_what_was_stirred) {
    static const char *const looks[] = {"", "scene=swarm", "emitter=ball", "backend=feedback"};
    static const char *const counts[] = {"particles=400k", "particles=70k"};
    Gpu *gpu = *state;
    for (size_t i = 0; i < G_N_ELEMENTS(looks); i++) {
        g_autofree char *settings = g_strconcat("particles=100k life=3 ", looks[i], NULL);
        g_auto(Rig) rig = stirred(gpu, settings);
        g_auto(Image) before = rig_draw(&rig, 0);
        for (size_t j = 0; j < G_N_ELEMENTS(counts); j++) {
            size_t block = gpu->largest_block;
            gpu->largest_block = (size_t)PARTICLE_BYTES << 17; // so that there are several chunks
            rig_set(&rig, counts[j]);
            gpu->largest_block = block;
            g_auto(Image) after = rig_draw(&rig, 0);
            assert_between(image_blurred_difference(&before, &after, 3), 0, 0.08);
        }
        rig_send(&rig, (Event){.kind = EVENT_RESET});
        g_auto(Image) calm = rig_draw(&rig, 0);
        assert_between(image_blurred_difference(&before, &calm, 3), 0.25, INFINITY);
    }
}

TEST(an_automatic_count_follows_an_output_s_pixels_and_a_window_s_share) {
    g_auto(Rig) output =
        rig_open((EngineParams){.gpu = *state, .size = {400, 200}}, "particles=auto scene=swarm");
    assert_int_equal(engine_frame_settings(output.engine)->particles, 16 * 400 * 200);
    g_auto(Rig) window =
        rig_open((EngineParams){.gpu = *state, .is_live = true}, "particles=Auto scene=swarm");
    rig_send(&window, (Event){.kind = EVENT_SHARE, .x = 1.5f});
    assert_int_equal(engine_frame_settings(window.engine)->particles, 1500000);
    assert_int_equal(engine_settings(window.engine)->particles, AUTO_COUNT);
}

TEST(the_subject_moves_out_from_under_what_covers_it) {
    g_auto(Rig) rig = rig_open((EngineParams){.gpu = *state}, "particles=20k bloom=0 marks=dots");
    g_auto(Image) whole = rig_draw(&rig, 0),
                  moved = rig_frame(&rig, (FrameParams){.covered = 0.25f});
    double difference = 0;
    for (int y = 0; y < 180; y++)
        for (int x = 0; x < 280; x++)
            difference += abs(whole.pixels[y * 320 + x][1] - moved.pixels[y * 320 + x + 40][1]);
    assert_between(difference / (180 * 280), 0, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            threads_are_far_nearer_to_the_finished_picture_than_dots_and_near_it_as_they_grow),
        cmocka_unit_test(the_weave_smooths_along_a_thread_and_not_across_it),
        cmocka_unit_test(the_flow_and_the_swarm_fill_a_frame_of_any_shape),
        cmocka_unit_test(a_change_of_count_keeps_what_was_stirred),
        cmocka_unit_test(an_automatic_count_follows_an_output_s_pixels_and_a_window_s_share),
        cmocka_unit_test(the_subject_moves_out_from_under_what_covers_it),
    };
    return cmocka_run_group_tests(tests, gpu_setup, gpu_teardown);
}
