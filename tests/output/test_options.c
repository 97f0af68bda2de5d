#include "output/fixtures.h"

#include "cli/help.h"
#include "cli/start.h"

// A command line and all that is made from it.
typedef struct {
    char **words;
    Options options;
    Start start;
    GError *error;
} Command;

static void command_clear(Command *command) {
    start_clear(&command->start);
    options_clear(&command->options);
    g_strfreev(command->words);
    g_clear_error(&command->error);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Command, command_clear)

static Command parse_over(const Settings *base, const char *line) {
    Command command = {0};
    assert_true(g_shell_parse_argv(line, NULL, &command.words, NULL));
    if (options_parse(&command.options, command.words, &command.error))
        start_resolve(&command.start, &command.options, base, &command.error);
    return command;
}

static Command parse(const char *line) {
    Command command = parse_over(NULL, line);
    assert_no_error(command.error);
    return command;
}

TEST(values_may_be_attached_or_apart) {
    const char *lines[] = {"-n 2.5M", "-n2500k", "-n=2,500,000", "--particles=2.5e6",
                           "--Particles 2500000"};
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        g_auto(Command) command = parse(lines[i]);
        assert_int_equal(command.start.opening.settings.values.particles, 2500000);
    }
    g_auto(Command) command =
        parse("--size 641X361 --duration 2,5s --fps 29.97 --display 1 --yaw -30 -o a.MP4");
    assert_true(size_equal(command.options.size, (Size){641, 361}));
    assert_true(command.options.duration == 2.5 && command.options.fps == 29.97);
    assert_int_equal(command.options.display, 1);
    assert_true(command.start.opening.settings.values.yaw == -30);
}

TEST(a_switch_takes_on_off_or_nothing) {
    g_auto(Command) bare = parse("--reduce-motion photo.jpg --fullscreen");
    assert_true(bare.start.opening.settings.values.reduce_motion && bare.options.fullscreen);
    assert_int_equal(bare.options.shape_count, 1);
    g_auto(Command) off = parse("--reduce-motion off --fullscreen=no");
    assert_false(off.start.opening.settings.values.reduce_motion || off.options.fullscreen);
    assert_true(off.start.opening.settings.has[SETTING_reduce_motion]);
    assert_int_equal(off.options.shape_count, 0);
}

TEST(shapes_keep_their_order_and_bring_their_scene) {
    g_auto(Command) command = parse("a.png --text --help -- --b.obj");
    const Event *shapes = command.start.opening.shapes.each;
    assert_int_equal(command.start.opening.shapes.count, 3);
    assert_true(shapes[0].kind == EVENT_FILE && shapes[1].kind == EVENT_TEXT);
    assert_string_equal(shapes[1].text, "--help");
    assert_string_equal(shapes[2].text, "--b.obj");
    assert_int_equal(command.start.opening.settings.values.scene, SCENE_SHAPES);
    g_auto(Command) chosen = parse("a.png --scene flow");
    assert_int_equal(chosen.start.opening.settings.values.scene, SCENE_FLOW);
    assert_int_equal(chosen.start.opening.settings.values.emitter, EMITTER_SHAPE);
}

TEST(every_setting_is_a_flag_and_is_described) {
    g_autofree char *help = help_text();
    g_autofree char *json = help_settings_json();
    g_autofree char *bash = help_completion("bash", NULL);
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        const Setting *setting = &setting_table[id];
        g_autofree char *flag = g_strconcat("--", setting->name, NULL);
        g_autofree char *line = g_strdup_printf("%s '%s'", flag, setting->default_text);
        g_auto(Command) command = parse(line);
        assert_true(command.options.flags.has[id]);
        g_autofree char *row = g_strdup_printf("{\"name\": \"%s\", \"type\": ", setting->name);
        assert_contains(json, row);
        assert_contains(help, flag);
        assert_contains(bash, flag);
    }
    assert_contains(
        json, "\"choices\": [\"flow\", \"swarm\", \"shapes\", \"fluid\"], \"default\": \"flow\"");
    g_auto(GStrv) lines = g_strsplit(help, "\n", -1);
    for (char **line = lines; *line; line++) assert_in_range(g_utf8_strlen(*line, -1), 0, 80);
}

TEST(bash_completes_flags_and_values) {
    need_linux();
    g_autofree char *script = help_completion("bash", NULL);
    put_file("completion", script);
    g_autoptr(GBytes) offered =
        output_of("bash -c '. ./completion; _curlfield c --transp c; echo $COMPREPLY;"
                  "_curlfield c sw --scene; echo $COMPREPLY'");
    g_autoptr(GBytes) expected = g_bytes_new_static("--transparent\nswarm\n", 20);
    assert_true(g_bytes_equal(offered, expected));
    g_autofree char *page = help_man_page();
    assert_contains(page, ".TP\n.B \\-n, \\-\\-particles N\n");
}

TEST(wrong_usage_is_named) {
    static const char *const cases[][2] = {
        {"--partcles 5", "did you mean '--particles'?"},
        {"--ouptut=a.png", "'--ouptut'; did you mean '--output'?"},
        {"-seed 2", "did you mean '--seed'?"},
        {"--zzzzzzzz", "--help"},
        {"--scene flwo", "did you mean 'flow'?"},
        {"-n 0", "--particles: '0' is out of range"},
        {"-n", "--particles needs a value"},
        {"-o --loop", "--output needs a value"},
        {"--background", "quotes"},
        {"--size 1920", "--size: '1920' is not a size"},
        {"--size 16385x10", "1 to 16384"},
        {"--size 99999999999999999999x0", "1 to 16384"},
        {"--duration -1", "--duration"},
        {"--duration nan", "not a number"},
        {"--fps 0", "--fps"},
        {"--text ''", "empty"},
        {"-o a.jpg", ".png, .mp4"},
        {"-o a.mp4 --transparent", "cannot hold alpha"},
        {"-o a.png --loop", "one moment"},
        {"-o a.gif --fps 60", "above 50"},
        {"--loop", "or --output"},
        {"--preset nowhere", "there is no preset 'nowhere'"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Command) command = parse_over(NULL, cases[i][0]);
        assert_contains(command.error ? command.error->message : cases[i][0], cases[i][1]);
        assert_true(g_error_matches(command.error, CURLFIELD_ERROR, ERROR_USAGE));
    }
}

TEST(flags_beat_the_preset_which_beats_the_take) {
    put_file("a.take", "0 set seed 7\n0 set speed 1\n0 set life 1\n0 set wind 1\n0 text Hi\n");
    put_file("a.ini", "seed = 8\nlife = 2\nwind = 2\n");
    Settings base = settings_default();
    base.lift = 1;
    base.particles = 5;
    g_auto(Command) command = parse_over(&base, "--wind 0.5 --preset a.ini --replay a.take");
    assert_no_error(command.error);
    const Settings *settings = &command.start.opening.settings.values;
    assert_true(settings->speed == 1 && settings->life == 2 && settings->wind == 0.5);
    assert_true(settings->lift == settings_default().lift && settings->particles == 5);
    assert_false(command.start.opening.settings.has[SETTING_particles]);
    assert_int_equal(settings->seed, 7);
    assert_int_equal(settings->scene, SCENE_SHAPES);
    assert_string_equal(command.start.opening.shapes.each[0].text, "Hi");
}

TEST(an_output_misses_a_file_before_it_begins) {
    put_file("a.take", "1 next\n3600 file gone.png\n");
    g_auto(Command) window = parse("--replay a.take");
    assert_non_null(window.start.take);
    g_auto(Command) output = parse_over(NULL, "--replay a.take -o a.mp4");
    assert_contains(output.error->message, "a.take, line 2: there is no file gone.png");
    g_auto(Command) later = parse_over(NULL, "--text a later.png -o a.png");
    assert_contains(later.error->message, "later.png: no such file");
}

int main(void) {
    use_scratch_home();
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(values_may_be_attached_or_apart),
        IN_SCRATCH(a_switch_takes_on_off_or_nothing),
        IN_SCRATCH(shapes_keep_their_order_and_bring_their_scene),
        IN_SCRATCH(every_setting_is_a_flag_and_is_described),
        IN_SCRATCH(bash_completes_flags_and_values),
        IN_SCRATCH(wrong_usage_is_named),
        IN_SCRATCH(an_output_misses_a_file_before_it_begins),
        IN_SCRATCH(flags_beat_the_preset_which_beats_the_take),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
