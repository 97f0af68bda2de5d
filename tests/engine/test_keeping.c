// Undo, the list of shapes, pieces, shows, the crossfader and blackout.
#include "cli/start.h"
#include "engine/history.h"
#include "input/crossfader.h"
#include "input/storyboard.h"
#include "output/program.h"
#include "settings/preset.h"
#include "settings/preset_keys.h"
#include "settings/surprise.h"

#include <glib/gstdio.h>

static const Size SIZE = {32, 32};

typedef struct {
    Player player;
    History history;
    Instant now;
    Options options;
    char **words;
} Stage;

static void stage_clear(Stage *stage) {
    history_clear(&stage->history);
    assert_true(player_end(&stage->player, NULL));
    options_clear(&stage->options);
    g_strfreev(stage->words);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Stage, stage_clear)

static Stage begin(Gpu *gpu, const char *arguments) {
    Stage stage = {.words = g_strsplit(arguments, " ", -1)};
    Settings base = settings_of("particles=2000");
    g_auto(Start) start = {0};
    g_autoptr(GError) error = NULL;
    if (options_parse(&stage.options, stage.words, &error) &&
        start_resolve(&start, &stage.options, &base, &error)) {
        start.loops = stage.options.loop;
        player_begin(&stage.player,
                     (EngineParams){.gpu = gpu, .size = SIZE, .is_live = true, .share = 1}, &start,
                     &error);
    }
    assert_no_error(error);
    return stage;
}

static const Settings *settings_now(const Stage *stage) {
    return engine_settings(stage->player.engine);
}

// Lets `seconds` pass, and then waits for what is loading.
static void run(Stage *stage, double seconds) {
    FrameParams frame = {.seconds = .1, .size = SIZE, .unseen = true, .seen_in = INFINITY};
    for (long frames = lround(seconds * 10); frames > 0; frames--)
        assert_true(player_frame(&stage->player, &frame, NULL));
    frame.seconds = 0;
    frame.paused_seconds = 1;
    do assert_true(engine_frame(stage->player.engine, &frame, NULL));
    while (g_usleep(1000), engine_status(stage->player.engine).is_changing);
    stage->now = (Instant){stage->now.seconds + seconds, stage->now.frame + 1};
}

static void user_does(void *context, const Event *event) {
    Stage *stage = context;
    history_apply(&stage->history, stage->player.engine, event, stage->now, NULL);
}

static void user_sets(Stage *stage, const char *settings, double rest) {
    SettingsPatch patch = patch_of(settings);
    event_send_patch((EventSink){user_does, stage}, &patch);
    run(stage, rest);
}

static void user_adds(Stage *stage, EventKind kind, const char *text) {
    user_does(stage, &(Event){.kind = kind, .text = text});
    run(stage, .1);
}

static bool travel(Stage *stage, bool is_redo) {
    bool has_moved = (is_redo ? history_redo : history_undo)(&stage->history, stage->player.engine,
                                                             player_sink(&stage->player));
    run(stage, .1);
    return has_moved;
}

// "a [b] c", with the one whose turn it is in brackets. Free with g_free.
static char *list_of(const Stage *stage) {
    g_autoptr(GArray) shapes = g_array_new(false, false, sizeof(Event));
    int turn = engine_list(stage->player.engine, shapes);
    GString *text = g_string_new(NULL);
    for (int i = 0; i < (int)shapes->len; i++)
        g_string_append_printf(text, i == turn ? "[%s] " : "%s ",
                               g_array_index(shapes, Event, i).text);
    return g_strchomp(g_string_free(text, false));
}

#define assert_list(stage, expected)                                                               \
    do {                                                                                           \
        g_autofree char *list = list_of(stage);                                                    \
        assert_string_equal(list, expected);                                                       \
    } while (0)

static void put_picture(const char *path) {
    put_file(path, "<svg xmlns='http://www.w3.org/2000/svg' width='8' height='8'>"
                   "<rect width='8' height='8' fill='#00c000'/></svg>");
}

TEST(a_drag_is_one_step_and_undo_leaves_what_others_did) {
    g_auto(Stage) stage = begin(*state, "--speed 0.1");
    user_sets(&stage, "speed=0.2", .1);
    user_sets(&stage, "speed=0.3", 2);
    user_sets(&stage, "speed=0.4", .1);
    user_sets(&stage, "particles=900B", .1); // refused
    user_sets(&stage, "particles=500", .1);
    SettingsPatch other = patch_of("bloom=2");
    event_send_patch(player_sink(&stage.player), &other);

    assert_true(travel(&stage, false));
    assert_int_equal(settings_now(&stage)->particles, 2000);
    assert_false(engine_status(stage.player.engine).count_is_set);
    assert_true(travel(&stage, false) && settings_now(&stage)->speed == .3F);
    assert_true(travel(&stage, false) && settings_now(&stage)->speed == .1F);
    assert_false(travel(&stage, false));
    assert_near(settings_now(&stage)->bloom, 2, 0);
    assert_true(travel(&stage, true) && settings_now(&stage)->speed == .3F);
    user_sets(&stage, "wind=1", .1);
    assert_false(travel(&stage, true));
}

TEST(shapes_are_added_reordered_removed_and_brought_back) {
    put_picture("a.svg");
    put_file("broken.svg", "<");
    g_auto(Stage) stage = begin(*state, "--hold 0");
    user_adds(&stage, EVENT_FILE, "a.svg");
    user_adds(&stage, EVENT_TEXT, "B");
    user_adds(&stage, EVENT_FILE, "broken.svg");
    assert_list(&stage, "a.svg [B]");
    const Event swapped[] = {{.kind = EVENT_TEXT, .text = "B"},
                             {.kind = EVENT_FILE, .text = "a.svg"}};
    event_send_list((EventSink){user_does, &stage}, (Events){swapped, 2}, 1);
    run(&stage, .1);
    assert_list(&stage, "B [a.svg]");
    event_send_list((EventSink){user_does, &stage}, (Events){0}, 0);
    run(&stage, .1);
    assert_null(engine_status(stage.player.engine).shown);

    static const char *const past[] = {"B [a.svg]", "a.svg [B]", "[a.svg]", ""};
    for (size_t i = 0; i < G_N_ELEMENTS(past); i++) {
        assert_int_equal(settings_now(&stage)->scene, SCENE_SHAPES);
        assert_true(travel(&stage, false));
        assert_list(&stage, past[i]);
    }
    assert_int_equal(settings_now(&stage)->scene, SCENE_FLOW);
    assert_true(travel(&stage, true));
    assert_string_equal(engine_status(stage.player.engine).shown, "a.svg");
}

TEST(a_piece_opens_as_it_was_saved) {
    put_picture("a.svg");
    g_auto(Stage) first = begin(*state, "a.svg --text B --palette ember --hold 0");
    user_adds(&first, EVENT_NEXT, NULL);
    SettingsPatch drive = {0};
    assert_true(patch_parse(&drive, SETTING_drive, "bloom wave 0.5", NULL));
    event_send_patch(player_sink(&first.player), &drive);
    assert_true(player_save(&first.player, "Piece.TAKE", NULL));

    g_auto(Stage) second = begin(*state, "Piece.TAKE");
    assert_false(settings_differ(settings_now(&first), settings_now(&second), IN_ALL));
    g_autofree char *list = list_of(&second);
    assert_true(g_str_has_prefix(list, "[B] ") && g_str_has_suffix(list, "a.svg"));
    assert_false(engine_status(second.player.engine).count_is_set);
}

TEST(a_show_repeats_and_passes_over_a_file_that_has_gone) {
    put_picture("a.svg");
    g_autofree Storyboard *board = g_new0(Storyboard, 1);
    board->kind = BOARD_SHOW;
    Settings words = settings_of("scene=shapes bloom=1 transition=0.8 particles=2000"),
             picture = words;
    picture.bloom = 2;
    storyboard_keep(board, &words, &(Event){.kind = EVENT_TEXT, .text = "Hi"});
    storyboard_keep(board, &picture, &(Event){.kind = EVENT_FILE, .text = "a.svg"});
    board->each[0].seconds = board->each[1].seconds = 1;
    assert_true(
        storyboard_save(board, (Opening){.settings = patch_of_all(&words, 0)}, "show.take", NULL));
    storyboard_clear(board);

    g_auto(Stage) stage = begin(*state, "show.take");
    run(&stage, .5);
    for (int round = 0; round < 3; round++) {
        assert_string_equal(engine_status(stage.player.engine).shown, "Hi");
        assert_near(settings_now(&stage)->bloom, 1, 0);
        if (round == 1) g_unlink("a.svg");
        if (round == 2) put_picture("a.svg");
        run(&stage, 1);
        assert_contains(engine_status(stage.player.engine).shown, round == 1 ? "Hi" : "a.svg");
        assert_near(settings_now(&stage)->bloom, 2, 0);
        run(&stage, 1);
    }
    assert_true(player_is_replaying(&stage.player));
}

TEST(a_show_comes_back_to_the_scene_that_it_began_in) {
    put_file("a.take", "0.2 text Hi\n1 loop\n");
    g_auto(Stage) stage = begin(*state, "a.take");
    run(&stage, .9);
    assert_int_equal(settings_now(&stage)->scene, SCENE_SHAPES);
    run(&stage, .2);
    assert_int_equal(settings_now(&stage)->scene, SCENE_FLOW);
}

static void note_pointer(void *last, const Event *event) {
    if (event->kind == EVENT_POINTER && event->pointer == 0) *(Event *)last = *event;
}

TEST(a_take_that_loops_gives_its_pointer_to_a_visitor) {
    put_file("a.take", "0 pointer 0 0 attract\n0.5 preset gone.ini\n1 pointer 1 0 attract\n");
    Event visit = {.kind = EVENT_POINTER, .state = POINTER_REPEL, .y = .5F}, last = {0};
    g_auto(Stage) once = begin(*state, "a.take");
    assert_false(player_admit(&once.player, &visit));
    g_autoptr(GError) problem = player_take_problem(&once.player);
    assert_contains(problem->message, "line 2: there is no file gone.ini");

    g_auto(Stage) stage = begin(*state, "--replay a.take --loop");
    engine_listen(stage.player.engine, (EventSink){note_pointer, &last});
    assert_true(player_admit(&stage.player, &visit));
    event_send(player_sink(&stage.player), &visit);
    run(&stage, 4);
    assert_int_equal(last.state, POINTER_REPEL);
    visit.state = POINTER_OFF;
    player_admit(&stage.player, &visit);
    run(&stage, 3.5);
    assert_int_equal(last.state, POINTER_ATTRACT);
}

static void apply_look(void *settings, const Event *event) {
    if (event->patch) settings_patch(settings, event->patch);
}

TEST(the_cycle_comes_back_to_ones_own_look_and_keeps_ones_shapes) {
    g_auto(GStrv) names = preset_built_in_names();
    for (int keeps_shapes = 0; keeps_shapes < 2; keeps_shapes++) {
        Settings own = settings_of("scene=shapes palette=silver dissolve=0.9 particles=777"),
                 now = own;
        Cycle cycle = {0};
        int steps = 0;
        do {
            cycle_advance(&cycle, &now, keeps_shapes, (EventSink){apply_look, &now});
            assert_int_equal(now.particles, 777);
            assert_true(!keeps_shapes || (now.scene == SCENE_SHAPES && now.dissolve == .9F));
            assert_true(++steps <= (int)g_strv_length(names) + 1);
        } while (!looks_agree(&now, &own));
        assert_true(steps > 8);
    }
}

TEST(the_crossfader_ends_on_its_looks_and_does_not_flutter) {
    put_file("a.ini", "wind = -1\n");
    put_file("b.ini", "wind = 1\nscene = swarm\n");
    g_autofree Crossfader *fader = g_new0(Crossfader, 1);
    assert_true(crossfader_load(fader, 0, "a.ini", NULL) &&
                crossfader_load(fader, 1, "b.ini", NULL));
    static const struct {
        double position;
        SceneKind scene;
    } moves[] = {{0, SCENE_FLOW},   {.25, SCENE_FLOW},  {.52, SCENE_FLOW},
                 {.6, SCENE_SWARM}, {.48, SCENE_SWARM}, {1, SCENE_SWARM}};
    Settings now = settings_of("particles=777");
    for (size_t i = 0; i < G_N_ELEMENTS(moves); i++) {
        crossfader_move(fader, moves[i].position, &now, false, (EventSink){apply_look, &now});
        assert_near(now.wind, 2 * moves[i].position - 1, 1e-5);
        assert_int_equal(now.scene, moves[i].scene);
    }
    assert_true(looks_agree(&now, &fader->looks[1]) && now.particles == 777);
    now.scene = SCENE_SHAPES;
    crossfader_move(fader, 0, &now, true, (EventSink){apply_look, &now});
    assert_true(now.scene == SCENE_SHAPES && now.wind == -1);
}

TEST(blackout_dims_evenly_to_black_and_outlasts_a_new_take) {
    g_auto(Stage) stage = begin(*state, "--background #c8c8c8 --intensity 0.05");
    Rig rig = {stage.player.params, stage.player.engine};
    run(&stage, .1);
    rig_send(&rig, (Event){.kind = EVENT_BLACKOUT, .x = 1});
    for (int i = 1; i <= 5; i++) {
        g_auto(Image) image = rig_draw(&rig, FADE_SECONDS / 4);
        assert_near(image_mean(&image), 200 * fmax(1 - i / 4., 0), i < 4 ? 6 : 0);
    }
    assert_true(player_record(&stage.player, "a.take", SIZE, NULL));
    g_autofree char *take = get_file("a.take");
    assert_contains(take, "\n0 blackout on\n");
}

TEST(surprises_are_valid_and_all_different) {
    Random random = {1};
    Settings last = settings_of("scene=shapes");
    for (int i = 0; i < 200; i++) {
        SettingsPatch look = surprise_look(&random, &last, i % 2);
        for (SettingId id = 0; id < SETTING_COUNT; id++)
            assert_true(settings_check(&look.values, id, NULL));
        assert_false(look.has[SETTING_particles] || looks_agree(&look.values, &last));
        assert_true(i % 2 == 0 ||
                    (look.values.scene == last.scene && look.values.seed == last.seed));
        last = look.values;
    }
}

TEST(a_preset_is_renamed_without_loss_and_put_on_a_key) {
    SettingsPatch preset = patch_of("speed=1");
    g_autofree char *one = preset_path_of_name("One", NULL),
                    *two = preset_path_of_name("Two", NULL);
    assert_true(preset_save(&preset, one, false, NULL) && preset_save(&preset, two, false, NULL));
    assert_false(preset_rename("One", "TWO", NULL) || preset_rename("One", "fire", NULL) ||
                 preset_rename("One", "../x", NULL));
    assert_true(preset_rename("One", "ONE", NULL) && preset_put_on_key("ONE", 3, NULL) &&
                preset_put_on_key("ONE", 2, NULL) && preset_put_on_key("Gone", 1, NULL));
    g_auto(GStrv) keys = preset_keys(), built_in = preset_built_in_names();
    assert_string_equal(keys[0], built_in[0]);
    assert_string_equal(keys[1], "ONE");
    assert_string_equal(keys[2], built_in[2]);
}

int main(void) {
    use_scratch_home();
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(a_drag_is_one_step_and_undo_leaves_what_others_did),
        IN_SCRATCH(shapes_are_added_reordered_removed_and_brought_back),
        IN_SCRATCH(a_piece_opens_as_it_was_saved),
        IN_SCRATCH(a_show_repeats_and_passes_over_a_file_that_has_gone),
        IN_SCRATCH(a_show_comes_back_to_the_scene_that_it_began_in),
        IN_SCRATCH(a_take_that_loops_gives_its_pointer_to_a_visitor),
        IN_SCRATCH(the_cycle_comes_back_to_ones_own_look_and_keeps_ones_shapes),
        IN_SCRATCH(the_crossfader_ends_on_its_looks_and_does_not_flutter),
        IN_SCRATCH(blackout_dims_evenly_to_black_and_outlasts_a_new_take),
        IN_SCRATCH(surprises_are_valid_and_all_different),
        IN_SCRATCH(a_preset_is_renamed_without_loss_and_put_on_a_key),
    };
    return cmocka_run_group_tests(tests, gpu_setup, gpu_teardown);
}
