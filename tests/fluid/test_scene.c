#include "support/rig.h"

#include <glib/gstdio.h>

static const Size SMALL = {160, 90};

static Rig open_fluid(Gpu *gpu, const char *settings) {
    g_autofree char *all = g_strconcat("scene=fluid particles=4k fluid-grid=48 ", settings, NULL);
    return rig_open((EngineParams){.gpu = gpu, .size = SMALL}, g_strstrip(all));
}

static Rig open_cleared(Gpu *gpu, const char *settings) {
    Rig rig = open_fluid(gpu, settings);
    rig_send(&rig, (Event){.kind = EVENT_CLEAR});
    return rig;
}

static const uint8_t *pixel_at(const Image *image, double x, double y) {
    return image
        ->pixels[(int)(y * image->size.height) * image->size.width + (int)(x * image->size.width)];
}

static double mean_now(Rig *rig) {
    g_auto(Image) image = rig_draw(rig, 0);
    return image_mean(&image);
}

// From left to right in a fifth of a second, with `events` pointer events in each frame.
static void drag(Rig *rig, PointerState pressed, int rate, int events) {
    int frames = rate / 5;
    rig_point(rig, pressed, .2, .4);
    for (int i = 1; i <= frames * events; i++) {
        rig_point(rig, pressed, .2 + .5 * i / frames / events, .4);
        if (i % events == 0) rig_run(rig, 1. / rate, rate);
    }
    rig_point(rig, POINTER_OFF, 0, 0);
}

static Image dragged(Gpu *gpu, int rate, int events) {
    g_auto(Rig) rig = open_cleared(gpu, "fluid-view=dye");
    drag(&rig, POINTER_ATTRACT, rate, events);
    rig_run(&rig, .5, rate);
    return rig_draw(&rig, 0);
}

TEST(it_opens_formed_in_every_view_and_on_both_back_ends) {
    static const char *const settings[] = {"", "fluid-view=dye rainbow=on", "fluid-view=particles",
                                           "backend=feedback"};
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        g_auto(Rig) rig = open_fluid(*state, settings[i]);
        g_auto(Image) first = rig_draw(&rig, 0);
        rig_run(&rig, .25, 60);
        g_auto(Image) later = rig_draw(&rig, 0);
        assert_between(image_mean(&first), 2, 120);
        assert_between(image_blurred_difference(&first, &later, 1), .1, 2);
    }
}

TEST(a_drag_is_the_same_at_any_frame_and_event_rate) {
    g_auto(Image) usual = dragged(*state, 60, 1);
    assert_between(image_mean(&usual), 3, 100);
    static const int rates[][2] = {{30, 1}, {240, 1}, {60, 17}, {150, 3}};
    for (size_t i = 0; i < G_N_ELEMENTS(rates); i++) {
        g_auto(Image) other = dragged(*state, rates[i][0], rates[i][1]);
        assert_between(image_blurred_difference(&usual, &other, 1), 0, .01);
    }
}

TEST(frames_between_steps_move_evenly) {
    g_auto(Rig) rig = open_fluid(*state, "fluid-view=dye gloss=0");
    rig_run(&rig, .1, 60);
    Image last = rig_draw(&rig, 0);
    double least = INFINITY, most = 0;
    for (int i = 0; i < 8; i++) {
        Image next = rig_draw(&rig, 1. / 120);
        double change = image_blurred_difference(&last, &next, 3);
        least = fmin(least, change);
        most = fmax(most, change);
        image_destroy(&last);
        last = next;
    }
    image_destroy(&last);
    assert_between(most / least, 1, 1.6);
}

TEST(several_fingers_leave_unbroken_lines_in_one_frame) {
    g_auto(Rig) rig = open_cleared(*state, "dye-colour=#00ff00 bloom=0");
    for (int end = 0; end < 2; end++)
        for (int finger = 1; finger <= 3; finger++)
            rig_send(&rig, (Event){.kind = EVENT_POINTER,
                                   .pointer = finger,
                                   .state = POINTER_ATTRACT,
                                   .x = end ? .9F : .1F,
                                   .y = .3F * (float)finger - .2F});
    g_auto(Image) image = rig_draw(&rig, 1. / 60);
    for (int finger = 1; finger <= 3; finger++) {
        for (int x = 10; x <= 90; x++) {
            const uint8_t *on = pixel_at(&image, x / 100., .3 * finger - .2);
            assert_between(on[1], fmax(120, 1.3 * on[0]), 255);
            assert_int_equal(pixel_at(&image, x / 100., .3 * finger - .05)[1], 0);
        }
    }
}

TEST(a_right_drag_stirs_without_dye) {
    g_auto(Rig) rig = open_cleared(*state, "");
    drag(&rig, POINTER_REPEL, 60, 1);
    assert_near(mean_now(&rig), 0, 0);
    g_autofree ParticleRecord *particles = rig_particles(&rig);
    double rightward = 0;
    for (int i = 0; i < 4000; i++) rightward = fmax(rightward, particles[i].velocity[0]);
    assert_between(rightward, .2, 4);
}

TEST(particles_move_with_the_flow) {
    g_auto(Rig) rig = open_fluid(*state, "particles=128k fluid-grid=64 fluid-view=particles");
    g_autofree ParticleRecord *before = rig_particles(&rig);
    rig_run(&rig, 1. / 60, 60);
    g_autofree ParticleRecord *after = rig_particles(&rig);
    double travel = 0, error = 0;
    for (int i = 64000; i < 128000; i++) { // the first threads are the next to be born again
        for (int axis = 0; axis < 2; axis++) {
            double moved = after[i].position[axis] - before[i].position[axis];
            travel += fabs(moved);
            error += fabs(moved - before[i].velocity[axis] / 60);
        }
    }
    assert_between(travel / 64000, .002, .03);
    assert_between(error / travel, 0, .06);
}

TEST(it_swirls_on_after_release_and_fades_to_true_black) {
    g_auto(Rig) rig = open_cleared(*state, "");
    drag(&rig, POINTER_ATTRACT, 60, 1);
    rig_run(&rig, 2, 30);
    g_auto(Image) before = rig_draw(&rig, 0);
    g_auto(Image) after = rig_draw(&rig, .25);
    assert_between(image_mean(&after), 3, 100);
    assert_between(image_blurred_difference(&before, &after, 1), .15, 2);
    rig_set(&rig, "fading=4");
    rig_run(&rig, 2.5, 30);
    assert_near(mean_now(&rig), 0, 0);
}

TEST(a_pause_holds_the_picture_and_ignores_drags) {
    g_auto(Rig) rig = open_fluid(*state, "");
    g_auto(Rig) untouched = open_fluid(*state, "");
    rig_run(&untouched, .04, 100);
    rig_run(&rig, .04, 100);
    g_auto(Image) before = rig_draw(&rig, 0);
    rig_point(&rig, POINTER_ATTRACT, .1, .1);
    rig_point(&rig, POINTER_ATTRACT, .9, .9);
    rig_point(&rig, POINTER_OFF, 0, 0);
    g_auto(Image) paused = rig_draw(&rig, 0);
    assert_int_equal(image_largest_difference(&before, &paused), 0);
    g_auto(Image) resumed = rig_draw(&rig, .05);
    g_auto(Image) expected = rig_draw(&untouched, .05);
    assert_int_equal(image_largest_difference(&resumed, &expected), 0);
}

TEST(after_a_clear_a_drag_starts_afresh) {
    g_auto(Image) fresh = dragged(*state, 60, 1);
    g_auto(Rig) rig = open_fluid(*state, "fluid-view=dye");
    drag(&rig, POINTER_ATTRACT, 100, 1);
    rig_run(&rig, .01, 100);
    rig_send(&rig, (Event){.kind = EVENT_CLEAR});
    assert_near(mean_now(&rig), 0, 0);
    drag(&rig, POINTER_ATTRACT, 60, 1);
    rig_run(&rig, .5, 60);
    g_auto(Image) again = rig_draw(&rig, 0);
    assert_int_equal(image_largest_difference(&fresh, &again), 0);
}

TEST(a_paused_picture_survives_resizing) {
    g_auto(Rig) rig = open_cleared(*state, "fluid-view=dye");
    drag(&rig, POINTER_ATTRACT, 60, 1);
    g_auto(Image) before = rig_draw(&rig, 0);
    g_auto(Image) tall = rig_frame(&rig, (FrameParams){.size = {181, 333}});
    g_auto(Image) after = rig_draw(&rig, 0);
    assert_near(image_mean(&tall) / image_mean(&before), 1, .2);
    assert_between(image_blurred_difference(&before, &after, 2), 0, .1);
}

TEST(a_window_steps_much_as_an_output_does) {
    g_auto(Image) output = dragged(*state, 30, 1);
    g_auto(Rig) rig = rig_open((EngineParams){.gpu = *state, .size = SMALL, .is_live = true},
                               "scene=fluid particles=1 fluid-grid=48 fluid-view=dye");
    rig_send(&rig, (Event){.kind = EVENT_CLEAR});
    for (int frame = 0; frame <= 21; frame++) {
        rig_point(&rig, frame <= 6 ? POINTER_ATTRACT : POINTER_OFF, .2 + .5 * frame / 6, .4);
        g_auto(Image) image = rig_draw(&rig, frame ? 1. / 30 : 0);
        if (frame == 21) assert_between(image_blurred_difference(&output, &image, 6), 0, .35);
    }
}

TEST(every_setting_at_its_extremes_leaves_a_picture) {
    static const char *const extremes[] = {
        "brush-size=0.25 brush-force=4 brush-dye=2 vorticity=1 calming=0 fading=0 gloss=3",
        "brush-size=0.005 brush-force=0 brush-dye=0 vorticity=0 viscosity=20 calming=4 particles=1",
        "fluid-grid=1 palette=#f00 particles=129"};
    for (size_t i = 0; i < G_N_ELEMENTS(extremes); i++) {
        g_auto(Rig) rig = open_fluid(*state, extremes[i]);
        drag(&rig, POINTER_ATTRACT, 30, 1);
        g_auto(Image) strip = rig_frame(&rig, (FrameParams){.seconds = .02, .size = {900, 40}});
        assert_between(image_mean(&strip), 5, 250);
        rig_run(&rig, .2, 30);
        assert_between(mean_now(&rig), 5, 250);
    }
}

// Red above blue.
static char *write_flag(void) {
    static const char flag[] = "<svg xmlns='http://www.w3.org/2000/svg' width='8' height='8'>"
                               "<rect width='8' height='4' fill='#c03020'/>"
                               "<rect y='4' width='8' height='4' fill='#204090'/></svg>";
    char *path = NULL;
    g_close(g_file_open_tmp("flag-XXXXXX.svg", &path, NULL), NULL);
    assert_true(g_file_set_contents(path, flag, -1, NULL));
    return path;
}

TEST(a_dropped_picture_waits_in_its_own_colours_until_it_is_stirred) {
    g_autofree char *path = write_flag();
    g_auto(Rig) rig = open_fluid(*state, "bloom=0 fading=2");
    rig_send(&rig, (Event){.kind = EVENT_FILE, .text = path});
    rig_run(&rig, 1, 30);
    g_unlink(path);
    g_auto(Image) poured = rig_draw(&rig, 0);
    static const uint8_t colours[2][3] = {{0xc0, 0x30, 0x20}, {0x20, 0x40, 0x90}};
    for (int half = 0; half < 2; half++)
        for (int c = 0; c < 3; c++)
            assert_near(pixel_at(&poured, .5, .25 + .5 * half)[c], colours[half][c], 10);
    assert_int_equal(pixel_at(&poured, .15, .25)[0], 0);

    drag(&rig, POINTER_REPEL, 60, 1);
    g_auto(Image) stirred = rig_draw(&rig, .3);
    assert_between(image_blurred_difference(&poured, &stirred, 1), .2, 2);
    rig_send(&rig, (Event){.kind = EVENT_RESET});
    g_auto(Image) again = rig_draw(&rig, 0);
    assert_int_equal(image_largest_difference(&poured, &again), 0);
}

TEST(a_bad_file_is_reported_and_the_fluid_carries_on) {
    g_auto(Rig) rig = open_fluid(*state, "");
    g_auto(Image) before = rig_draw(&rig, 0);
    rig_send(&rig, (Event){.kind = EVENT_FILE, .text = SOURCE_DIR "/LICENSE"});
    g_auto(Image) after = rig_draw(&rig, 0);
    g_autoptr(GError) problem = engine_take_problem(rig.engine);
    assert_non_null(problem);
    assert_contains(problem->message, "LICENSE");
    assert_int_equal(image_largest_difference(&before, &after), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_opens_formed_in_every_view_and_on_both_back_ends),
        cmocka_unit_test(a_drag_is_the_same_at_any_frame_and_event_rate),
        cmocka_unit_test(frames_between_steps_move_evenly),
        cmocka_unit_test(several_fingers_leave_unbroken_lines_in_one_frame),
        cmocka_unit_test(a_right_drag_stirs_without_dye),
        cmocka_unit_test(particles_move_with_the_flow),
        cmocka_unit_test(it_swirls_on_after_release_and_fades_to_true_black),
        cmocka_unit_test(a_pause_holds_the_picture_and_ignores_drags),
        cmocka_unit_test(after_a_clear_a_drag_starts_afresh),
        cmocka_unit_test(a_paused_picture_survives_resizing),
        cmocka_unit_test(a_window_steps_much_as_an_output_does),
        cmocka_unit_test(every_setting_at_its_extremes_leaves_a_picture),
        cmocka_unit_test(a_dropped_picture_waits_in_its_own_colours_until_it_is_stirred),
        cmocka_unit_test(a_bad_file_is_reported_and_the_fluid_carries_on),
    };
    return cmocka_run_group_tests(tests, gpu_setup, gpu_teardown);
}
