// The order of the playlist, and loading beside the frames.
#include "shapes/playing.h"

static const Size frame = {64, 64};

// Pictures that are told apart by their red, which is ten times their number. Free with g_strfreev.
static char **numbered_pictures(int count) {
    char **paths = g_new0(char *, (size_t)count + 1);
    for (int i = 0; i < count; i++) {
        g_autofree char *name = g_strdup_printf("%d.png", i);
        paths[i] = scratch_plain(name, (Size){8, 8}, (Rgba){(uint8_t)(10 * i), 0, 0, 255});
    }
    return paths;
}

// Runs frames until nothing is loading.
static void settle(Rig *rig) {
    do {
        g_free(rig_pixels(rig, 0, RENDERER_SPRITES));
        g_usleep(2000);
    } while (engine_status(rig->engine).loading);
}

static int number_shown(Rig *rig) {
    settle(rig);
    g_autofree ParticleRecord *particles = rig_particles(rig);
    return particles[0].colour[0] / 10;
}

static void assert_problem(Rig *rig, const char *part) {
    g_autoptr(GError) problem = engine_take_problem(rig->engine);
    assert_non_null(problem);
    assert_contains(problem->message, part);
    assert_null(engine_take_problem(rig->engine));
}

TEST(keys_and_the_timer_go_round_the_playlist) {
    g_auto(GStrv) paths = numbered_pictures(3);
    g_auto(Rig) rig = rig_play((EngineParams){.gpu = *state, .size = frame},
                               "particles=1 dissolve=0 hold=2 morph-time=0", paths);
    assert_int_equal(engine_status(rig.engine).shape_count, 3);
    rig_send(&rig, (Event){.kind = EVENT_PREVIOUS});
    assert_int_equal(number_shown(&rig), 2);
    assert_string_equal(engine_status(rig.engine).shown, paths[2]);
    rig_step(&rig, 1.9);
    assert_int_equal(number_shown(&rig), 2);
    rig_step(&rig, 0.2);
    assert_int_equal(number_shown(&rig), 0);
    rig_set(&rig, "hold=0");
    rig_step(&rig, 5);
    assert_int_equal(number_shown(&rig), 0);
}

TEST(a_long_playlist_holds_no_more_than_a_short_one) {
    Gpu *gpu = *state;
    g_auto(GStrv) paths = numbered_pictures(100);
    g_auto(Rig) rig = rig_play((EngineParams){.gpu = gpu, .size = frame},
                               "particles=1 dissolve=0 morph-time=0.1", paths);
    size_t bytes = gpu->bytes;
    for (int i = 1; i < 5; i++) {
        rig_send(&rig, (Event){.kind = EVENT_NEXT});
        rig_step(&rig, 0.5);
        assert_int_equal(gpu->bytes, bytes);
    }
    assert_int_equal(number_shown(&rig), 4);
}

TEST(a_bad_file_leaves_the_running_scene) {
    g_auto(GStrv) paths = numbered_pictures(3);
    g_autofree char *bad = scratch_file("bad.ply", "ply\nformat asc", -1);
    g_auto(Rig) rig = rig_play((EngineParams){.gpu = *state, .size = frame, .is_live = true},
                               "scene=swarm particles=1 dissolve=0", NULL);
    rig_send(&rig, (Event){.kind = EVENT_FILE, .text = bad});
    settle(&rig);
    assert_problem(&rig, "bad.ply");
    assert_int_equal(engine_settings(rig.engine)->scene, SCENE_SWARM);

    // Of files that are dropped together, the first good one shows, and the built-in shapes go.
    const char *dropped[] = {bad, paths[1], paths[2]};
    for (int i = 0; i < 3; i++) rig_send(&rig, (Event){.kind = EVENT_FILE, .text = dropped[i]});
    assert_int_equal(number_shown(&rig), 1);
    assert_problem(&rig, "bad.ply");
    assert_int_equal(engine_status(rig.engine).shape_count, 2);

    rig_send(&rig, (Event){.kind = EVENT_NEXT});
    assert_int_equal(number_shown(&rig), 2);
    rig_send(&rig, (Event){.kind = EVENT_FILE, .text = "missing.png"});
    assert_int_equal(number_shown(&rig), 2);
    assert_problem(&rig, "missing.png");

    // The playlist outlasts the scene.
    rig_set(&rig, "scene=swarm");
    settle(&rig);
    rig_set(&rig, "scene=shapes");
    assert_int_equal(number_shown(&rig), 2);
}

TEST(more_particles_bring_more_of_the_picture) {
    Picture stripes = quarters_picture((Size){128, 128});
    for (int i = 0; i < 128 * 128; i++) stripes.pixels[i] = (Rgba){i % 2 ? 255 : 0, 0, 0, 255};
    g_autofree char *path = scratch_png("stripes.png", stripes);
    g_auto(Rig) rig = rig_play((EngineParams){.gpu = *state, .size = frame},
                               "particles=4096 dissolve=0", (char *[]){path, NULL});
    assert_int_equal(number_shown(&rig), 18);
    rig_set(&rig, "particles=16384");
    assert_int_equal(number_shown(&rig) % 25, 0);
}

TEST(a_users_mesh_is_the_particle) {
    g_autofree char *needle =
        scratch_file("needle.obj", "v 0 0 -1\nv 0.02 0 1\nv 0 0.02 1\nf 1 2 3\n", -1);
    g_auto(Rig) rig = rig_play((EngineParams){.gpu = *state, .size = frame},
                               "scene=swarm particles=300 solid=mesh background=black", NULL);
    const char *const files[] = {"", needle, "missing.obj"}; // the first leaves it a cube
    int covered[3] = {0};
    for (int i = 0; i < 3; i++) {
        g_autofree char *change = g_strconcat("solid-file=", files[i], NULL);
        rig_set(&rig, change);
        g_autofree Rgba *pixels = rig_pixels(&rig, 0, RENDERER_SPRITES);
        for (int p = 0; p < 64 * 64; p++)
            covered[i] += pixels[p].red + pixels[p].green + pixels[p].blue > 0;
    }
    assert_between(covered[1], 1, covered[0] / 5.);
    assert_int_equal(covered[2], covered[1]);
    assert_problem(&rig, "missing.obj");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_and_the_timer_go_round_the_playlist),
        cmocka_unit_test(a_long_playlist_holds_no_more_than_a_short_one),
        cmocka_unit_test(a_bad_file_leaves_the_running_scene),
        cmocka_unit_test(more_particles_bring_more_of_the_picture),
        cmocka_unit_test(a_users_mesh_is_the_particle),
    };
    return cmocka_run_group_tests(tests, gpu_setup, gpu_teardown);
}
