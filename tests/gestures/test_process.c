// The viewer's side of the tracker, against shell scripts that stand in for it.
#include "platform/hands.h"
#include "support/event_log.h"
#include "support/test.h"

#include <glib/gstdio.h>

#define FOLDER BINARY_DIR "/tests/gestures-files"
#define PLUG FOLDER "/plug"

typedef struct {
    Hands *hands;
    EventLog log;
    int problems;
    char last_problem[256];
} Viewer;

// A shell command that prints a frame with an upright, flat hand at `x`.
static char *print_frame(double time, float x) {
    HandFrame frame = {.time = time, .count = 1};
    for (int i = 0; i < HAND_LANDMARKS; i++) frame.hands[0].landmarks[i][0] = x;
    frame.hands[0].landmarks[WRIST][1] = 0.5f;
    g_autofree char *line = hand_frame_format(&frame);
    return g_strdup_printf("echo '%s'", line);
}

// In `script`, `first` and `second` print frames at 0 and 1 seconds.
static Viewer start_viewer(const char *script, const char *source, HandsPace pace) {
    g_autofree char *first = print_frame(0, 0.25f), *second = print_frame(1, 0.75f);
    g_autofree char *text = g_strdup_printf("#!/bin/sh\nfirst() { %s; }\nsecond() { %s; }\n%s\n",
                                            first, second, script);
    g_mkdir_with_parents(FOLDER, 0755);
    assert_true(g_file_set_contents_full(FOLDER "/tracker", text, -1,
                                         G_FILE_SET_CONTENTS_CONSISTENT, 0755, NULL));
    g_setenv("CURLFIELD_HANDS", FOLDER "/tracker", true);
    Viewer viewer = {.hands = hands_start(source, (CameraUse){.hands = true}, pace, NULL)};
    assert_non_null(viewer.hands);
    return viewer;
}

static void advance(Viewer *viewer, double seconds) {
    g_autoptr(GError) error = NULL;
    GestureStep step = {.seconds = seconds, .aspect = 1, .sink = event_log_sink(&viewer->log)};
    if (hands_advance(viewer->hands, &step, &error)) return;
    viewer->problems++;
    g_strlcpy(viewer->last_problem, error->message, sizeof viewer->last_problem);
}

// Real time passes, but not the viewer's.
#define await(viewer, condition)                                                                   \
    for (int tries = 0; !(condition); tries++, g_usleep(2000), advance(viewer, 0))                 \
    assert_true(tries < 30000)

static const Event *pointer(const Viewer *viewer) {
    return &viewer->log.pointers[FIRST_HAND_POINTER];
}

TEST(a_line_reads_back_and_no_part_of_it_does) {
    HandFrame frame = {.time = 86400.04, .aspect = 1.5f, .count = 2}, read;
    frame.hands[1].landmarks[20][2] = -0.125f;
    g_autofree char *line = hand_frame_format(&frame);
    assert_true(hand_frame_parse(line, &read));
    assert_memory_equal(&read.hands, &frame.hands, sizeof frame.hands);
    assert_near(read.time + read.aspect + read.count, 86400.04 + 1.5 + 2, 1e-6);
    for (size_t length = strlen(line); length-- > 0;) {
        line[length] = 0;
        assert_false(hand_frame_parse(line, &read));
    }
    assert_false(hand_frame_parse("{\"time\": nan, \"hands\": []}", &read));
}

TEST(a_missing_tracker_says_what_to_install) {
    g_setenv("CURLFIELD_HANDS", FOLDER "/absent", true);
    g_autoptr(GError) error = NULL;
    assert_null(hands_start("camera", (CameraUse){.hands = true}, HANDS_LIVE, &error));
    assert_contains(error->message, "libxnnpack-dev");
}

TEST(an_output_waits_for_each_frame_and_takes_it_on_time) {
    Viewer viewer = start_viewer("sleep 0.1; first; sleep 0.1; second", "clip", HANDS_IN_STEP);
    advance(&viewer, 0);
    assert_near(pointer(&viewer)->x, 0.75, 1e-4);
    assert_near(hands_in_view(viewer.hands).hands[0].landmarks[0][0], 0.75, 1e-4);
    advance(&viewer, 0.9);
    assert_near(pointer(&viewer)->x, 0.75, 1e-4);
    advance(&viewer, 0.1);
    assert_near(pointer(&viewer)->x, 0.25, 0.01);
    advance(&viewer, 0.1);
    assert_int_equal(pointer(&viewer)->state, POINTER_OFF);
    assert_int_equal(hands_state(viewer.hands), HANDS_ENDED);
    assert_int_equal(viewer.problems, 0);
    hands_stop(viewer.hands, (EventSink){0});
}

TEST(the_hand_of_a_still_stays_until_stopped) {
    Viewer viewer = start_viewer("first", "still", HANDS_IN_STEP);
    for (int i = 0; i < 4; i++) advance(&viewer, 1);
    assert_int_equal(pointer(&viewer)->state, POINTER_ATTRACT);
    hands_stop(viewer.hands, event_log_sink(&viewer.log));
    assert_int_equal(pointer(&viewer)->state, POINTER_OFF);
}

TEST(a_crash_is_a_message) {
    Viewer viewer = start_viewer("printf '{\"time\": 0'; kill -KILL $$", "clip", HANDS_IN_STEP);
    advance(&viewer, 0);
    assert_string_equal(viewer.last_problem, "clip: the hand tracker stopped unexpectedly");
    hands_stop(viewer.hands, (EventSink){0});
}

TEST(a_tracker_that_hangs_in_mid_line_neither_blocks_nor_holds_on) {
    Viewer viewer = start_viewer("first; printf '{\"ti'; exec sleep 1000", "camera", HANDS_LIVE);
    await(&viewer, pointer(&viewer)->state == POINTER_ATTRACT);
    advance(&viewer, 1);
    assert_int_equal(pointer(&viewer)->state, POINTER_OFF);
    hands_stop(viewer.hands, (EventSink){0});
}

TEST(tracking_resumes_when_the_camera_returns) {
    g_remove(PLUG);
    Viewer viewer = start_viewer("cd \"$(dirname \"$0\")\"\n"
                                 "while [ -e plug ]; do first; sleep 0.02; done\n"
                                 "echo 'curlfield-hands: unplugged' >&2; exit 1",
                                 "camera", HANDS_LIVE);
    await(&viewer, viewer.problems == 1);
    assert_string_equal(viewer.last_problem, "unplugged");
    for (int i = 0; i < 20; i++, g_usleep(5000)) advance(&viewer, 1);
    assert_int_equal(viewer.problems, 1);

    assert_true(g_file_set_contents(PLUG, "", 0, NULL));
    for (int i = 0; i < 30000 && hands_state(viewer.hands) != HANDS_WATCHING; i++, g_usleep(2000))
        advance(&viewer, 0.1);
    assert_int_equal(pointer(&viewer)->state, POINTER_ATTRACT);

    g_remove(PLUG);
    await(&viewer, viewer.problems == 2);
    assert_int_equal(pointer(&viewer)->state, POINTER_OFF);
    assert_int_equal(hands_state(viewer.hands), HANDS_WAITING);
    hands_stop(viewer.hands, (EventSink){0});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_reads_back_and_no_part_of_it_does),
        cmocka_unit_test(a_missing_tracker_says_what_to_install),
        cmocka_unit_test(an_output_waits_for_each_frame_and_takes_it_on_time),
        cmocka_unit_test(the_hand_of_a_still_stays_until_stopped),
        cmocka_unit_test(a_crash_is_a_message),
        cmocka_unit_test(a_tracker_that_hangs_in_mid_line_neither_blocks_nor_holds_on),
        cmocka_unit_test(tracking_resumes_when_the_camera_returns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
