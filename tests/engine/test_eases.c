// Settings that travel: a take's `ease` and `preset` lines, the number keys, and shots.
#include "cli/start.h"
#include "input/storyboard.h"
#include "output/program.h"
#include "settings/preset.h"
#include "support/flashes.h"

enum { FPS = 20 };

static const Size SIZE = {48, 32};

typedef struct {
    Player player;
} Show;

static void show_clear(Show *show) {
    player_end(&show->player, NULL);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Show, show_clear)

static const Settings *play_until(Show *show, double time) {
    while (show->player.time < time - 1e-6) {
        FrameParams frame = {.seconds = 1. / FPS, .size = SIZE, .unseen = true, .seen_in = 100};
        assert_true(player_frame(&show->player, &frame, NULL));
    }
    assert_null(player_take_problem(&show->player));
    return engine_frame_settings(show->player.engine);
}

// Of "a.take", which is written first unless `text` is NULL.
static Show show_take(Gpu *gpu, const char *text) {
    if (text) put_file("a.take", text);
    Options options = {.replay = "a.take", .flags = patch_of("particles=500")};
    g_auto(Start) start = {0};
    g_autoptr(GError) error = NULL;
    Show show = {0};
    if (start_resolve(&start, &options, NULL, &error) &&
        player_begin(&show.player, (EngineParams){.gpu = gpu, .size = SIZE}, &start, &error))
        player_frame(&show.player, &(FrameParams){.size = SIZE}, &error);
    assert_no_error(error);
    return show;
}

TEST(numbers_follow_their_curves) {
    g_auto(Show) show =
        show_take(*state, "0 set wind 0\n0 set lift 0\n0 set bloom 0\n0 set focus 0\n"
                          "1 ease wind 1 2 linear\n1 ease lift 1 2 IN # a comment\n"
                          "1 ease bloom 1 2 out\n1 ease focus 1 2\n");
    assert_near(take_outline(show.player.take)->seconds, 3, 0);
    for (int i = 0; i <= 5; i++) {
        double part = fmin(i / 4., 1);
        const Settings *now = play_until(&show, 1 + i / 2.);
        assert_near(now->wind, part, 1e-5);
        assert_near(now->lift, part * part, 1e-5);
        assert_near(now->bloom, 1 - (1 - part) * (1 - part), 1e-5);
        assert_near(now->focus, 3 * part * part - 2 * part * part * part, 1e-5);
        assert_near(engine_settings(show.player.engine)->wind, 1, 0);
    }
}

TEST(colours_and_palettes_travel) {
    g_auto(Show) show =
        show_take(*state, "0 set palette #000000,#c80000\n0 set background #000000\n"
                          "0 ease palette #0000c8, #00c800, #ffffff 2 linear\n"
                          "0 ease background #204060 2 # blue\n");
    const Settings *now = play_until(&show, 1);
    g_autofree char *palette = settings_format(now, SETTING_palette);
    g_autofree char *background = settings_format(now, SETTING_background);
    assert_string_equal(palette, "#000064,#326400,#e48080");
    assert_string_equal(background, "#102030");
}

TEST(an_ease_leaves_from_where_the_last_was_and_a_set_ends_it) {
    g_auto(Show) show =
        show_take(*state, "0 ease wind 2 2 linear\n1 ease wind -1 2 linear\n2.5 set wind 0.25\n");
    assert_near(play_until(&show, 1)->wind, 1, .051);
    assert_near(play_until(&show, 2)->wind, 0, .03);
    assert_near(play_until(&show, 2.5)->wind, .25, 0);
}

TEST(a_preset_line_moves_the_settings) {
    put_file("my look.ini", "wind = 1\nemitter = ring\n");
    g_auto(Show) show =
        show_take(*state, "0 preset fire\n1 preset my look.ini 2\n4 preset \"my look.ini\"\n");
    SettingsPatch fire;
    assert_true(preset_load("fire", &fire, NULL));
    assert_near(play_until(&show, .5)->life, fire.values.life, 0);
    const Settings *now = play_until(&show, 2);
    assert_int_equal(now->emitter, EMITTER_RING);
    assert_near(now->wind, .5, 1e-5);
    assert_near(now->life, (fire.values.life + settings_default().life) / 2, 1e-5);
    assert_int_equal(now->particles, 500);
    assert_near(play_until(&show, 5)->wind, 1, 0);
}

TEST(bad_lines_say_why) {
    static const char *const cases[][2] = {
        {"1 ease speed 1", "a value and seconds"},
        {"1 ease speed 1 2 bouncy", "unknown curve"},
        {"1 ease scene fluid 2", "cannot move"},
        {"1 ease particles 5 2", "cannot move"},
        {"1 ease speed 99 2", "out of range"},
        {"1 ease speed 1 -2", "out of range"},
        {"1 ease", "a value and seconds"},
        {"1 preset fyre 2", "did you mean 'fire'"},
        {"1 preset", "nothing follows"},
        {"1 signals 0 2", "out of range for bass"},
        {"1 set drive speed base 1", "unknown signal"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strdup(cases[i][0]);
        g_autoptr(GError) error = NULL;
        assert_null(take_parse(text, "a.take", ".", &error));
        assert_contains(error->message, cases[i][1]);
    }
}

// Ink is the hardest: its background passes from black to paper, and its medium changes on the way.
TEST(number_keys_neither_cut_nor_flash) {
    enum { FRAMES = 3 * FPS };
    static const int periods[] = {FRAMES, 3, 10};
    for (size_t i = 0; i < G_N_ELEMENTS(periods); i++) {
        g_auto(Rig) rig =
            rig_open((EngineParams){.gpu = *state, .size = SIZE}, "particles=2000 transition=0.8");
        double luminance[FRAMES];
        for (int frame = 0; frame < FRAMES; frame++) {
            g_auto(Image) image = rig_draw(&rig, 1. / FPS);
            luminance[frame] = image_luminance(&image);
            if (frame % periods[i]) continue;
            SettingsPatch preset;
            assert_true(preset_load(frame / periods[i] % 2 ? "silk" : "ink", &preset, NULL));
            SettingsPatch look = preset_look(&preset);
            rig_send(&rig, (Event){.kind = EVENT_LOOK, .patch = &look, .x = USUAL_TRANSITION});
        }
        Flashes flashes = flashes_of(luminance, FRAMES, FPS);
        assert_between(flashes.a_second, 0, 3);
        assert_between(flashes.largest_step, 0, .15);
        if (i == 0) assert_between(flashes.range, .4, 1);
    }
}

TEST(a_shot_is_an_ordinary_take_through_its_moments) {
    g_autofree Storyboard *board = g_new0(Storyboard, 1);
    static const char *const moments[] = {"yaw=-40", "wind=2", "yaw=60 wind=1 medium=ink",
                                          "yaw=0 zoom=2"};
    for (size_t i = 0; i < G_N_ELEMENTS(moments); i++) {
        Settings settings = settings_of(moments[i]);
        assert_true(storyboard_keep(board, &settings, NULL));
    }
    storyboard_remove(board, 1);
    board->each[1].seconds = 2;
    Settings defaults = settings_default();
    assert_true(storyboard_save(
        board, (Opening){.settings = patch_of_all(&defaults, SETTING_UNRECORDED)}, "a.take", NULL));

    g_auto(Show) show = show_take(*state, NULL);
    assert_near(take_outline(show.player.take)->seconds, 6, 1e-4);
    assert_near(play_until(&show, 0)->yaw, -40, 0);
    assert_near(play_until(&show, 1)->yaw, 10, 4);
    const Settings *now = play_until(&show, 2);
    assert_near(now->yaw, 60, .3);
    assert_int_equal(now->medium, MEDIUM_INK);
    assert_near(play_until(&show, 6)->zoom, 2, .01);
}

int main(void) {
    use_scratch_home();
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(numbers_follow_their_curves),
        IN_SCRATCH(colours_and_palettes_travel),
        IN_SCRATCH(an_ease_leaves_from_where_the_last_was_and_a_set_ends_it),
        IN_SCRATCH(a_preset_line_moves_the_settings),
        IN_SCRATCH(bad_lines_say_why),
        IN_SCRATCH(number_keys_neither_cut_nor_flash),
        IN_SCRATCH(a_shot_is_an_ordinary_take_through_its_moments),
    };
    return cmocka_run_group_tests(tests, gpu_setup, gpu_teardown);
}
