// What a session keeps beside its engine: the wanted count, and the shapes for a take.
#include "support/test.h"
#include "window/session.h"

#include <glib/gstdio.h>

static const Size SIZE = {32, 32};

static Session begin(Gpu *gpu, const Event *shapes, int shape_count) {
    Start start = {.settings = settings_default(), .shapes = shapes, .shape_count = shape_count};
    start.settings.particles = 4000;
    start.settings.scene = shapes ? SCENE_SHAPES : SCENE_SWARM;
    Session session = {.gpu = gpu, .share = .5};
    assert_true(session_begin(&session, &start, SIZE, NULL));
    return session;
}

static bool set(Session *session, SettingId id, const char *text) {
    return session_apply(session, &(Event){.kind = EVENT_SET, .setting = id, .text = text}, NULL);
}

static int64_t shown_count(const Session *session) {
    return engine_settings(session->engine)->particles;
}

// Records nothing, and reads that take back.
static Take *take_of(Session *session) {
    g_autofree char *path = NULL;
    g_close(g_file_open_tmp(NULL, &path, NULL), NULL);
    assert_true(session_record(session, path, SIZE, NULL));
    assert_true(session_stop_recording(session, NULL));
    Take *take = take_load(path, NULL);
    g_unlink(path);
    assert_non_null(take);
    return take;
}

TEST(only_a_count_that_the_user_did_not_set_is_lowered) {
    Session session = begin(*state, NULL, 0);
    assert_true(set(&session, SETTING_autopilot, "on"));
    assert_false(set(&session, SETTING_particles, "1e12"));
    assert_true(session_show_share(&session, .25, NULL));
    assert_int_equal(shown_count(&session), 1000);

    Take *take = take_of(&session);
    assert_int_equal(take_outline(take)->settings.values.particles, 4000);
    assert_int_not_equal(take_outline(take)->settings.values.autopilot, ALWAYS);
    take_free(take);

    assert_true(set(&session, SETTING_particles, "3000"));
    assert_true(session_show_share(&session, .1, NULL));
    assert_int_equal(shown_count(&session), 3000);
    assert_true(session_end(&session, NULL));
}

TEST(a_take_starts_with_the_shape_on_screen_and_without_files_that_failed) {
    const Event shapes[] = {{.kind = EVENT_TEXT, .text = "a"},
                            {.kind = EVENT_FILE, .text = "missing.png"},
                            {.kind = EVENT_TEXT, .text = "b"}};
    Session session = begin(*state, shapes, 3);
    for (int word = 0; word <= 2; word += 2) {
        if (word) assert_true(session_apply(&session, &(Event){.kind = EVENT_NEXT}, NULL));
        for (int i = 0; g_strcmp0(engine_status(session.engine).shown, shapes[word].text); i++) {
            assert_between(i, 0, 6000);
            g_usleep(10000);
            assert_true(
                session_frame(&session, &(FrameParams){.size = SIZE, .unseen = true}, NULL));
        }
    }
    g_autoptr(GError) problem = session_take_problem(&session);
    assert_contains(problem ? problem->message : NULL, "missing.png");
    assert_true(session_advance(&session, 1, (EventSink){0}, NULL));

    Take *take = take_of(&session);
    assert_int_equal(take_outline(take)->shape_count, 2);
    assert_string_equal(take_outline(take)->shapes[0].text, "b");
    take_free(take);
    assert_true(session_end(&session, NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_count_that_the_user_did_not_set_is_lowered),
        cmocka_unit_test(a_take_starts_with_the_shape_on_screen_and_without_files_that_failed),
    };
    return cmocka_run_group_tests(tests, gpu_setup, gpu_teardown);
}
