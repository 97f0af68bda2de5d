// Shapes that blow away, assemble, turn, and take another look.
#include "settings/preset.h"
#include "shapes/playing.h"

enum { COUNT = 3000 };
static const Size frame = {96, 54};

// A picture that reaches from -1 to 1 across, and half as far up.
static Rig play(Gpu *gpu, const char *settings) {
    g_autofree char *path = scratch_png("quarters.png", quarters_picture((Size){40, 20}));
    g_autofree char *all =
        g_strconcat("particles=3000 dissolve=0 drift=0 shape-size=0.5625 ", settings, NULL);
    return rig_play((EngineParams){.gpu = gpu, .size = frame}, all, (char *[]){path, NULL});
}

static ParticleRecord *homes_of(Gpu *gpu) {
    g_auto(Rig) rig = play(gpu, "");
    return rig_particles(&rig);
}

static void ease(Rig *rig, const char *settings, float seconds) {
    SettingsPatch patch = patch_of(settings);
    rig_send(rig, (Event){.kind = EVENT_EASE, .patch = &patch, .x = seconds});
}

// Those that are seen away from home: how many, and how far to the right of it on average.
static int in_flight(Rig *rig, const ParticleRecord *homes, double *rightward) {
    g_autofree ParticleRecord *particles = rig_particles(rig);
    int count = 0;
    double sum = 0;
    for (int i = 0; i < COUNT; i++) {
        if (!particles[i].colour[3] || distance_between(&particles[i], &homes[i]) < 1e-4) continue;
        count++;
        sum += particles[i].position[0] - homes[i].position[0];
    }
    *rightward = sum / MAX(count, 1);
    return count;
}

TEST(ahead_of_the_front_all_is_at_home_and_behind_it_nothing) {
    g_autofree ParticleRecord *homes = homes_of(*state);
    const struct {
        const char *settings;
        float way[2]; // in which the front runs, to the shape's edge
    } cases[] = {{"erode=0.5", {1, 0}},
                 {"erode=0.5 erode-angle=180", {-1, 0}},
                 {"erode=0.5 erode-angle=90", {0, 2}}};
    for (size_t n = 0; n < G_N_ELEMENTS(cases); n++) {
        g_auto(Rig) held = play(*state, cases[n].settings);
        rig_run(&held, 0.3, 10);
        g_autofree ParticleRecord *shed = rig_particles(&held);
        for (int i = 0; i < COUNT; i++) {
            float along =
                homes[i].position[0] * cases[n].way[0] + homes[i].position[1] * cases[n].way[1];
            if (along > 0.35) assert_near(distance_between(&shed[i], &homes[i]), 0, 1e-5);
            if (along < -0.6) assert_int_equal(shed[i].colour[3], 0);
        }
    }
}

TEST(a_held_front_keeps_shedding_downwind) {
    g_autofree ParticleRecord *homes = homes_of(*state);
    g_auto(Rig) rig = play(*state, "erode=0.5 wind=0.5 life=2");
    for (int look = 0; look < 2; look++) {
        double rightward = 0;
        assert_between(in_flight(&rig, homes, &rightward), COUNT * 0.08, COUNT * 0.2);
        assert_between(rightward, 0.05, 0.3);
        rig_run(&rig, 3, 10);
    }
}

TEST(at_one_the_frame_is_empty_and_backwards_it_assembles_from_upwind) {
    g_autofree ParticleRecord *homes = homes_of(*state);
    g_auto(Rig) rig = play(*state, "wind=1");
    ease(&rig, "erode=1", 0.5f);
    rig_run(&rig, 0.6, 10);
    g_auto(Image) empty = rig_draw(&rig, 0.1);
    assert_near(image_mean(&empty), 0, 0);

    ease(&rig, "erode=0", 1);
    rig_run(&rig, 0.6, 10);
    double rightward = 0;
    assert_between(in_flight(&rig, homes, &rightward), COUNT * 0.25, COUNT * 0.6);
    assert_between(rightward, -2, -0.3);
    rig_run(&rig, 0.6, 10);
    assert_int_equal(in_flight(&rig, homes, &rightward), 0);
    g_autofree ParticleRecord *whole = rig_particles(&rig);
    for (int i = 0; i < COUNT; i++) assert_memory_equal(whole[i].colour, homes[i].colour, 4);
}

TEST(spin_turns_each_particle_about_y) {
    g_autofree ParticleRecord *homes = homes_of(*state);
    g_auto(Rig) rig = play(*state, "spin=60 shape-x=0.25");
    rig_run(&rig, 0.5, 30);
    g_autofree ParticleRecord *turned = rig_particles(&rig);
    for (int i = 0; i < COUNT; i++) {
        assert_near(turned[i].position[0], 0.25 + homes[i].position[0] * sqrt(3) / 2, 1e-4);
        assert_near(turned[i].position[1], homes[i].position[1], 1e-4);
        assert_near(turned[i].position[2], -homes[i].position[0] / 2, 1e-4);
    }
}

TEST(a_preset_restyles_the_users_shape_and_leaves_it_in_place) {
    g_auto(Rig) rig = play(*state, "");
    SettingsPatch fire;
    assert_true(preset_load("fire", &fire, NULL));
    SettingsPatch look = preset_look(&fire);
    rig_send(&rig, (Event){.kind = EVENT_LOOK, .patch = &look});
    assert_int_equal(engine_settings(rig.engine)->scene, SCENE_SHAPES);
    assert_near(engine_settings(rig.engine)->shape_size, 0.5625, 0);
    g_auto(Image) image = rig_draw(&rig, 0.1);
    for (int x = 30; x < 70; x += 10) { // blue and green quarters too
        const uint8_t *pixel = image.pixels[33 * frame.width + x];
        assert_between(pixel[0], MAX(pixel[1], pixel[2]) + 5, 255);
    }
}

TEST(a_shapes_preset_of_version_1_keeps_its_own_calm) {
    g_autofree char *path = scratch_file("old.ini", "version = 1\nscene = shapes\nwind = 1\n", -1);
    SettingsPatch old;
    assert_true(preset_load(path, &old, NULL));
    assert_true(old.has[SETTING_restyle] && !old.values.restyle);
    g_auto(Rig) calm = play(*state, "dissolve=0.5");
    g_auto(Rig) kept = play(*state, "dissolve=0.5 restyle=off wind=1 medium=smoke life=2 speed=1");
    g_auto(Image) expected = rig_draw(&calm, 0.1), image = rig_draw(&kept, 0.1);
    assert_int_equal(image_largest_difference(&expected, &image), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ahead_of_the_front_all_is_at_home_and_behind_it_nothing),
        cmocka_unit_test(a_held_front_keeps_shedding_downwind),
        cmocka_unit_test(at_one_the_frame_is_empty_and_backwards_it_assembles_from_upwind),
        cmocka_unit_test(spin_turns_each_particle_about_y),
        cmocka_unit_test(a_preset_restyles_the_users_shape_and_leaves_it_in_place),
        cmocka_unit_test(a_shapes_preset_of_version_1_keeps_its_own_calm),
    };
    return cmocka_run_group_tests(tests, gpu_setup, gpu_teardown);
}
