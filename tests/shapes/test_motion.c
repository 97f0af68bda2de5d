// Animated models, and what else the shaders make of a model's sites.
#include "shapes/model_files.h"
#include "shapes/playing.h"

enum { COUNT = 5000 };
static const Size frame = {120, 120};

static Rig play(Gpu *gpu, GString *file, const char *settings, double loop_seconds) {
    g_autofree char *path = scratch_string("played.glb", file);
    g_autofree char *all = g_strconcat("particles=5000 dissolve=0 ", settings, NULL);
    return rig_play((EngineParams){.gpu = gpu, .size = frame, .loop_seconds = loop_seconds}, all,
                    (char *[]){path, NULL});
}

typedef struct {
    double low[2], high[2];
} Bounds;

static Bounds bounds_of(const ParticleRecord *particles) {
    Bounds bounds = {{9, 9}, {-9, -9}};
    for (int i = 0; i < COUNT; i++) {
        for (int axis = 0; axis < 2; axis++) {
            bounds.low[axis] = fmin(bounds.low[axis], particles[i].position[axis]);
            bounds.high[axis] = fmax(bounds.high[axis], particles[i].position[axis]);
        }
    }
    return bounds;
}

TEST(particles_stay_on_a_skin_as_it_bends) {
    g_auto(Rig) rig = play(*state, gltf_figure(), "clip-speed=0.5", 0);
    g_autofree ParticleRecord *rest = rig_particles(&rig);
    Bounds square = bounds_of(rest);
    double side = square.high[1] - square.low[1];
    rig_run(&rig, 0.7, 10);
    g_autofree ParticleRecord *bent = rig_particles(&rig);
    double angle = 0.35 * G_PI / 2;
    for (int i = 0; i < COUNT; i++) {
        // The triangles' corners move, and a point keeps its place between them.
        double x = (rest[i].position[0] - square.low[0]) / side,
               y = (rest[i].position[1] - square.low[1]) / side;
        double on_right = fmin(x, y), on_left = y - on_right;
        double moved[] = {on_right * (cos(angle) - sin(angle) - 1) - on_left * sin(angle),
                          on_right * (sin(angle) + cos(angle) - 1) + on_left * (cos(angle) - 1)};
        for (int axis = 0; axis < 2; axis++)
            assert_near((bent[i].position[axis] - rest[i].position[axis]) / side, moved[axis],
                        0.015);
    }
}

// How far the clip "slide" has come, from 0 to 1: the square is a third as wide as its way.
static double slid(Rig *rig) {
    g_autofree ParticleRecord *particles = rig_particles(rig);
    Bounds square = bounds_of(particles);
    return (square.low[0] + square.high[0]) / 4 / (square.high[0] - square.low[0]) + 0.5;
}

TEST(a_clip_is_chosen_by_name_or_number_and_plays_round_at_its_speed) {
    g_auto(Rig) rig = play(*state, gltf_figure(), "clip=SLIDE", 0);
    assert_near(slid(&rig), 0, 0.01);
    rig_run(&rig, 1.3, 10);
    assert_near(slid(&rig), 0.3, 0.01);
    rig_set(&rig, "clip-speed=-2");
    rig_run(&rig, 0.3, 10);
    assert_near(slid(&rig), 0.7, 0.01);
    rig_set(&rig, "particles=6000 clip-speed=0"); // a finer copy goes on from there
    rig_run(&rig, 0.2, 10);
    rig_set(&rig, "particles=5000");
    rig_run(&rig, 0.2, 10);
    assert_near(slid(&rig), 0.7, 0.01);

    g_autofree char *path = scratch_string("figure.glb", gltf_figure());
    const char *wishes[] = {"2", "none", "run"};
    for (int i = 0; i < 3; i++) {
        g_auto(Loaded) loaded =
            loaded_from(load_shape(&(ShapeRequest){.text = path, .clip = wishes[i]}));
        assert_near(loaded.shape.extent[1], ((double[]){1. / 3, 1, G_SQRT2 / 2})[i], 1e-3);
        assert_int_equal(loaded.shape.motion.frames > 0, i != 1);
        assert_string_equal(loaded.warning ? loaded.warning : "",
                            i < 2 ? "" : "it has no clip \"run\", only 1 wave, 2 Rig|slide");
    }
}

TEST(a_loop_holds_a_whole_number_of_plays) {
    g_auto(Rig) rig = play(*state, gltf_figure(), "clip=2", 2.4);
    rig_run(&rig, 0.6, 10);
    assert_near(slid(&rig), 0.5, 0.01);
    rig_run(&rig, 2.4, 10);
    assert_near(slid(&rig), 0.5, 0.01);
}

TEST(what_moves_most_sheds_most) {
    g_auto(Rig) whole = play(*state, gltf_figure(), "", 0);
    g_auto(Rig) smoking = play(*state, gltf_figure(), "dissolve=0.3", 0);
    g_autofree ParticleRecord *rest = rig_particles(&whole);
    rig_run(&whole, 0.9, 10);
    rig_run(&smoking, 0.9, 10);
    g_autofree ParticleRecord *homes = rig_particles(&whole), *particles = rig_particles(&smoking);
    Bounds square = bounds_of(rest);
    double away[4] = {0}, all[4] = {0};
    for (int i = 0; i < COUNT; i++) {
        int band =
            (int)(3.999 * (rest[i].position[1] - square.low[1]) / (square.high[1] - square.low[1]));
        all[band]++;
        away[band] += distance_between(&homes[i], &particles[i]) > 0.01;
    }
    assert_between(away[3] / all[3], 1.7 * away[0] / all[0], 0.4);
}

// A green square, and a red one of this material before it. `scale` may mirror or turn the red.
static Rgba seen_through(Gpu *gpu, const char *material, const char *placement) {
    GltfDraft draft = gltf_square();
    GString *file = gltf_finish(
        &draft,
        "'nodes':[{'mesh':0},{'mesh':1,%s}],'meshes':[{'primitives':[{'attributes':{'POSITION':0},'material':0}]},"
        "{'primitives':[{'attributes':{'POSITION':0},'material':1}]}],"
        "'materials':[{'pbrMetallicRoughness':{'baseColorFactor':[0,1,0,1]}},{%s'pbrMetallicRoughness':{'baseColorFactor':[1,0,0,0.2]}}]",
        placement, material);
    g_auto(Rig) rig = play(gpu, file, "", 0);
    g_autofree Rgba *pixels = rig_pixels(&rig, 0, RENDERER_AUTO);
    int red = 0, green = 0;
    for (int i = 0; i < 400; i++) {
        red += pixels[(50 + i / 20) * frame.width + 50 + i % 20].red;
        green += pixels[(50 + i / 20) * frame.width + 50 + i % 20].green;
    }
    return (Rgba){(uint8_t)(red / 400), (uint8_t)(green / 400), 0, 255};
}

TEST(a_face_hides_nothing_from_behind_or_if_it_is_clear) {
    const char *before = "'translation':[0,0,0.4]",
               *mirrored = "'translation':[1,0,0.4],'scale':[-1,1,1]",
               *turned = "'translation':[1,0,0.4],'rotation':[0,1,0,0]";
    assert_colour_near(seen_through(*state, "", before), (Rgba){215, 0, 0, 255}, 40);
    assert_colour_near(seen_through(*state, "", mirrored), (Rgba){215, 0, 0, 255}, 40);
    assert_colour_near(seen_through(*state, "", turned), (Rgba){0, 215, 0, 255}, 40);
    assert_colour_near(seen_through(*state, "'doubleSided':true,", turned), (Rgba){215, 0, 0, 255},
                       40);
    Rgba tinted = seen_through(*state, "'alphaMode':'BLEND',", before);
    assert_between(tinted.red, 45, 130);
    assert_between(tinted.green, 170, 255);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(particles_stay_on_a_skin_as_it_bends),
        cmocka_unit_test(a_clip_is_chosen_by_name_or_number_and_plays_round_at_its_speed),
        cmocka_unit_test(a_loop_holds_a_whole_number_of_plays),
        cmocka_unit_test(what_moves_most_sheds_most),
        cmocka_unit_test(a_face_hides_nothing_from_behind_or_if_it_is_clear),
    };
    return cmocka_run_group_tests(tests, gpu_setup, gpu_teardown);
}
