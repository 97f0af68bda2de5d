// Runs under a driver that offers only OpenGL 3.3 (see CMakeLists.txt), and compares with this same
// program's results on the full one, which it gets by starting itself again.
#include "support/rig.h"

#include <stdio.h>

enum { COUNT = 1500 };
static const char *const scenes[] = {"flow", "swarm", "shapes", "fluid"};

static Rig play(Gpu *gpu, const char *scene) {
    g_autofree char *text = g_strconcat("particles=1500 scene=", scene, NULL);
    Rig rig = rig_open((EngineParams){.gpu = gpu, .size = {160, 90}}, text);
    rig_point(&rig, POINTER_ATTRACT, 0.4, 0.5);
    rig_run(&rig, 0.2, 30);
    rig_point(&rig, POINTER_OFF, 0.4, 0.5);
    rig_run(&rig, 0.8, 30);
    return rig;
}

static int print_reference(void) {
    void *gpu = NULL;
    gpu_setup(&gpu);
    assert_true(((Gpu *)gpu)->has_compute);
    for (size_t i = 0; i < G_N_ELEMENTS(scenes); i++) {
        g_auto(Rig) rig = play(gpu, scenes[i]);
        g_autofree ParticleRecord *particles = rig_particles(&rig);
        g_auto(Image) image = rig_draw(&rig, 0);
        g_autofree char *text =
            g_base64_encode((const guchar *)particles, COUNT * sizeof *particles);
        printf("%.3f %s\n", image_mean(&image), text);
    }
    return gpu_teardown(&gpu);
}

TEST(every_scene_agrees_with_the_compute_back_end) {
    need_linux();
    Gpu *gpu = *state;
    assert_false(gpu->can_compute);
    g_autofree char *output = NULL;
    char *command[] = {"env",
                       "-u",
                       "MESA_GL_VERSION_OVERRIDE",
                       "-u",
                       "MESA_GLSL_VERSION_OVERRIDE",
                       "-u",
                       "MESA_EXTENSION_MAX_YEAR",
                       (char *)g_get_prgname(),
                       "reference",
                       NULL};
    assert_true(g_spawn_sync(NULL, command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &output, NULL,
                             NULL, NULL));
    g_auto(GStrv) lines = g_strsplit(output, "\n", -1);
    assert_int_equal(g_strv_length(lines), G_N_ELEMENTS(scenes) + 1);

    for (size_t i = 0; i < G_N_ELEMENTS(scenes); i++) {
        char *rest = NULL;
        double mean = g_ascii_strtod(lines[i], &rest);
        size_t bytes = 0;
        g_autofree ParticleRecord *expected = (ParticleRecord *)g_base64_decode(rest + 1, &bytes);
        g_auto(Rig) rig = play(gpu, scenes[i]);
        g_autofree ParticleRecord *particles = rig_particles(&rig);
        for (int n = 0; n < COUNT; n++)
            for (int axis = 0; axis < 3; axis++)
                assert_near(particles[n].position[axis], expected[n].position[axis], 2e-4);
        g_auto(Image) image = rig_draw(&rig, 0);
        assert_between(mean, 0.5, 200);
        assert_near(image_mean(&image), mean, 0.02 * mean);
    }
}

TEST(what_needs_compute_says_so) {
    g_auto(Rig) rig =
        rig_open((EngineParams){.gpu = *state}, "particles=100 shadow=1 medium=smoke");
    g_auto(Image) image = rig_draw(&rig, 0);
    assert_between(image_mean(&image), 0.01, 255);
    const char *const refused[] = {"renderer=splat", "backend=compute"};
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++) {
        g_autoptr(GError) error = NULL;
        assert_false(rig_try(&rig, refused[i], &error));
        assert_contains(error->message, "OpenGL 4.3");
    }
}

int main(int argc, char **argv) {
    if (argc > 1) return print_reference();
    g_set_prgname(argv[0]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_scene_agrees_with_the_compute_back_end),
        cmocka_unit_test(what_needs_compute_says_so),
    };
    return cmocka_run_group_tests(tests, gpu_setup, gpu_teardown);
}
