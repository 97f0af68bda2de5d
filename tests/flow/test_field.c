// Users' own fields, and the emitters.
#include "base/embedded.h"
#include "support/rig.h"

#include <glib/gstdio.h>

#define FIELD BINARY_DIR "/tests/my-field.glsl"

static void save(const char *text) {
    assert_true(g_file_set_contents(FIELD, text, -1, NULL));
}

static Rig open_with_field(Gpu *gpu) {
    Rig rig = rig_open((EngineParams){.gpu = gpu, .is_live = true},
                       "particles=20 inertia=0.01 spring=0 life=1");
    rig_set(&rig, "field=" FIELD);
    return rig;
}

// Lets the engine notice a save.
static double rise_after_a_moment(Rig *rig) {
    g_usleep(G_USEC_PER_SEC / 4);
    rig_run(rig, 0.2, 30);
    g_autofree ParticleRecord *particles = rig_particles(rig);
    return particles[7].velocity[1];
}

TEST(a_field_reloads_on_save_and_an_error_keeps_the_last_good_one) {
    save(
        "\xef\xbb\xbf// caf\xc3\xa9\r\n#define seconds 0.25\r\nuint hash(uint x) { return x; }\r\nconst float TAU = 1.;\r\n"
        "float sine(float x) { return x; }\nvec3 flow(vec3 p) { return p; }\nconst float x = 0.;\n"
        "vec3 field(vec3 p, float t) { return flow(vec3(x * p.x, sine(seconds) * TAU, 0)); }");
    g_auto(Rig) rig = open_with_field(*state);
    assert_near(rise_after_a_moment(&rig), 0.25, 1e-3);

    save("vec3 field(vec3 p, float t) {\n\n    return nothing;\n}\n");
    assert_near(rise_after_a_moment(&rig), 0.25, 1e-3);
    g_autoptr(GError) problem = engine_take_problem(rig.engine);
    assert_contains(problem ? problem->message : NULL, "my-field.glsl:3: ");
    rise_after_a_moment(&rig);
    assert_null(engine_take_problem(rig.engine));

    save("vec3 field(vec3 p, float t) { return vec3(0, -t, 0); }");
    assert_near(rise_after_a_moment(&rig), -0.8, 0.03);
}

TEST(a_bad_field_is_refused_with_its_cause) {
    static const char *const cases[][2] = {
        {"vec3 flow(vec3 p) { return p; }", "no function vec3 field"},
        {"vec3 field(", "my-field.glsl:"},
        {"#include \"lib/hash.glsl\"\nvec3 field(vec3 p, float t) { return p; }",
         "my-field.glsl:1"},
        {NULL, "No such file"}};
    g_auto(Rig) rig = rig_open((EngineParams){.gpu = *state}, "particles=20");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        if (cases[i][0])
            save(cases[i][0]);
        else
            g_unlink(FIELD);
        g_autoptr(GError) error = NULL;
        assert_false(rig_try(&rig, "field=" FIELD, &error));
        assert_contains(error->message, cases[i][1]);
        assert_string_equal(engine_settings(rig.engine)->field, "");
    }
}

TEST(particles_that_a_field_breaks_go_dark_until_their_next_birth) {
    save(
        "vec3 field(vec3 p, float t) { return t > 0. && t < .1 ? p * uintBitsToFloat(0x7fc00000u) : vec3(0); }");
    g_auto(Rig) rig = open_with_field(*state);
    rig_run(&rig, 0.1, 30);
    g_auto(Image) dark = rig_draw(&rig, 0);
    assert_near(image_mean(&dark), 0, 0);
    rig_run(&rig, 1, 30);
    g_autofree ParticleRecord *particles = rig_particles(&rig);
    int lit = 0;
    for (int i = 0; i < 20; i++) lit += particles[i].colour[3] > 0;
    assert_between(lit, 17, 20);
}

TEST(every_example_field_compiles_and_stays_in_view) {
    g_auto(GStrv) names = embedded_list("assets/fields");
    assert_between(g_strv_length(names), 3, 20);
    for (char **name = names; *name; name++) {
        g_autofree char *text = g_strdup_printf("particles=3000 inertia=0.02 life=3 field=%.*s",
                                                (int)strcspn(*name, "."), *name);
        g_auto(Image) image = first_frame(*state, (Size){160, 90}, text);
        assert_between(image_mean(&image), 3, 128);
    }
}

TEST(emitters_have_their_shapes) {
    for (EmitterKind kind = EMITTER_RING; kind <= EMITTER_POINTER; kind++) {
        static const char *const names[] = {"", "ring", "line", "shell", "ball", "pointer"};
        g_autofree char *text = g_strconcat(
            "particles=400 speed=0 spring=0 dust=0 drift=0 life=0.5 pointer-strength=0 emitter=",
            names[kind], NULL);
        g_auto(Rig) rig = rig_open((EngineParams){.gpu = *state}, text);
        rig_point(&rig, POINTER_HOVER, 0.5, 0.25);
        rig_run(&rig, 0.6, 30);
        g_autofree ParticleRecord *particles = rig_particles(&rig);
        double mean_cube = 0;
        for (int i = 0; i < 400; i++) {
            double x = particles[i].position[0], y = particles[i].position[1],
                   z = particles[i].position[2];
            double radius = hypot(hypot(x, y), z);
            mean_cube += pow(radius / 0.9, 3) / 400;
            if (kind == EMITTER_RING) assert_near(radius, 1, 0.02);
            if (kind == EMITTER_LINE) assert_near(hypot(y, z), 0, 1e-4);
            if (kind == EMITTER_SHELL) assert_near(radius, 0.7, 1e-3);
            if (kind == EMITTER_POINTER) assert_near(hypot(x, y - 0.5), 0.1, 1e-3);
        }
        if (kind == EMITTER_BALL) assert_near(mean_cube, 0.5, 0.03);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_field_reloads_on_save_and_an_error_keeps_the_last_good_one),
        cmocka_unit_test(a_bad_field_is_refused_with_its_cause),
        cmocka_unit_test(particles_that_a_field_breaks_go_dark_until_their_next_birth),
        cmocka_unit_test(every_example_field_compiles_and_stays_in_view),
        cmocka_unit_test(emitters_have_their_shapes),
    };
    return cmocka_run_group_tests(tests, gpu_setup, gpu_teardown);
}
