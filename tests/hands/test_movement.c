// From a video file, through the tracker's pictures and the optical flow, to moved particles.
#include "hands/fixtures.h"

#define RUN "\"$viewer\" -n 2000 --size 96x54 --air-grid 16 --fps 10 --duration 0.6 "

static void succeed(const char *command) {
    g_autofree char *output = NULL;
    if (shell(command, &output) != 0) fail_msg("%s", output);
}

TEST(movement_stirs_with_no_model_and_a_take_repeats_it) {
    succeed("ffmpeg -v error -f lavfi -i color=gray:320x180:10 -f lavfi -i testsrc2=96x96:10 "
            "-filter_complex overlay=40+80*t:40 -t 1 clip.avi");
    succeed(RUN "-o plain.ply");
    succeed("CURLFIELD_MODELS=absent " RUN "--camera clip.avi --record body.take -o body.ply");
    succeed("! cmp plain.ply body.ply");
    succeed(RUN "--replay body.take -o replay.ply && cmp body.ply replay.ply");
}

TEST(pictures_leave_the_tracker_only_when_asked_for) {
    succeed("ffmpeg -v error -f lavfi -i testsrc2=64x48 -frames:v 1 still.png");
    succeed("\"$tracker\" --no-hands --pictures still.png | grep -q ^picture");
    succeed(
        "\"$tracker\" --no-hands still.png >lines && grep -q time lines && ! grep picture lines");
}

TEST(two_sources_and_a_screensaver_are_refused) {
    g_autofree char *two = NULL, *saver = NULL;
    assert_int_equal(shell(RUN "--camera a.mp4 --hands b.mp4 -o bad.png", &two), 2);
    assert_contains(two, "share one source");
    assert_int_equal(shell("\"$viewer\" --screensaver --camera a.mp4", &saver), 2);
    assert_contains(saver, "opens no camera");
}

int main(void) {
    enter_scratch_folder("movement");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(movement_stirs_with_no_model_and_a_take_repeats_it),
        cmocka_unit_test(pictures_leave_the_tracker_only_when_asked_for),
        cmocka_unit_test(two_sources_and_a_screensaver_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
