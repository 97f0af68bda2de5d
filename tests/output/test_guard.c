// No run replaces a file that it reads, another of its own outputs, or a file of another kind.
#include "output/program.h"

#include <glib/gstdio.h>

static const char PICTURE[] =
    "<svg xmlns='http://www.w3.org/2000/svg' width='8' height='8'><rect width='8' height='8' fill='#f40'/></svg>";
static const char MODEL[] =
    "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\nend_header\n0 0 0\n1 0 0\n0 1 0\n";

static void assert_holds(const char *path, const char *text) {
    g_autofree char *held = get_file(path);
    assert_string_equal(held, text);
}

TEST(inputs_are_never_replaced) {
    static const char *const files[][2] = {
        {"a.obj", "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1\n"},
        {"a.mtl", "newmtl m\nmap_Kd t7.png\n"},
        {"t7.png", PICTURE},
        {"f0001.png", PICTURE},
        {"photo.jpg", PICTURE},
        {"m.ply", MODEL},
        {"a.take", "9 file m.ply\n"},
        {"a.ini", "solid-file = m.ply\n"},
        {"notes.txt", "# nothing but a comment\n"},
    };
    static const char *const cases[][2] = {
        {"f0001.png -o sub/../f0001.png", "also an input"},
        {"--solid-file m.ply -o m.ply", "also an input"},
        {"--preset a.ini -o m.ply", "also an input"},
        {"--replay a.take -o m.ply", "also an input"},
        {"f0001.png --duration 0.1 -o f%04d.png", "f0001.png is also an input"},
        {"a.obj -o t7.png", "also an input"},
        {"--text Hi a.obj -o t7.png", "also an input"}, // though its turn never comes
        {"--text Hi a.obj --duration 0.2 -o t%d.png", "t7.png is also an input"},
        {"--replay a.take --record a.take", "also an input"},
        {"--preset a.ini --save-preset a.ini", "also an input"},
        {"photo.jpg --save-preset photo.jpg", "is not a preset"},
        {"--record photo.jpg f0001.png", "is not a take"},
        {"--record a.ini -o new.png", "is not a take"},
        {"--record notes.txt -o new.png", "is not a take"},
        {"--save-preset photo.jpg", "is not a preset"},
        {"--save-preset a.take", "is not a preset"},
        {"--save-preset notes.txt", "is not a preset"},
        {"--record new.png -o new.png", "also written by --record"},
        {"--record n2.png --duration 0.1 -o n%d.png", "also written by --record"},
        {"--save-preset new.png -o new.png", "also written by --save-preset"},
        {"--save-preset new.ini --record new.ini", "also written by"},
    };
    g_mkdir("sub", 0700);
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) put_file(files[i][0], files[i][1]);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *arguments = g_strconcat(SMALL, cases[i][0], NULL);
        assert_fails(program_start(arguments), 2, cases[i][1]);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) assert_holds(files[i][0], files[i][1]);
    assert_folder_holds("a.ini a.mtl a.obj a.take f0001.png m.ply notes.txt photo.jpg sub t7.png");
}

static void assert_says(const char *arguments, const char *words) {
    g_auto(Result) result = program_finish(program_start(arguments));
    assert_contains(result.errors, words);
    assert_int_equal(result.status, 0);
}

TEST(earlier_takes_survive_under_other_names) {
    put_file("dance.take", "1 next\n");
    assert_says(SMALL "--seed 5 --record dance.take -o a.png", "is now dance-1.take");
    g_autofree char *second = get_file("dance.take");
    assert_contains(second, "set seed 5");
    assert_says(SMALL "--record dance.take -o a.png", "is now dance-2.take");
    assert_holds("dance-1.take", "1 next\n");
    assert_holds("dance-2.take", second);
}

TEST(a_preset_and_a_picture_are_both_made) {
    program_run(SMALL "--save-preset a.ini -o '100%done.png'");
    assert_folder_holds("100%done.png a.ini");
}

TEST(frames_that_an_earlier_run_left_are_named) {
    program_run(SMALL "--fps 10 --duration 0.4 -o f%02d.png");
    assert_says(SMALL "--fps 10 --duration 0.2 -o f%02d.png", "f02.png to f03.png");
}

TEST(what_is_missing_is_said) {
    put_file("a.obj", "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1\n");
    put_file("a.mtl", "newmtl m\nmap_Kd gone.png\n");
    assert_says(SMALL "a.obj -o a.png", "gone.png");
    put_file(
        "a.svg",
        "<svg xmlns='http://www.w3.org/2000/svg' width='8' height='8'><rect width='4' height='8' fill='red'/><image href='linked.png' width='8' height='8'/></svg>");
    assert_says(SMALL "a.svg -o a.png", "linked.png");
    put_file("half.glsl", "vec3 field(vec3 p, float t) { return vec3(1) / max(p.x, 0.); }");
    assert_says(SMALL "--field half.glsl -o a.png", "NaN or infinity in about");
    put_file("all.glsl", "vec3 field(vec3 p, float t) { return sqrt(-1. - p * p); }");
    assert_fails(program_start(SMALL "--field all.glsl -o a.png"), 1, "NaN or infinity everywhere");
}

int main(void) {
    use_scratch_home();
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(inputs_are_never_replaced),
        IN_SCRATCH(earlier_takes_survive_under_other_names),
        IN_SCRATCH(a_preset_and_a_picture_are_both_made),
        IN_SCRATCH(frames_that_an_earlier_run_left_are_named),
        IN_SCRATCH(what_is_missing_is_said),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
