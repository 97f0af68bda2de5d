// What the shapes scene shows, and how its particles move.
#include "shapes/playing.h"

enum { COUNT = 5000 };
static const Size frame = {240, 135};
static const Rgba red = {220, 30, 30, 255}, green = {30, 220, 30, 255}, blue = {30, 30, 220, 255};

// Three pictures of different outlines, free with g_strfreev.
static char **three_pictures(void) {
    char *paths[] = {scratch_plain("wide.png", (Size){60, 10}, red),
                     scratch_plain("tall.png", (Size){10, 60}, green),
                     scratch_plain("square.png", (Size){30, 30}, blue), NULL};
    return g_memdup2(paths, sizeof paths);
}

static double mean_distance(const ParticleRecord *a, const ParticleRecord *b) {
    double sum = 0;
    for (int i = 0; i < COUNT; i++) sum += distance_between(&a[i], &b[i]);
    return sum / COUNT;
}

static double farthest(const ParticleRecord *a, const ParticleRecord *b) {
    double most = 0;
    for (int i = 0; i < COUNT; i++) most = fmax(most, distance_between(&a[i], &b[i]));
    return most;
}

static double change_between(const Rgba *a, const Rgba *b) {
    double sum = 0;
    for (int i = 0; i < frame.width * frame.height; i++)
        sum += abs(a[i].red - b[i].red) + abs(a[i].green - b[i].green) + abs(a[i].blue - b[i].blue);
    return sum;
}

static ParticleRecord *homes_in(Gpu *gpu, char *path) {
    g_auto(Rig) still = rig_play((EngineParams){.gpu = gpu, .size = frame},
                                 "particles=5000 reduce-motion=on", (char *[]){path, NULL});
    return rig_particles(&still);
}

TEST(each_particle_has_its_pixel_and_they_are_evenly_assigned) {
    g_autofree char *path = scratch_png("quarters.png", quarters_picture((Size){40, 20}));
    g_auto(Rig) rig = rig_play((EngineParams){.gpu = *state, .size = {100, 200}},
                               "particles=100003 dissolve=0 shape-size=1", (char *[]){path, NULL});
    g_autofree ParticleRecord *particles = rig_particles(&rig);
    int in_quarter_pixel[40][80] = {0};
    for (const ParticleRecord *particle = particles; particle < particles + 100003; particle++) {
        float x = particle->position[0], y = particle->position[1];
        assert_between(x, -1.0001, 1.0001);
        assert_between(y, -0.5001, 0.5001);
        if (fabsf(x) > 1e-4 && fabsf(y) > 1e-4)
            assert_colour_near(colour_of_particle(particle), quarter_colours[(y < 0) * 2 + (x > 0)],
                               0);
        in_quarter_pixel[(int)(y * 39.99f + 20)][(int)(x * 39.99f + 40)]++;
    }
    for (int y = 0; y < 40; y++)
        for (int x = 0; x < 80; x++) assert_near(in_quarter_pixel[y][x], 100003 / 3200., 7);
}

TEST(at_rest_it_is_the_picture_without_holes) {
    g_autofree char *path = scratch_png("quarters.png", quarters_picture((Size){640, 360}));
    // As many pixels to a particle as 100,000 have at 1080p.
    g_auto(Rig) rig = rig_play((EngineParams){.gpu = *state, .size = {480, 270}},
                               "particles=6250 dissolve=0 shape-size=1", (char *[]){path, NULL});
    for (RendererKind renderer = RENDERER_SPRITES; renderer <= RENDERER_SPLAT; renderer++) {
        g_autofree Rgba *pixels = rig_pixels(&rig, 0, renderer);
        for (int y = 4; y < 266; y++)
            for (int x = 6; x < 474; x++)
                if (abs(x - 240) > 10 && abs(y - 135) > 10)
                    assert_colour_near(pixels[y * 480 + x],
                                       quarter_colours[(y > 135) * 2 + (x > 240)], 2);
    }
}

TEST(a_black_logo_shows_on_black_and_stays_black_on_white) {
    Picture logo = {{8, 8}, g_new0(Rgba, 64)};
    for (int i = 1; i < 64; i++) logo.pixels[i].alpha = 255;
    g_autofree char *path = scratch_png("logo.png", logo);
    g_auto(Rig) rig = rig_play((EngineParams){.gpu = *state, .size = frame},
                               "particles=5000 dissolve=0", (char *[]){path, NULL});
    g_autofree Rgba *on_black = rig_pixels(&rig, 0, RENDERER_SPRITES);
    assert_between(on_black[67 * 240 + 120].green, 180, 255);
    rig_set(&rig, "background=white");
    g_autofree Rgba *on_white = rig_pixels(&rig, 0, RENDERER_SPRITES);
    assert_between(on_white[67 * 240 + 120].green, 0, 2);
}

TEST(the_front_of_a_model_hides_its_back_on_both_back_ends) {
    g_autofree char *path = scratch_file(
        "walls.obj",
        "v -1 -1 0.5 1 0 0\nv 1 -1 0.5 1 0 0\nv 1 1 0.5 1 0 0\nv -1 1 0.5 1 0 0\nf 1 2 3 4\n"
        "v -1 -1 0 0 0 1\nv 1 -1 0 0 0 1\nv 1 1 0 0 0 1\nv -1 1 0 0 0 1\nf 5 6 7 8\n",
        -1);
    const char *const settings[] = {"particles=20000 dissolve=0 backend=feedback",
                                    "particles=20000 dissolve=0 backend=compute"};
    for (int i = 0; i < 2; i++) {
        g_auto(Rig) rig = rig_play((EngineParams){.gpu = *state, .size = frame}, settings[i],
                                   (char *[]){path, NULL});
        for (int from_behind = 0; from_behind < 2; from_behind++) {
            rig_set(&rig, from_behind ? "yaw=180" : "yaw=0");
            g_autofree Rgba *pixels = rig_pixels(&rig, 0, RENDERER_SPRITES);
            for (const Rgba *pixel = &pixels[67 * 240 + 90]; pixel < &pixels[67 * 240 + 150];
                 pixel++) {
                assert_between(from_behind ? pixel->blue : pixel->red, 100, 255);
                assert_between(from_behind ? pixel->red : pixel->blue, 0, 40);
            }
        }
    }
}

TEST(a_morph_follows_a_smoothstep_at_any_rate_and_lands_exactly) {
    g_auto(GStrv) paths = three_pictures();
    g_autofree ParticleRecord *from = homes_in(*state, paths[0]), *to = homes_in(*state, paths[1]);
    for (int rate = 30; rate <= 240; rate *= 8) {
        g_auto(Rig) rig = rig_play((EngineParams){.gpu = *state, .size = frame},
                                   "particles=5000 dissolve=0 scatter=0 morph-time=1", paths);
        rig_send(&rig, (Event){.kind = EVENT_NEXT});
        for (int i = 0; i < rate / 2; i++) rig_step(&rig, 1. / rate);
        g_autofree ParticleRecord *midway = rig_particles(&rig);
        for (int i = 0; i < COUNT; i++) {
            // On the straight way, and as far as a start that is up to 0.35 s late allows.
            double way = distance_between(&from[i], &to[i]),
                   gone = distance_between(&from[i], &midway[i]);
            assert_near(gone + distance_between(&midway[i], &to[i]), way, 2e-3);
            assert_between(gone, 0.135 * way - 1e-3, 0.865 * way + 1e-3);
        }
        rig_step(&rig, 0.55);
        g_autofree ParticleRecord *landed = rig_particles(&rig);
        assert_near(farthest(landed, to), 0, 1e-5);
    }
}

TEST(regions_travel_together) {
    g_auto(GStrv) paths = three_pictures();
    g_autofree ParticleRecord *wide = homes_in(*state, paths[0]),
                              *tall = homes_in(*state, paths[1]);
    int crossings = 0;
    for (int i = 0; i < COUNT; i++)
        crossings += wide[i].position[0] * tall[i].position[0] < 0 ||
                     wide[i].position[1] * tall[i].position[1] < 0;
    assert_between(crossings, 0, COUNT / 50.);
}

TEST(an_interrupted_morph_goes_on_without_a_jump) {
    g_auto(GStrv) paths = three_pictures();
    g_autofree ParticleRecord *goal = homes_in(*state, paths[2]);
    g_auto(Rig) rig = rig_play((EngineParams){.gpu = *state, .size = frame},
                               "particles=5000 dissolve=0 morph-time=1", paths);
    rig_send(&rig, (Event){.kind = EVENT_NEXT});
    g_autofree Rgba *seen_before = rig_pixels(&rig, 0.5, RENDERER_SPRITES);
    g_autofree ParticleRecord *before = rig_particles(&rig);
    g_autofree Rgba *seen_at = rig_pixels(&rig, 1. / 240, RENDERER_SPRITES);
    g_autofree ParticleRecord *at = rig_particles(&rig);
    rig_send(&rig, (Event){.kind = EVENT_NEXT});
    g_autofree Rgba *seen_after = rig_pixels(&rig, 1. / 240, RENDERER_SPRITES);
    g_autofree ParticleRecord *after = rig_particles(&rig);

    assert_between(change_between(seen_at, seen_after) / change_between(seen_before, seen_at), 0.5,
                   1.2);
    assert_between(mean_distance(at, after) / mean_distance(before, at), 0.8, 1.1);
    assert_between(farthest(at, after), 0, 1.1 * farthest(before, at));
    assert_between(MIN(at[COUNT / 2].colour[0], at[COUNT / 2].colour[1]), 50,
                   255); // between red and green
    for (int i = 0; i < COUNT; i++) {
        assert_colour_near(colour_of_particle(&after[i]), colour_of_particle(&at[i]), 2);
    }
    rig_step(&rig, 1);
    g_autofree ParticleRecord *landed = rig_particles(&rig);
    assert_near(farthest(landed, goal), 0, 1e-5);
    assert_colour_near(colour_of_particle(landed), blue, 0);
}

TEST(dissolve_runs_from_still_to_adrift_and_reduced_motion_is_still) {
    g_auto(GStrv) paths = three_pictures();
    g_autofree ParticleRecord *homes = homes_in(*state, paths[0]),
                              *next = homes_in(*state, paths[1]);
    const struct {
        const char *settings;
        double least_away, most_away;
    } cases[] = {
        {"particles=5000 dissolve=0", 0, 0},
        {"particles=5000 dissolve=0.3", 0.1, 0.4},
        {"particles=5000 dissolve=1", 0.9, 1},
        {"particles=5000 dissolve=1 reduce-motion=on", 0, 0},
    };
    for (size_t n = 0; n < G_N_ELEMENTS(cases); n++) {
        g_auto(Rig) rig =
            rig_play((EngineParams){.gpu = *state, .size = frame}, cases[n].settings, paths);
        rig_step(&rig, 4);
        g_autofree ParticleRecord *particles = rig_particles(&rig);
        double away = 0;
        for (int i = 0; i < COUNT; i++) away += distance_between(&particles[i], &homes[i]) > 1e-5;
        assert_between(away / COUNT, cases[n].least_away, cases[n].most_away);
        if (!engine_settings(rig.engine)->reduce_motion) continue;
        rig_send(&rig, (Event){.kind = EVENT_NEXT});
        rig_step(&rig, 1. / 60);
        g_autofree ParticleRecord *switched = rig_particles(&rig);
        assert_near(farthest(switched, next), 0, 1e-5);
    }
}

TEST(the_pointer_parts_the_particles_and_they_come_back) {
    g_auto(GStrv) paths = three_pictures();
    g_autofree ParticleRecord *homes = homes_in(*state, paths[2]);
    g_auto(Rig) rig = rig_play((EngineParams){.gpu = *state, .size = frame},
                               "particles=5000 dissolve=0 pointer-radius=0.2", paths + 2);
    Event pointer = {.kind = EVENT_POINTER, .state = POINTER_HOVER, .x = 0.5f, .y = 0.5f};
    for (int resets = 0; resets < 2; resets++) {
        pointer.state = POINTER_HOVER;
        rig_send(&rig, pointer);
        rig_step(&rig, 0.5);
        g_autofree ParticleRecord *pushed = rig_particles(&rig);
        for (int i = 0; i < COUNT; i++) {
            assert_between(hypotf(pushed[i].position[0], pushed[i].position[1]), 0.1, 2);
            if (hypotf(homes[i].position[0], homes[i].position[1]) > 0.401)
                assert_near(distance_between(&pushed[i], &homes[i]), 0, 1e-5);
        }
        pointer.state = POINTER_OFF;
        rig_send(&rig, pointer);
        if (resets) rig_send(&rig, (Event){.kind = EVENT_RESET});
        rig_step(&rig, resets ? 0.1 : 3);
        g_autofree ParticleRecord *back = rig_particles(&rig);
        assert_near(farthest(back, homes), 0, 1e-5);
        assert_between(back[0].colour[3], resets ? 1 : 255, resets ? 60 : 255);
    }
}

TEST(a_loop_ends_where_it_began) {
    g_auto(GStrv) paths = three_pictures();
    g_auto(Rig) rig =
        rig_play((EngineParams){.gpu = *state, .size = frame, .loop_seconds = 4, .loop_fps = 30},
                 "particles=5000 dissolve=0.3", paths);
    g_autofree ParticleRecord *first = rig_particles(&rig);
    for (int i = 0; i < 120; i++) {
        rig_step(&rig, 1. / 30);
        if (i != 45) continue;
        g_autofree ParticleRecord *second = rig_particles(&rig);
        assert_between(mean_distance(first, second), 0.3, 2);
    }
    g_autofree ParticleRecord *last = rig_particles(&rig);
    assert_between(mean_distance(first, last), 0, 1e-4);
    for (int i = 0; i < COUNT; i++)
        assert_colour_near(colour_of_particle(&last[i]), colour_of_particle(&first[i]), 1);
}

TEST(a_loop_of_one_shape_smokes_the_same_at_both_ends) {
    g_auto(GStrv) paths = three_pictures();
    g_auto(Rig) rig =
        rig_play((EngineParams){.gpu = *state, .size = frame, .loop_seconds = 2, .loop_fps = 30},
                 "particles=5000 dissolve=0.5", paths + 2);
    g_autofree ParticleRecord *first = rig_particles(&rig);
    rig_step(&rig, 2);
    g_autofree ParticleRecord *last = rig_particles(&rig);
    assert_between(mean_distance(first, last), 0, 1e-4);
}

TEST(a_reveal_gathers_the_shape_out_of_nothing) {
    g_auto(GStrv) paths = three_pictures();
    g_autofree ParticleRecord *homes = homes_in(*state, paths[0]);
    g_auto(Rig) rig = rig_play((EngineParams){.gpu = *state, .size = frame},
                               "particles=5000 dissolve=0.3 reveal=on morph-time=1", paths);
    g_free(rig_pixels(&rig, 0, RENDERER_SPRITES));
    g_autofree ParticleRecord *first = rig_particles(&rig);
    for (int i = 0; i < COUNT; i++) assert_int_equal(first[i].colour[3], 0);
    assert_between(mean_distance(first, homes), 0.5, 3);
    rig_set(&rig, "dissolve=0");
    rig_step(&rig, 1.1);
    g_autofree ParticleRecord *last = rig_particles(&rig);
    assert_near(farthest(last, homes), 0, 1e-5);
    assert_int_equal(last[0].colour[3], 255);
}

TEST(a_shape_can_be_the_emitter_of_the_flow) {
    g_auto(GStrv) paths = three_pictures();
    g_auto(Rig) rig =
        rig_play((EngineParams){.gpu = *state, .size = frame},
                 "scene=flow emitter=shape particles=5000 speed=0 dust=0 life=1", paths + 1);
    g_autofree ParticleRecord *particles = rig_particles(&rig);
    float top = 0;
    for (int i = 0; i < COUNT; i++) {
        assert_near(particles[i].position[0], 0, 0.85 / 6 + 1e-3);
        assert_colour_near(colour_of_particle(&particles[i]), green, 1);
        top = fmaxf(top, particles[i].position[1]);
    }
    assert_near(top, 0.85, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_particle_has_its_pixel_and_they_are_evenly_assigned),
        cmocka_unit_test(at_rest_it_is_the_picture_without_holes),
        cmocka_unit_test(a_black_logo_shows_on_black_and_stays_black_on_white),
        cmocka_unit_test(the_front_of_a_model_hides_its_back_on_both_back_ends),
        cmocka_unit_test(a_morph_follows_a_smoothstep_at_any_rate_and_lands_exactly),
        cmocka_unit_test(regions_travel_together),
        cmocka_unit_test(an_interrupted_morph_goes_on_without_a_jump),
        cmocka_unit_test(dissolve_runs_from_still_to_adrift_and_reduced_motion_is_still),
        cmocka_unit_test(the_pointer_parts_the_particles_and_they_come_back),
        cmocka_unit_test(a_loop_ends_where_it_began),
        cmocka_unit_test(a_loop_of_one_shape_smokes_the_same_at_both_ends),
        cmocka_unit_test(a_reveal_gathers_the_shape_out_of_nothing),
        cmocka_unit_test(a_shape_can_be_the_emitter_of_the_flow),
    };
    return cmocka_run_group_tests(tests, gpu_setup, gpu_teardown);
}
