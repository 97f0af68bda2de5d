// The real models on real hands.
#include "hands/fixtures.h"
#include "input/gestures.h"
#include "support/event_log.h"

enum { SIDE = 720, STILL_WIDTH = 640, STILL_HEIGHT = 521 };

#define FRAME(frames, index) (&g_array_index(frames, HandFrame, index))

// Tracks the still, centred in a square and then filtered, for `count` frames at 30 a second.
static GArray *track_still(const char *filter, int count) {
    g_autofree char *command = g_strdup_printf(
        "ffmpeg -v error -y -loop 1 -framerate 30 -i \"$still\" -frames:v %d -vf "
        "\"format=yuv444p,pad=720:720:40:100:teal,%s\" clip.y4m && \"$tracker\" --aspect clip.y4m "
        "&& rm clip.y4m",
        count, filter);
    return frames_from(command);
}

static const Event *play(Gestures *gestures, const HandFrame *frame, EventLog *log) {
    gestures_see(gestures, frame);
    gestures_step(gestures, &(GestureStep){.seconds = 1, .aspect = 1, .sink = event_log_sink(log)});
    return &log->pointers[FIRST_HAND_POINTER];
}

TEST(the_video_has_a_hand_throughout_and_no_gesture) {
    g_autoptr(GArray) frames = frames_from("\"$tracker\" --aspect \"$video\"");
    assert_int_equal(frames->len, 202);
    Gestures *gestures = gestures_create();
    EventLog log = {0};
    int with_hand = 0;
    for (guint i = 0; i < frames->len; i++) {
        assert_near(FRAME(frames, i)->time, i / 25., 1e-4);
        with_hand += FRAME(frames, i)->count > 0;
        play(gestures, FRAME(frames, i), &log);
    }
    gestures_destroy(gestures);
    assert_between(with_hand, 0.95 * 202, 202);
    assert_int_equal(log.orbits + log.nexts + log.previouses, 0);
    // The fingertip ends in the left half of the picture.
    assert_near(log.pointers[FIRST_HAND_POINTER].x, 0.61, 0.03);
}

// Plays a track, or every `stride`-th frame of it, and asserts that the scene turns between two
// times and at no other. Returns in how many frames it did.
static int turns_only_between(GArray *frames, guint stride, double from, double to) {
    Gestures *gestures = gestures_create();
    EventLog log = {0};
    for (guint i = 0; i < frames->len; i += stride) {
        int before = log.orbits;
        play(gestures, FRAME(frames, i), &log);
        if (log.orbits > before) assert_between(FRAME(frames, i)->time, from, to);
    }
    gestures_destroy(gestures);
    assert_int_equal(log.nexts + log.previouses, 0);
    return log.orbits;
}

// The hand bends each finger, makes two fists, and puts its thumb on each fingertip. The time of
// the pinch is model-labelled.
TEST(of_all_that_a_hand_does_only_its_pinch_is_a_gesture) {
    g_autoptr(GArray) frames = frames_from("\"$tracker\" --aspect \"${video%/*}/pinch.mp4\"");
    for (guint stride = 1; stride <= 3; stride++)
        assert_between(turns_only_between(frames, stride, 10.3, 11.4), 1, 30);
    g_autoptr(GArray) fist = frames_from("cat \"${video%/*}/fist.jsonl\"");
    assert_between(fist->len, 50, 1000);
    assert_int_equal(turns_only_between(fist, 1, 0, 0), 0);
}

// The places are model-labelled, from looking at the photograph.
TEST(the_fingertips_of_the_still_are_where_they_appear) {
    g_autoptr(GArray) frames = frames_from("\"$tracker\" \"$still\"");
    assert_int_equal(frames->len, 1);
    assert_int_equal(FRAME(frames, 0)->count, 1);
    const vec2 tips[] = {{237, 75}, {282, 264}, {272, 299}, {257, 339}, {277, 366}};
    for (int finger = 0; finger < 5; finger++) {
        const float *tip = FRAME(frames, 0)->hands[0].landmarks[4 * finger + 4];
        assert_near(tip[0] * STILL_WIDTH, tips[finger][0], 20);
        assert_near(tip[1] * STILL_HEIGHT, tips[finger][1], 20);
    }
}

TEST(landmarks_follow_a_shifted_rotated_and_mirrored_still) {
    const struct {
        const char *filter;
        double turn, mirror, right, down;
    } changes[] = {
        {"crop=630:660:0:0,pad=720:720:90:60:teal", 0, 1, 90, 60},
        {"rotate=0.6:fillcolor=teal", 0.6, 1, 0, 0},
        {"rotate=-PI/2", -G_PI / 2, 1, 0, 0},
        {"rotate=PI", G_PI, 1, 0, 0},
        {"hflip", 0, -1, 0, 0},
    };
    g_autoptr(GArray) plain = track_still("null", 1);
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        g_autoptr(GArray) changed = track_still(changes[i].filter, 1);
        assert_int_equal(FRAME(changed, 0)->count, 1);
        double mean = 0, cosine = cos(changes[i].turn), sine = sin(changes[i].turn);
        for (int j = 0; j < HAND_LANDMARKS; j++) {
            const float *from = FRAME(plain, 0)->hands[0].landmarks[j],
                        *to = FRAME(changed, 0)->hands[0].landmarks[j];
            double x = (from[0] - 0.5) * SIDE * changes[i].mirror, y = (from[1] - 0.5) * SIDE;
            mean += hypot(x * cosine - y * sine + changes[i].right - (to[0] - 0.5) * SIDE,
                          x * sine + y * cosine + changes[i].down - (to[1] - 0.5) * SIDE) /
                    HAND_LANDMARKS;
        }
        print_message("%.1f pixels off after %s\n", mean, changes[i].filter);
        assert_between(mean, 0, 9); // of a hand 350 pixels tall
    }
}

TEST(a_second_hand_is_found_while_the_first_is_tracked) {
    g_autoptr(GArray) frames = track_still(
        "scale=360:360,split[a][b];[b]hflip,drawbox=c=teal:t=fill:enable='lt(n,2)'[b];[a][b]hstack",
        20);
    assert_int_equal(FRAME(frames, 0)->count, 1);
    const HandFrame *last = FRAME(frames, 19);
    assert_int_equal(last->count, 2);
    assert_near(last->hands[0].landmarks[THUMB_TIP][0], 1 - last->hands[1].landmarks[THUMB_TIP][0],
                0.02);
}

TEST(a_still_hand_under_grain_holds_within_three_pixels) {
    g_autoptr(GArray) frames = track_still("scale=480:480,noise=alls=14:allf=t", 120);
    Gestures *gestures = gestures_create();
    EventLog log = {0};
    Event settled = {0};
    double farthest = 0;
    for (guint i = 0; i < frames->len; i++) {
        const Event *now = play(gestures, FRAME(frames, i), &log);
        if (i <= 30) settled = *now;
        farthest = fmax(farthest, hypotf((now->x - settled.x) * 1920, (now->y - settled.y) * 1080));
        assert_int_equal(now->state, POINTER_ATTRACT);
    }
    gestures_destroy(gestures);
    print_message("%.1f pixels of drift\n", farthest);
    assert_between(farthest, 0, 3);
}

// The video's open hand, cut out and swept across with the blur of a 1/60 s shutter.
TEST(a_blurred_sweep_of_a_real_hand_is_one_swipe) {
    g_autoptr(GArray) frames = frames_from(
        "ffmpeg -v error -y -f lavfi -i color=0x999590:s=640x240:r=240 -ss 6 -i \"$video\" "
        "-filter_complex \"[1]trim=end_frame=1,crop=240:360:120:0,vflip,scale=-2:200[hand];"
        "[0][hand]overlay=x='195-175*cos(PI*clip((t-0.4)*4,0,1))',tmix=4,fps=30\" -t 1 sweep.y4m "
        "&& \"$tracker\" --aspect sweep.y4m && rm sweep.y4m");
    Gestures *gestures = gestures_create();
    EventLog log = {0};
    for (guint i = 0; i < frames->len; i++) play(gestures, FRAME(frames, i), &log);
    gestures_destroy(gestures);
    assert_int_equal(log.nexts, 1);
    assert_int_equal(log.previouses + log.orbits, 0);
}

int main(void) {
    require_recordings();
    enter_scratch_folder("recordings");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_video_has_a_hand_throughout_and_no_gesture),
        cmocka_unit_test(of_all_that_a_hand_does_only_its_pinch_is_a_gesture),
        cmocka_unit_test(the_fingertips_of_the_still_are_where_they_appear),
        cmocka_unit_test(landmarks_follow_a_shifted_rotated_and_mirrored_still),
        cmocka_unit_test(a_second_hand_is_found_while_the_first_is_tracked),
        cmocka_unit_test(a_still_hand_under_grain_holds_within_three_pixels),
        cmocka_unit_test(a_blurred_sweep_of_a_real_hand_is_one_swipe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
