// What must hold in every scene.
#include "output/fixtures.h"

static const Size SIZE = {96, 54};

static Rig open_scene(Gpu *gpu, SceneKind scene, const char *settings) {
    Settings chosen = {.scene = scene};
    g_autofree char *name = settings_format(&chosen, SETTING_scene);
    g_autofree char *all = g_strdup_printf("scene=%s %s", name, settings);
    return rig_open((EngineParams){.gpu = gpu, .size = SIZE}, all);
}

// A NaN would leave a hole, darker than the background.
static void assert_stays_finite(Rig *rig, PointerState state, const char *name) {
    rig_send(rig, (Event){.kind = EVENT_RESET});
    rig_place(rig, &(ParticleRecord){0}, 1);
    rig_point(rig, state, 0.5, 0.5); // exactly on it
    g_auto(Image) image = rig_draw(rig, 1. / 30);
    for (int n = 0; n < SIZE.width * SIZE.height; n++)
        if (MAX(image.pixels[n][0], MAX(image.pixels[n][1], image.pixels[n][2])) == 0)
            fail_msg("%s leaves a hole", name);
    g_autofree ParticleRecord *particles = rig_particles(rig);
    for (int n = 0; n < 200; n++) assert_near(particles[n].position[0], 0, 7.9);
}

TEST(every_setting_at_each_extreme_stays_finite_in_each_of_its_scenes) {
    for (SceneKind scene = 0; scene < SCENE_COUNT; scene++) {
        g_auto(Rig) rig = open_scene(
            *state, scene,
            "particles=200 background=#202020 drift=0 renderer=splat fluid-grid=32 air-grid=16");
        const Settings usual = *engine_settings(rig.engine);
        for (int i = 0; i < 2 * SETTING_COUNT; i++) {
            SettingId id = (SettingId)(i / 2);
            const Setting *setting = &setting_table[id];
            if (setting->type != SETTING_NUMBER || !setting_matters(id, scene) ||
                setting->flags & SETTING_UNRECORDED)
                continue;
            SettingsPatch all = patch_of_all(&usual, 0);
            *(float *)settings_field(&all.values, id) =
                (float)(i % 2 ? setting->max : setting->min);
            rig_send(&rig, (Event){.kind = EVENT_SET, .patch = &all});
            assert_stays_finite(&rig, i % 4 < 2 ? POINTER_ATTRACT : POINTER_REPEL, setting->name);
        }
    }
}

// After a stroke, and half way through a morph.
static Image picture_of(Gpu *gpu, const GpuTuning *tuning, SceneKind scene) {
    const GpuTuning *own = gpu->tuning;
    gpu->tuning = tuning;
    gpu_choose_compute(gpu, true);
    g_auto(Rig) rig = open_scene(
        gpu, scene, "particles=40k renderer=splat life=2 morph-time=0.6 fluid-grid=48 air-grid=16");
    rig_send(&rig, (Event){.kind = EVENT_NEXT});
    rig_send(&rig, (Event){.kind = EVENT_CLEAR}); // the opening vortices are sampled differently
    for (int frame = 0; frame < 9; frame++) {
        rig_point(&rig, POINTER_ATTRACT, 0.3 + frame * 0.03, 0.5);
        rig_run(&rig, 1. / 30, 30);
    }
    Image image = rig_draw(&rig, 1. / 30);
    gpu->tuning = own;
    gpu_choose_compute(gpu, true);
    return image;
}

TEST(the_programs_for_gpus_and_for_llvmpipe_give_one_picture) {
    for (SceneKind scene = 0; scene < SCENE_COUNT; scene++) {
        g_auto(Image) hardware = picture_of(*state, &hardware_tuning, scene);
        g_auto(Image) software = picture_of(*state, &software_tuning, scene);
        assert_between(image_mean(&software), 1, 200);
        // llvmpipe takes fewer samples along a thread.
        bool has_threads = setting_matters(SETTING_marks, scene);
        assert_between(image_blurred_difference(&software, &hardware, 1.5), 0,
                       has_threads ? 0.03 : 0.02);
    }
}

int main(int argc, char **argv) {
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_setting_at_each_extreme_stays_finite_in_each_of_its_scenes),
        cmocka_unit_test(the_programs_for_gpus_and_for_llvmpipe_give_one_picture),
    };
    return cmocka_run_group_tests(tests, gpu_setup, gpu_teardown);
}
