// State has one owner: what the engine keeps across scenes, refusals and takes.
#include "cli/start.h"
#include "output/program.h"

static const Size SIZE = {32, 32};

static void player_clear(Player *player) {
    assert_true(player_end(player, NULL));
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Player, player_clear)

// As a window begins that shows half of 4000 particles.
static Player begin(Gpu *gpu, const char *arguments) {
    g_auto(GStrv) words = g_strsplit(arguments, " ", -1);
    Settings base = settings_of("particles=4000");
    g_auto(Options) options = {0};
    g_auto(Start) start = {0};
    Player player = {0};
    g_autoptr(GError) error = NULL;
    if (options_parse(&options, words, &error) && start_resolve(&start, &options, &base, &error))
        player_begin(&player,
                     (EngineParams){.gpu = gpu, .size = SIZE, .is_live = true, .share = .5}, &start,
                     &error);
    assert_no_error(error);
    return player;
}

static Rig rig_of(const Player *player) {
    return (Rig){player->params, player->engine};
}

static bool set(const Player *player, const char *settings) {
    Rig rig = rig_of(player);
    return rig_try(&rig, settings, NULL);
}

static void send(Player *player, Event event) {
    event_send(player_sink(player), &event);
}

// Runs until nothing loads or fades.
static void settle(Player *player) {
    do {
        g_usleep(2000);
        assert_true(player_frame(player, &(FrameParams){.seconds = .02, .size = SIZE}, NULL));
    } while (engine_status(player->engine).is_changing);
}

static Take *record_nothing(Player *player) {
    assert_true(player_record(player, "a.take", SIZE, NULL));
    assert_true(player_stop_recording(player, NULL));
    Take *take = take_load("a.take", NULL);
    assert_non_null(take);
    return take;
}

static void put_picture(const char *path) {
    put_file(
        path,
        "<svg xmlns='http://www.w3.org/2000/svg' width='8' height='8'><rect width='8' height='8' fill='#00c000'/></svg>");
}

static void assert_shows_picture(Player *player) {
    settle(player);
    Rig rig = rig_of(player);
    g_auto(Image) image = rig_draw(&rig, 0);
    double greenness = 0;
    for (int i = 0; i < 64; i++) {
        const uint8_t *pixel = image_at(&image, 12 + i % 8, 12 + i / 8);
        greenness += (pixel[1] - MAX(pixel[0], pixel[2])) / 64.;
    }
    assert_between(greenness, 120, 255);
}

TEST(only_a_count_that_the_user_did_not_set_is_lowered) {
    g_auto(Player) player = begin(*state, "--scene swarm --autopilot on");
    assert_false(set(&player, "particles=1e12"));
    send(&player, (Event){.kind = EVENT_SHARE, .x = .25F});
    assert_int_equal(engine_frame_settings(player.engine)->particles, 1000);
    settle(&player);

    g_autoptr(Take) take = record_nothing(&player);
    const SettingsPatch *recorded = &take_outline(take)->opening.settings;
    assert_int_equal(recorded->values.particles, 4000);
    assert_false(recorded->has[SETTING_autopilot]);
    assert_int_equal(engine_frame_settings(player.engine)->particles, 1000);

    assert_true(set(&player, "particles=3000"));
    send(&player, (Event){.kind = EVENT_SHARE, .x = .1F});
    assert_int_equal(engine_frame_settings(player.engine)->particles, 3000);
}

TEST(a_take_starts_with_the_shape_on_screen_and_without_files_that_failed) {
    put_file("11.svg", "broken");
    put_picture("1.svg");
    put_picture("2.svg");
    g_auto(Player) player = begin(*state, "11.svg 1.svg missing.svg 2.svg");
    settle(&player);
    send(&player, (Event){.kind = EVENT_NEXT});
    settle(&player);
    g_autoptr(GError) missing = player_take_problem(&player), broken = player_take_problem(&player);
    assert_contains(missing->message, "missing.svg");
    assert_contains(broken->message, "11.svg");

    g_autoptr(Take) take = record_nothing(&player);
    Events shapes = take_outline(take)->opening.shapes;
    assert_int_equal(shapes.count, 2);
    assert_true(g_str_has_suffix(shapes.each[0].text, "2.svg"));
    assert_true(g_str_has_suffix(shapes.each[1].text, G_DIR_SEPARATOR_S "1.svg"));
}

TEST(a_picture_outlasts_scenes_and_seeds) {
    put_picture("a.svg");
    g_auto(Player) player = begin(*state, "--scene fluid --dissolve 0");
    send(&player, (Event){.kind = EVENT_FILE, .text = "a.svg"});
    static const char *const changes[] = {"", "seed=2", "scene=shapes", "scene=fluid"};
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        assert_true(set(&player, changes[i]));
        assert_shows_picture(&player);
    }
}

TEST(a_model_takes_the_fluids_place_unless_a_flag_holds_the_scene) {
    put_file("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    put_file("a.take", "0 set scene fluid\n0.01 file a.obj\n");
    g_auto(Player) loose = begin(*state, "--replay a.take");
    settle(&loose);
    assert_int_equal(engine_settings(loose.engine)->scene, SCENE_SHAPES);
    assert_null(player_take_problem(&loose));

    g_auto(Player) held = begin(*state, "--replay a.take --scene flow");
    settle(&held);
    assert_int_equal(engine_settings(held.engine)->scene, SCENE_FLOW);
    g_autoptr(GError) notice = player_take_problem(&held);
    assert_contains(notice->message, "a.obj is not shown");
}

TEST(settings_on_consecutive_lines_change_as_one) {
    put_file("a.take", "0.02 set scene fluid\n0.02 set palette ember\n");
    put_file("b.take", "0.02 set palette ember\n0.02 set scene fluid\n");
    program_run(SMALL "--replay a.take -o a.png");
    program_run(SMALL "--replay b.take -o b.png");
    assert_true(files_match("a.png", "b.png"));
    put_file("c.take",
             "0 set backend feedback\n0.02 set renderer splat\n0.02 set backend compute\n");
    program_run(SMALL "--replay c.take -o c.png");
}

static PFNGLGETERRORPROC real_get_error;

static GLenum GLAD_API_PTR fail_once(void) {
    glad_glGetError = real_get_error;
    return GL_INVALID_OPERATION;
}

TEST(a_change_is_taken_whole_or_not_at_all) {
    g_auto(Player) player = begin(*state, "--scene swarm");
    const Settings before = *engine_settings(player.engine);
    assert_false(set(&player, "speed=1 scene=flow field=missing.glsl"));
    real_get_error = glad_glGetError;
    glad_glGetError = fail_once;
    assert_false(set(&player, "speed=1 scene=fluid"));
    SettingsPatch wild = patch_of("speed=1 life=1");
    wild.values.life = NAN;
    assert_false(engine_apply(player.engine, &(Event){.kind = EVENT_SET, .patch = &wild}, NULL));
    assert_false(settings_differ(&before, engine_settings(player.engine), IN_ALL));
    settle(&player);
    assert_string_equal(engine_job(player.engine)->model.source.model, "sim/swarm.glsl");
}

TEST(a_take_that_changes_shape_is_shown_between_bars) {
    put_file("a.take",
             "0 size 100 100\n0 set scene fluid\n0 set background #f00\n1 size 200 100\n");
    program_run("-n 100 --replay a.take --duration 0 --size 160x80 -o wide.png");
    program_run("-n 100 --scene fluid --background '#f00' --size 80x80 -o square.png");
    g_auto(Image) wide = image_load("wide.png", false), square = image_load("square.png", false);
    for (int y = 0; y < 80; y++) {
        assert_memory_equal(image_at(&wide, 40, y), image_at(&square, 0, y), 80 * sizeof(uint32_t));
        assert_memory_equal(image_at(&wide, 39, y), "\xff\0\0", 3);
        assert_memory_equal(image_at(&wide, 120, y), "\xff\0\0", 3);
    }
}

TEST(every_setting_has_a_scene_and_a_page) {
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        assert_true(setting_table[id].flags & IN_ALL);
        assert_true(id == SETTING_scene ||
                    setting_table[id].flags & (ON_MOTION | ON_LOOK | ON_SOUND | ON_SETUP));
    }
}

int main(void) {
    use_scratch_home();
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(only_a_count_that_the_user_did_not_set_is_lowered),
        IN_SCRATCH(a_take_starts_with_the_shape_on_screen_and_without_files_that_failed),
        IN_SCRATCH(a_picture_outlasts_scenes_and_seeds),
        IN_SCRATCH(a_model_takes_the_fluids_place_unless_a_flag_holds_the_scene),
        IN_SCRATCH(settings_on_consecutive_lines_change_as_one),
        IN_SCRATCH(a_change_is_taken_whole_or_not_at_all),
        IN_SCRATCH(a_take_that_changes_shape_is_shown_between_bars),
        IN_SCRATCH(every_setting_has_a_scene_and_a_page),
    };
    return cmocka_run_group_tests(tests, gpu_setup, gpu_teardown);
}
