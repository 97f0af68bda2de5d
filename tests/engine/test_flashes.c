// Nothing flashes by the measure of WCAG 2.3.1, and reduced motion never cuts.
#include "output/program.h"
#include "settings/preset.h"
#include "support/flashes.h"

enum { FPS = 30, FRAMES = 2 * FPS, PICTURES = 16 };

static const Size SIZE = {48, 32};

// Light and dark in turn.
static Events pictures(Event events[PICTURES]) {
    static const char *const files[][2] = {{"light.svg", "fff"}, {"dark.svg", "223"}};
    for (int i = 0; i < 2; i++) {
        g_autofree char *text = g_strdup_printf(
            "<svg xmlns='http://www.w3.org/2000/svg' width='48' height='32'><rect width='48' height='32' fill='#%s'/></svg>",
            files[i][1]);
        put_file(files[i][0], text);
    }
    for (int i = 0; i < PICTURES; i++)
        events[i] = (Event){.kind = EVENT_FILE, .text = files[i % 2][0]};
    return (Events){events, PICTURES};
}

typedef struct {
    const char *settings;
    int period; // frames from one press of a key to the next; 0 for none
    bool presses_presets, is_paused;
} Case;

static void press_key(Rig *rig, const Case *test, int press) {
    SettingsPatch preset;
    assert_true(preset_load(press % 2 ? "silk" : "ink", &preset, NULL));
    SettingsPatch look = preset_look(&preset);
    if (test->presses_presets) rig_send(rig, (Event){.kind = EVENT_FADE, .x = FADE_SECONDS});
    rig_send(rig, (Event){.kind = test->presses_presets ? EVENT_SET : EVENT_NEXT, .patch = &look});
}

static Flashes watch(Gpu *gpu, const Case *test) {
    Event events[PICTURES];
    g_autofree char *settings =
        g_strconcat("particles=2000 shape-size=1 dissolve=0 ", test->settings, NULL);
    g_auto(Rig) rig =
        rig_open((EngineParams){.gpu = gpu, .size = SIZE, .shapes = pictures(events)}, settings);
    g_free(rig_draw(&rig, 1. / FPS).pixels);
    double luminance[FRAMES];
    for (int i = 0; i < FRAMES; i++) {
        if (test->period && i % test->period == 1) press_key(&rig, test, i / test->period);
        g_auto(Image) image =
            rig_frame(&rig, test->is_paused ? (FrameParams){.paused_seconds = 1. / FPS}
                                            : (FrameParams){.seconds = 1. / FPS});
        luminance[i] = image_luminance(&image);
    }
    return flashes_of(luminance, FRAMES, FPS);
}

TEST(the_measure_finds_a_flashing_light) {
    double luminance[FRAMES];
    for (int i = 0; i < FRAMES; i++) luminance[i] = i / 3 % 2 ? 0.5 : 0.3;
    assert_near(flashes_of(luminance, FRAMES, FPS).a_second, 5, 0.5);
}

TEST(quick_changes_do_not_flash) {
    static const Case cases[] = {
        {"", 3, .presses_presets = true},
        {"", 4, .presses_presets = true},
        {"", 4, .presses_presets = true, .is_paused = true},
        {"scene=shapes morph-time=0 hold=0.08", .period = 0},
        {"scene=shapes morph-time=0 hold=0", .period = 4},
        {"scene=shapes hold=0", 4, .is_paused = true},
        {"scene=fluid", .period = 4},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Flashes flashes = watch(*state, &cases[i]);
        assert_between(flashes.a_second, 0, 3);
        assert_between(flashes.range, 0.05, 1); // something did change
    }
}

TEST(reduced_motion_fades) {
    static const Case cases[] = {
        {"reduce-motion=on", FPS, .presses_presets = true},
        {"reduce-motion=on scene=shapes hold=0.9", .period = 0},
        {"reduce-motion=on scene=fluid", .period = FPS},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Flashes flashes = watch(*state, &cases[i]);
        assert_between(flashes.range, 0.4, 1);
        assert_between(flashes.largest_step, 0, 0.1);
    }
}

TEST(a_crowded_loop_is_blended_and_says_so) {
    Event events[PICTURES];
    pictures(events);
    g_autoptr(GString) arguments =
        g_string_new("-n 2000 --size 48x32 --shape-size 1 --loop --duration 1 --fps 30 -o %d.png");
    for (int i = 0; i < 8; i++) g_string_append_printf(arguments, " %s", events[i].text);
    g_auto(Result) result = program_finish(program_start(arguments->str));
    assert_contains(result.errors, "so as not to flash");
    double luminance[FRAMES];
    for (int i = 0; i < FRAMES; i++) {
        g_autofree char *path = g_strdup_printf("%d.png", i % FPS);
        g_auto(Image) image = image_load(path, false);
        luminance[i] = image_luminance(&image);
    }
    assert_between(flashes_of(luminance, FRAMES, FPS).a_second, 0, 3);
}

TEST(artwork_keeps_its_colour_where_no_background_is_shown) {
    put_file(
        "navy.svg",
        "<svg xmlns='http://www.w3.org/2000/svg' width='8' height='8'><circle cx='4' cy='4' r='4' fill='#0b1f4b'/></svg>");
    program_run("navy.svg -n 20k --size 64x64 --dissolve 0 --transparent -o a.png");
    g_auto(Image) image = image_load("a.png", true);
    const int navy[] = {0x0b, 0x1f, 0x4b, 0xff};
    for (int c = 0; c < 4; c++) assert_near(image_at(&image, 32, 32)[c], navy[c], 2);
}

int main(void) {
    use_scratch_home();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_measure_finds_a_flashing_light),
        IN_SCRATCH(quick_changes_do_not_flash),
        IN_SCRATCH(reduced_motion_fades),
        IN_SCRATCH(a_crowded_loop_is_blended_and_says_so),
        IN_SCRATCH(artwork_keeps_its_colour_where_no_background_is_shown),
    };
    return cmocka_run_group_tests(tests, gpu_setup, gpu_teardown);
}
