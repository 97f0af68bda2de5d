// A video file as a shape, and as the fluid's dye.
#include "support/rig.h"
#include "video/reel.h"

#include <glib/gstdio.h>

#define FOLDER BINARY_DIR "/tests/videos"

// Red for 0.2 s and then blue for 0.4 s.
#define RED_THEN_BLUE                                                                              \
    "-f lavfi -i color=red:64x32:5:d=0.6 -f lavfi -i color=blue:64x32:5:d=0.6 -filter_complex "    \
    "\"overlay=enable='gt(t,0.1)'\""

static void make_video(const char *path, const char *arguments) {
    g_mkdir_with_parents(FOLDER, 0755);
    g_autofree char *line =
        g_strconcat("ffmpeg -nostdin -v error -y ", arguments, " '", path, "'", NULL);
    g_auto(GStrv) words = NULL;
    assert_true(g_shell_parse_argv(line, NULL, &words, NULL));
    g_autoptr(Child) ffmpeg = child_start((const char **)words, NULL);
    assert_true(ffmpeg && child_wait(ffmpeg, NULL));
}

static Rig open_on(Gpu *gpu, const char *path, const char *settings) {
    Event file = {.kind = EVENT_FILE, .text = path};
    return rig_open(
        (EngineParams){.gpu = gpu, .size = {64, 36}, .shapes = {.each = &file, .count = 1}},
        settings);
}

// Red less blue, in the middle of the frame.
static int redness_after(Rig *rig, double seconds) {
    g_auto(Image) image = rig_draw(rig, seconds);
    const uint8_t *middle = image.pixels[18 * 64 + 32];
    return middle[0] - middle[2];
}

static void it_plays_in_step_with_simulated_time_and_repeats(void **state) {
    const char *paths[] = {FOLDER "/colours.MP4", FOLDER "/colours.gif"};
    const char *scenes[] = {"scene=shapes particles=20000",
                            "scene=fluid particles=1000 fluid-grid=32"};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        make_video(paths[i], RED_THEN_BLUE);
        for (size_t j = 0; j < G_N_ELEMENTS(scenes); j++) {
            g_auto(Rig) rig = open_on(*state, paths[i], scenes[j]);
            assert_between(redness_after(&rig, 0.15), 60, 255);
            assert_between(redness_after(&rig, 0.1), -255, -60);
            assert_between(redness_after(&rig, 0.25), -255, -60);
            assert_between(redness_after(&rig, 0.2), 60, 255);
            assert_false(engine_status(rig.engine).can_loop);
        }
        g_auto(Rig) held = open_on(*state, paths[i], "scene=shapes particles=20000 clip=none");
        assert_between(redness_after(&held, 0.3), 60, 255);
    }
}

static void stirred_dye_follows_the_video(void **state) {
    make_video(FOLDER "/colours.mkv", RED_THEN_BLUE);
    g_auto(Rig) rig =
        open_on(*state, FOLDER "/colours.mkv", "scene=fluid particles=1000 fluid-grid=32");
    rig_point(&rig, POINTER_ATTRACT, 0.05, 0.05);
    assert_between(redness_after(&rig, 0.15), 60, 255);
    assert_between(redness_after(&rig, 0.1), -255, -60);
}

static void particles_leave_only_where_it_moves(void **state) {
    enum { COUNT = 8000 };
    make_video(FOLDER "/half.mp4",
               "-f lavfi -i color=gray:64x32:10:d=1 -f lavfi -i color=white:32x32:10:d=1 "
               "-filter_complex \"overlay=enable='mod(n,2)'\"");
    g_auto(Rig) rig = open_on(*state, FOLDER "/half.mp4", "scene=shapes particles=8000");
    rig_run(&rig, 0.1, 10);
    g_autofree ParticleRecord *before = rig_particles(&rig);
    rig_run(&rig, 1, 10);
    g_autofree ParticleRecord *after = rig_particles(&rig);
    double gone[2] = {0}; // on the left, and on the right
    for (int i = 0; i < COUNT; i++)
        gone[before[i].position[0] > 0] +=
            hypotf(after[i].position[0] - before[i].position[0],
                   after[i].position[1] - before[i].position[1]) > 0.03f;
    assert_between(gone[0], 400, COUNT);
    assert_between(gone[1], 0, gone[0] / 4);
}

TEST(a_damaged_file_and_a_playlist_are_refused) {
    make_video(FOLDER "/named.mp4", RED_THEN_BLUE);
    const char *texts[] = {"not a video", "ffconcat version 1.0\nfile named.mp4\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        assert_true(g_file_set_contents(FOLDER "/bad.mp4", texts[i], -1, NULL));
        g_autoptr(GError) error = NULL;
        assert_false(frames_read_first(FOLDER "/bad.mp4", &(Picture){0}, &error));
        assert_contains(error->message, "holds no video");
    }
    Reel *reel = reel_open(FOLDER "/bad.mp4", NULL);
    assert_null(reel_wind(reel, 0, true));
    assert_true(reel_has_failed(reel));
    reel_close(reel);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_plays_in_step_with_simulated_time_and_repeats),
        cmocka_unit_test(stirred_dye_follows_the_video),
        cmocka_unit_test(particles_leave_only_where_it_moves),
        cmocka_unit_test(a_damaged_file_and_a_playlist_are_refused),
    };
    return cmocka_run_group_tests(tests, gpu_setup, gpu_teardown);
}
