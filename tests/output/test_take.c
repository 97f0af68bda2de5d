#include "output/fixtures.h"

#include "input/take.h"
#include "input/take_recorder.h"
#include "support/event_log.h"

#include <glib/gstdio.h>
#include <sys/stat.h>

static Take *load(const char *path) {
    g_autoptr(GError) error = NULL;
    Take *take = take_load(path, &error);
    assert_no_error(error);
    return take;
}

static Take *type(const char *text) {
    put_file("typed.take", text);
    return load("typed.take");
}

// Every event but the pointers' and the camera's, as words.
static void note(void *context, const Event *event) {
    assert_true(isfinite(event->x) && isfinite(event->y));
    assert_in_range(event->pointer, 0, MOST_POINTERS - 1);
    static const char *const words[EVENT_COUNT] = {
        [EVENT_FILE] = "file",   [EVENT_TEXT] = "text",         [EVENT_FADE] = "fade",
        [EVENT_NEXT] = "next",   [EVENT_PREVIOUS] = "previous", [EVENT_RESET] = "reset",
        [EVENT_CLEAR] = "clear",
    };
    for (SettingId id = 0; event->kind == EVENT_SET && id < SETTING_COUNT; id++) {
        g_autofree char *value =
            event->patch->has[id] ? settings_format(&event->patch->values, id) : NULL;
        if (value) g_string_append_printf(context, "%s(%s)", setting_table[id].name, value);
    }
    const char *word = words[event->kind];
    if (word) g_string_append_printf(context, "%s(%s)", word, event->text ? event->text : "");
}

static void assert_plays(Take *take, double seconds, const char *expected) {
    g_autoptr(GString) notes = g_string_new(NULL);
    take_play(take, seconds, false, (EventSink){note, notes});
    assert_string_equal(notes->str, expected);
}

// The file stands for every take that users have recorded. It must never be edited.
TEST(version_1_opens_whole) {
    g_autoptr(Take) take = load(DATA_DIR "/version-1.take");
    const TakeOutline *outline = take_outline(take);
    assert_int_equal(outline->opening.settings.values.seed, 7);
    assert_int_equal(outline->opening.shapes.count, 2);
    assert_string_equal(outline->opening.shapes.each[0].text, "Two\n\"lines\"");
    assert_true(outline->seconds == 4);
    assert_int_equal(outline->opening.settings.values.fluid_rate, 60); // by migration
    EventLog log = {0};
    take_play(take, 1, false, event_log_sink(&log));
    assert_int_equal(log.pointers[6].state, POINTER_REPEL);
    assert_near(log.pointers[0].x, 0.5, 1e-6);
    assert_near(log.orbit_x, 0.25, 1e-6);
    assert_plays(take, 4,
                 "fade()palette(ember)next()previous()text(#1)file(dropped.png)clear()reset()");
}

TEST(pointers_are_interpolated_but_not_from_off) {
    g_autoptr(Take) take = type("0.5 pointer 0.25 0.5 attract\n1.5 pointer 0.75 0.1 repel\n"
                                "2 pointer 0.75 0.1 off\n4 pointer 0 0 hover\n");
    static const struct {
        double time, x;
        PointerState state;
    } moments[] = {{0.4, 0, POINTER_OFF},     {0.5, 0.25, POINTER_ATTRACT},
                   {1, 0.5, POINTER_ATTRACT}, {1.7, 0.75, POINTER_REPEL},
                   {3, 0.75, POINTER_OFF},    {9, 0, POINTER_HOVER}};
    EventLog log = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(moments); i++) {
        take_play(take, moments[i].time, false, event_log_sink(&log));
        assert_near(log.pointers[0].x, moments[i].x, 1e-6);
        assert_int_equal(log.pointers[0].state, moments[i].state);
    }
}

TEST(an_orbit_is_spread_over_its_length) {
    g_autoptr(Take) take = type("1 orbit 0.4 -0.2 2\n");
    EventLog log = {0};
    for (int frame = 0; frame < 96; frame++) {
        take_play(take, frame / 24., false, event_log_sink(&log));
        assert_near(log.orbit_x, 0.2 * CLAMP(frame / 24. - 1, 0, 2), 1e-5);
    }
    assert_near(log.orbit_y, -0.2, 1e-5);
    assert_true(take_outline(take)->seconds == 3);
}

TEST(a_pinned_setting_stays) {
    g_autoptr(Take) take = type("1 SET particles 2k\r\n1,5 set Speed = 0,5 # slow\r\n2 next #go");
    take_pin(take, &(SettingsPatch){.has[SETTING_particles] = true});
    assert_plays(take, 2, "speed(0.5)next()");
    take_rewind(take);
    assert_plays(take, 1.5, "speed(0.5)");
}

static TakeRecorder *record(const char *path, const Event *shape) {
    Settings settings = settings_default();
    TakeRecorder *recorder = take_recorder_open(
        path, &(Opening){.settings = patch_of_all(&settings, 0), .shapes = {shape, shape != NULL}},
        NULL, NULL);
    assert_non_null(recorder);
    return recorder;
}

// Uneven frames, with rests, in a comma locale.
TEST(a_recording_replays_frame_for_frame) {
    enum { FRAMES = 400 };
    use_german_numbers();
    static EventLog performed[FRAMES];
    double times[FRAMES], time = 0;
    EventLog log = {0};
    Random random = {5};
    TakeRecorder *recorder = record("a.take", NULL);
    for (int frame = 0; frame < FRAMES; frame++) {
        for (uint32_t count = random_bits(&random) % 3; count > 0; count--) {
            Event event = {
                .kind = random_bits(&random) % 4 ? EVENT_POINTER : EVENT_ORBIT,
                .pointer = (int)(random_bits(&random) % 3 * 3),
                .state = random_bits(&random) % 4,
                .x = (float)random_between(&random, 0, 1),
                .y = (float)random_between(&random, 0, 1),
            };
            event_send(event_log_sink(&log), &event);
            event_send(take_recorder_sink(recorder), &event);
        }
        double seconds = random_between(&random, 0.004, 0.04);
        assert_true(take_recorder_advance(recorder, seconds, NULL));
        times[frame] = time += seconds;
        performed[frame] = log;
    }
    assert_true(take_recorder_close(recorder, NULL));

    g_autoptr(Take) take = load("a.take");
    log = (EventLog){0};
    for (int frame = 0; frame < FRAMES; frame++) {
        take_play(take, times[frame], false, event_log_sink(&log));
        assert_near(log.orbit_x, performed[frame].orbit_x, 1e-3);
        for (int i = 0; i < MOST_POINTERS; i++) {
            const Event *was = &performed[frame].pointers[i], *is = &log.pointers[i];
            assert_int_equal(is->state, was->state);
            assert_true(was->state == POINTER_OFF || (is->x == was->x && is->y == was->y));
        }
    }
}

TEST(settings_and_words_are_recorded) {
    const char *words = " a \"b\" \\n # c\n1 reset";
    TakeRecorder *recorder = record("a.take", NULL);
    SettingsPatch patch = patch_of("speed=1.25");
    event_send_patch(take_recorder_sink(recorder), &patch);
    event_send(take_recorder_sink(recorder), &(Event){.kind = EVENT_TEXT, .text = words});
    take_recorder_advance(recorder, 1, NULL);
    take_recorder_close(recorder, NULL);
    g_autoptr(Take) take = load("a.take");
    g_autofree char *expected = g_strdup_printf("speed(1.25)text(%s)", words);
    assert_plays(take, 1, expected);
}

TEST(a_take_survives_a_kill_at_any_byte) {
    TakeRecorder *recorder = record("a.take", NULL);
    for (int frame = 0; frame < 200; frame++) take_recorder_advance(recorder, 0.02, NULL);
    g_autoptr(Take) idle = load("a.take");
    assert_between(take_outline(idle)->seconds, 3, 4.001);
    event_send(take_recorder_sink(recorder),
               &(Event){.state = POINTER_ATTRACT, .x = 0.5F, .y = 0.5F});
    take_recorder_advance(recorder, 0.02, NULL);
    g_autofree char *text = get_file("a.take");
    take_recorder_close(recorder, NULL);
    for (size_t cut = 0; cut < 34; cut++) {
        g_autofree char *torn = g_strndup(text, strlen(text) - cut);
        g_autoptr(Take) take = type(torn);
        assert_between(take_outline(take)->seconds, 3, 4.021);
    }
}

TEST(a_take_moves_with_its_pictures) {
    put_file("old/art/a b.png", "");
    put_file("far/c.png", "");
    TakeRecorder *recorder =
        record("old/a.take", &(Event){.kind = EVENT_FILE, .text = "old/art/a b.png"});
    event_send(take_recorder_sink(recorder), &(Event){.kind = EVENT_FILE, .text = "far/c.png"});
    take_recorder_advance(recorder, 1, NULL);
    take_recorder_close(recorder, NULL);
    g_rename("old", "new");
    g_rename("far/c.png", "new/c.png");
    g_autoptr(Take) take = load("new/a.take");
    assert_contains_path(take_outline(take)->opening.shapes.each[0].text, "/new/art/a b.png");
    g_autofree char *written = get_file("new/a.take");
    assert_contains(written, "art/a b.png");
    g_autoptr(GString) notes = g_string_new(NULL);
    take_play(take, 1, false, (EventSink){note, notes});
    assert_contains_path(notes->str, "/new/c.png)");
}

TEST(a_bad_line_is_named) {
    static const char *const cases[][2] = {
        {"# x\n\n1 pointr 0 0 off",
         "a.take, line 3: unknown event 'pointr'; did you mean 'pointer'?"},
        {"1 pointer 640 360 attract", "640 is out of range for x (0 to 1"},
        {"1 pointer 0.5 0.5", "the pointer state is missing"},
        {"1 pointer 0 0 hover 8", "out of range"},
        {"2 next\n1 next", "line 2: the time 1 is before the line above"},
        {"# nothing\n", "a.take is empty"},
        {"next", "the time in seconds"},
        {"1 next please", "one word too many"},
        {"1 set speed 99", "speed: '99' is out of range"},
        {"1 text \"open", "closing quote"},
        {"0 version 99", "later release"},
        {"1 set output a.png", "unknown setting"},
        {"1 set hands camera", "unknown setting"},
        {"1 file pipe", "not a regular file"},
        {"1 set field pipe", "not a regular file"},
    };
    make_pipe("pipe");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        put_file("a.take", cases[i][0]);
        g_autoptr(GError) error = NULL;
        assert_null(take_load("a.take", &error));
        assert_contains(error->message, cases[i][1]);
    }
}

TEST(damaged_takes_play_or_name_a_line) {
    g_autofree char *sample = get_file(DATA_DIR "/version-1.take");
    g_autofree char *folder = g_get_current_dir();
    g_autoptr(GString) notes = g_string_new(NULL);
    Random random = {1};
    int played = 0;
    for (int round = 0; round < 3000; round++) {
        g_autofree char *text = mutate(sample, &random);
        g_autoptr(GError) error = NULL;
        g_autoptr(Take) take = take_parse(text, "a.take", folder, &error);
        if (!take) assert_contains(error->message, "a.take, line ");
        for (int frame = 0; take && frame < 20; frame++)
            take_play(take, frame * 0.25, false, (EventSink){note, notes});
        played += take != NULL;
    }
    assert_in_range(played, 1, 2999);
}

int main(void) {
    use_scratch_home();
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(version_1_opens_whole),
        IN_SCRATCH(pointers_are_interpolated_but_not_from_off),
        IN_SCRATCH(an_orbit_is_spread_over_its_length),
        IN_SCRATCH(a_pinned_setting_stays),
        IN_SCRATCH(a_recording_replays_frame_for_frame),
        IN_SCRATCH(settings_and_words_are_recorded),
        IN_SCRATCH(a_take_survives_a_kill_at_any_byte),
        IN_SCRATCH(a_take_moves_with_its_pictures),
        IN_SCRATCH(a_bad_line_is_named),
        IN_SCRATCH(damaged_takes_play_or_name_a_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
