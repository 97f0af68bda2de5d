// Artwork keeps its colours unless it would vanish on the background.
#include "shapes/playing.h"

enum { SIDE = 100 };
static const Rgba navy = {11, 31, 75, 255}, orange = {255, 136, 0, 255},
                  white = {255, 255, 255, 255};

// An orange block around a navy dot; a navy line and a white line on their own; and a white bar on
// a nearly black ground.
static const char logo[] =
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100'><path d='M0 0h45v50H0z' fill='#f80'/>"
    "<path d='M15 15h20v20H15z' fill='#0b1f4b'/><path d='M0 64h100v8H0z' fill='#0b1f4b'/>"
    "<path d='M0 90h100v10H0z' fill='#fff'/><path d='M55 0h45v50H55z' fill='#111'/>"
    "<path d='M72 10h12v30H72z' fill='#fff'/></svg>";

typedef struct {
    Rgba block, dot, navy_line, white_line, ground, bar;
} Seen;

static Seen seen_with(Gpu *gpu, const char *settings) {
    g_autofree char *path = scratch_file("logo.svg", logo, -1);
    g_autofree char *all = g_strconcat("particles=20000 dissolve=0 shape-size=1 ", settings, NULL);
    g_auto(Rig) rig =
        rig_play((EngineParams){.gpu = gpu, .size = {SIDE, SIDE}}, all, (char *[]){path, NULL});
    g_autofree Rgba *pixels = rig_pixels(&rig, 0, RENDERER_AUTO);
    return (Seen){pixels[43 * SIDE + 7],  pixels[25 * SIDE + 25], pixels[68 * SIDE + 50],
                  pixels[95 * SIDE + 50], pixels[25 * SIDE + 63], pixels[25 * SIDE + 78]};
}

// By WCAG.
static double contrast(Rgba a, Rgba b) {
    double light[2];
    for (int i = 0; i < 2; i++) {
        Rgba colour = i ? b : a;
        float linear[3];
        colour_to_linear((Colour){colour.red, colour.green, colour.blue}, linear);
        light[i] = 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05;
    }
    return fmax(light[0] / light[1], light[1] / light[0]);
}

TEST(on_black_only_what_borders_it_is_lightened) {
    Seen seen = seen_with(*state, "background=#000000");
    assert_between(contrast(seen.navy_line, (Rgba){0}), 4.5, 21);
    assert_true(seen.navy_line.blue > seen.navy_line.red + 40);
    assert_between(contrast(seen.ground, (Rgba){0}), 1.4, 21);
    assert_between(contrast(seen.ground, seen.bar), 7, 21);
    assert_colour_near(seen.dot, navy, 4);
    assert_colour_near(seen.block, orange, 4);
    assert_colour_near(seen_with(*state, "background=#000000 keep-visible=off").navy_line, navy, 4);
}

TEST(it_answers_the_background_that_is_shown) {
    Seen on_white = seen_with(*state, "background=#ffffff");
    assert_between(contrast(on_white.white_line, white), 4.5, 21);
    assert_colour_near(on_white.bar, white, 4);
    assert_colour_near(on_white.navy_line, navy, 4);
    Seen on_orange = seen_with(*state, "background=#ff8800");
    assert_between(contrast(on_orange.block, orange), 1.2, 21);
    assert_colour_near(on_orange.navy_line, navy, 4);
    assert_colour_near(on_orange.white_line, white, 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_black_only_what_borders_it_is_lightened),
        cmocka_unit_test(it_answers_the_background_that_is_shown),
    };
    return cmocka_run_group_tests(tests, gpu_setup, gpu_teardown);
}
