// Gestures on generated tracks: a drawn hand is moved about before a noisy 16:9 camera.
#include "base/random.h"
#include "input/gestures.h"
#include "support/event_log.h"
#include "support/test.h"

#include <cglm/vec2.h>

static const float ASPECT = 16.f / 9;

// A hand as its owner sees it on the screen. A palm of 0 is no hand.
typedef struct {
    float x, y;   // of the index fingertip when it is stretched, 0 to 1
    float palm;   // in picture heights
    float gap;    // between thumb and index fingertip, in palms
    float bend;   // of the other three fingers, 0 to 1
    float index;  // and of the index finger
    float lean;   // radians from upright, about the wrist
    bool is_limp; // the middle finger follows the index finger toward the thumb
} Puppet;

static const Puppet OPEN = {.x = 0.5f, .y = 0.3f, .palm = 0.2f, .gap = 1};

typedef struct {
    Gestures *gestures;
    EventLog log;
    Random random;
    double time, fps;
    float noise; // standard deviation, in palms
    bool only_hovers;
    Puppet hands[MOST_HANDS];
    bool lists_backward;
} Rig;

static int rig_setup(void **state) {
    Rig *rig = *state = g_new(Rig, 1);
    // The noise is above what the tracker shows on a still photograph under heavy grain.
    *rig = (Rig){.gestures = gestures_create(), .fps = 30, .noise = 0.012f, .hands = {OPEN}};
    return 0;
}

static int rig_teardown(void **state) {
    gestures_destroy(((Rig *)*state)->gestures);
    g_free(*state);
    return 0;
}

static float jitter(Rig *rig) {
    double sum = 0;
    for (int i = 0; i < 3; i++) sum += random_between(&rig->random, -1, 1);
    return (float)sum * rig->noise;
}

static Hand draw_hand(Rig *rig, Puppet puppet) {
    vec2 at[HAND_LANDMARKS] = {{0}}; // in palms from the wrist, y up
    for (int finger = 0; finger < 4; finger++)
        for (int joint = 0; joint < 4; joint++) {
            float bend = finger == 0 ? puppet.index : puppet.bend;
            at[INDEX_BASE + 4 * finger + joint][0] = 0.2f * (float)(finger - 1);
            at[INDEX_BASE + 4 * finger + joint][1] = 1 + (float)joint * (0.28f - 0.38f * bend);
        }
    // The index finger goes a part of the way to the thumb.
    float stoop = 0.6f * (1 - puppet.index) * fmaxf(1 - puppet.gap / 0.5f, 0);
    at[INDEX_TIP][1] -= stoop;
    if (puppet.is_limp) at[INDEX_TIP + 4][1] -= stoop;
    for (int joint = 1; joint <= THUMB_TIP; joint++) {
        at[joint][0] = (at[INDEX_TIP][0] - puppet.gap) * (float)joint / THUMB_TIP;
        at[joint][1] = at[INDEX_TIP][1] * (float)joint / THUMB_TIP;
    }
    Hand hand = {0};
    for (int i = 0; i < HAND_LANDMARKS; i++) {
        glm_vec2_rotate(at[i], puppet.lean, at[i]);
        hand.landmarks[i][0] =
            1 - (puppet.x + (at[i][0] + 0.2f + jitter(rig)) * puppet.palm / ASPECT);
        hand.landmarks[i][1] = puppet.y + (1.84f - at[i][1] + jitter(rig)) * puppet.palm;
    }
    return hand;
}

static void see(Rig *rig) {
    HandFrame frame = {.time = rig->time += 1 / rig->fps, .aspect = ASPECT};
    for (int i = 0; i < MOST_HANDS; i++) {
        Puppet puppet = rig->hands[rig->lists_backward ? MOST_HANDS - 1 - i : i];
        if (puppet.palm > 0) frame.hands[frame.count++] = draw_hand(rig, puppet);
    }
    gestures_see(rig->gestures, &frame);
}

static void step(Rig *rig, double seconds) {
    gestures_step(rig->gestures,
                  &(GestureStep){seconds, ASPECT, rig->only_hovers, event_log_sink(&rig->log)});
}

// Moves every hand by `x`, `y` at an even speed.
static void move(Rig *rig, float x, float y, double seconds) {
    long frames = MAX(lround(seconds * rig->fps), 1);
    for (long frame = 0; frame < frames; frame++) {
        for (int i = 0; i < MOST_HANDS; i++) {
            rig->hands[i].x += x / (float)frames;
            rig->hands[i].y += y / (float)frames;
        }
        see(rig);
        step(rig, 1 / rig->fps);
    }
}

static void rest(Rig *rig, double seconds) {
    move(rig, 0, 0, seconds);
}

static void set_gap(Rig *rig, float gap) {
    rig->hands[0].gap = gap;
    rest(rig, 0.5);
}

static const Event *pointer(const Rig *rig, int hand) {
    return &rig->log.pointers[FIRST_HAND_POINTER + hand];
}

TEST(the_fingertip_points_as_in_a_mirror) {
    Rig *rig = *state;
    HandFrame frame = {.count = 1, .hands = {draw_hand(rig, OPEN)}};
    frame.hands[0].landmarks[INDEX_TIP][0] = 0.2f;
    frame.hands[0].landmarks[INDEX_TIP][1] = 0.4f;
    gestures_see(rig->gestures, &frame);
    for (int i = 0; i < 2; i++) {
        rig->only_hovers = i;
        step(rig, 0);
        assert_near(pointer(rig, 0)->x, 0.8, 1e-5);
        assert_near(pointer(rig, 0)->y, 0.4, 1e-5);
        assert_int_equal(pointer(rig, 0)->state,
                         rig->only_hovers ? POINTER_HOVER : POINTER_ATTRACT);
    }
}

TEST(a_still_hand_holds_within_three_pixels) {
    Rig *rig = *state;
    for (int fps = 15; fps <= 60; fps *= 2) {
        rig->fps = fps;
        rig->hands[0].palm = 0.3f;
        move(rig, 0.1f, 0, 0.3);
        rest(rig, 1);
        Event first = *pointer(rig, 0);
        for (int i = 0; i < 10 * fps; i++) {
            rest(rig, 0);
            const Event *now = pointer(rig, 0);
            assert_between(hypotf((now->x - first.x) * 1920, (now->y - first.y) * 1080), 0, 3);
        }
    }
}

TEST(a_fast_hand_does_not_lag) {
    Rig *rig = *state;
    rest(rig, 1);
    move(rig, 0.1f, 0, 0.1);
    for (int i = 0; i < 8; i++) {
        move(rig, 1.f / 30, 0, 0);
        // At one width a second, a distance is a time.
        assert_near(pointer(rig, 0)->x, rig->hands[0].x, 0.008);
    }
}

TEST(a_slow_hand_is_followed) {
    Rig *rig = *state;
    move(rig, 0.03f, 0, 2);
    assert_near(pointer(rig, 0)->x, rig->hands[0].x, 0.01);
}

TEST(the_pointer_glides_evenly_between_camera_frames) {
    Rig *rig = *state;
    rig->noise = 0;
    move(rig, 0.15f, 0, 0.5);
    rig->hands[0].x += 0.01f;
    see(rig);
    for (int i = 0; i < 4; i++) {
        float before = pointer(rig, 0)->x;
        step(rig, 1. / 120);
        assert_near(pointer(rig, 0)->x - before, 0.0025, 0.0002);
    }
}

TEST(a_pinch_turns_the_scene_at_any_distance) {
    Rig *rig = *state;
    for (int size = 1; size <= 4; size *= 2) {
        rig->hands[0] = (Puppet){.x = 0.3f, .y = 0.2f, .palm = 0.08f * (float)size};
        set_gap(rig, 1);
        set_gap(rig, 0.1f);
        rig->log = (EventLog){0};
        move(rig, 0.3f, 0.1f, 0.2);
        rest(rig, 0.3);
        assert_near(rig->log.orbit_x, 0.3 * ASPECT, 0.02);
        assert_near(rig->log.orbit_y, 0.1, 0.02);
        assert_int_equal(rig->log.nexts + rig->log.previouses, 0);
    }
}

static bool is_grabbing(Rig *rig) {
    int orbits = rig->log.orbits;
    move(rig, 0.03f, 0, 0.3);
    return rig->log.orbits > orbits;
}

TEST(a_pinch_has_hysteresis) {
    Rig *rig = *state;
    const float gaps[] = {1, 0.4f, 0.15f, 0.4f, 0.7f, 0.4f};
    for (int i = 0; i < 6; i++) {
        set_gap(rig, gaps[i]);
        assert_int_equal(is_grabbing(rig), i == 2 || i == 3);
    }
}

TEST(false_pinches_do_not_grab) {
    Rig *rig = *state;
    set_gap(rig, 0.1f); // a hand that appears side-on
    assert_false(is_grabbing(rig));
    for (int i = 0; i < 30; i++) { // single bad frames
        rig->hands[0].gap = i % 3 ? 1 : 0.1f;
        move(rig, 0.005f, 0, 0);
    }
    rig->hands[0].bend = rig->hands[0].index = 1; // a fist
    set_gap(rig, 0.1f);
    move(rig, 0.1f, 0, 0.5);
    assert_int_equal(rig->log.orbits, 0);
}

// Closes thumb and index fingertip evenly, and tells whether that grabs.
static bool grabs_after_closing(Rig *rig, Puppet puppet, float bend, double seconds) {
    rig->hands[0] = puppet;
    rest(rig, 1);
    int frames = (int)(seconds * rig->fps);
    rig->log.orbits = 0;
    for (int i = 1; i <= frames; i++) {
        float part = (float)i / (float)frames;
        rig->hands[0].gap = puppet.gap + (0.1f - puppet.gap) * fminf(part * (1 + 2 * bend), 1);
        rig->hands[0].index = bend * part;
        rig->hands[0].bend = fmaxf(puppet.bend, bend * part);
        move(rig, 0.0005f, 0, 0);
    }
    is_grabbing(rig);
    return rig->log.orbits > 0;
}

TEST(only_a_deliberate_pinch_grabs) {
    Rig *rig = *state;
    Puppet curled = OPEN, sideways = OPEN, limp = OPEN, hanging = OPEN, resting = OPEN;
    curled.bend = 1;
    sideways.lean = 1.5f;
    limp.is_limp = true;
    hanging.lean = 2.5f;
    resting.gap = 0.55f;
    assert_true(grabs_after_closing(rig, OPEN, 0, 0.2));
    assert_true(grabs_after_closing(rig, OPEN, 0, 1.5));
    assert_true(grabs_after_closing(rig, curled, 0, 0.3));
    assert_true(grabs_after_closing(rig, sideways, 0, 0.3));
    assert_false(grabs_after_closing(rig, limp, 0, 0.3)); // a signed O
    assert_false(grabs_after_closing(rig, hanging, 0, 0.3));
    assert_false(grabs_after_closing(rig, resting, 0, 5));
    for (int tenths = 2; tenths < 40; tenths *= 2) // a fist, at any speed
        assert_false(grabs_after_closing(rig, limp, 1, tenths / 10.));
}

TEST(a_pinch_that_becomes_a_fist_lets_go) {
    Rig *rig = *state;
    assert_true(grabs_after_closing(rig, OPEN, 0, 0.2));
    rig->hands[0].bend = rig->hands[0].index = 1;
    rest(rig, 0.3);
    assert_false(is_grabbing(rig));
}

TEST(a_swipe_counts_once_at_any_frame_rate) {
    Rig *rig = *state;
    for (int fps = 15; fps <= 120; fps *= 2) {
        rig->fps = fps;
        rig->log = (EventLog){0};
        rest(rig, 1);
        move(rig, -0.7f, 0.05f, 0.5);
        assert_int_equal(rig->log.nexts, 1);
        rest(rig, 1);
        move(rig, 0.7f, -0.05f, 0.3);
        assert_int_equal(rig->log.nexts, 1);
        assert_int_equal(rig->log.previouses, 1);
    }
}

TEST(a_swipe_counts_though_blur_hides_most_of_it) {
    Rig *rig = *state;
    rest(rig, 1);
    move(rig, -0.06f, 0, 0);
    rig->hands[0].palm = 0;
    move(rig, -0.4f, 0, 0.1);
    rig->hands[0].palm = OPEN.palm;
    rest(rig, 0.1);
    assert_int_equal(rig->log.nexts, 1);
    assert_int_equal(pointer(rig, 1)->state, POINTER_OFF);
}

TEST(bringing_the_hand_back_does_not_undo_a_swipe) {
    Rig *rig = *state;
    for (int i = 0; i < 3; i++) {
        rest(rig, 0.3);
        move(rig, -0.3f, 0, 0.2);
        rest(rig, 0.1 * i);
        move(rig, 0.3f, 0, 0.3);
    }
    assert_int_equal(rig->log.nexts, 3);
    assert_int_equal(rig->log.previouses, 0);
}

TEST(false_swipes_do_not_count) {
    Rig *rig = *state;
    move(rig, -0.4f, 0, 0.3); // entering the picture
    const struct {
        float x, y, bend;
        double seconds;
    } moves[] = {
        {0.6f, 0, 0, 1.5},      // slow
        {0, 0.5f, 0, 0.2},      // down
        {-0.3f, -0.5f, 0, 0.2}, // aslant
        {0.08f, 0, 0, 0.07},    // short
        {0.4f, 0, 1, 0.2},      // pointing
        {-0.3f, 0, 0, 0},       // a leap of the tracker
    };
    for (size_t i = 0; i < G_N_ELEMENTS(moves); i++) {
        rig->hands[0].bend = moves[i].bend;
        rest(rig, 1);
        move(rig, moves[i].x, moves[i].y, moves[i].seconds);
    }
    rest(rig, 1);
    assert_int_equal(rig->log.nexts + rig->log.previouses, 0);
}

// As in a squat, where the arms swing forward.
TEST(only_a_raised_hand_of_one_size_swipes) {
    Rig *rig = *state;
    const float leans[] = {0.8f, -0.8f, 1.5f, -1.5f, 3};
    for (int i = 0; i < 5; i++) {
        rig->hands[0].lean = leans[i];
        move(rig, 0.4f, 0, 2);
        move(rig, -0.4f, 0, 0.2);
        assert_int_equal(rig->log.nexts, MIN(i + 1, 2));
    }
    rig->hands[0] = OPEN;
    rest(rig, 1);
    rig->hands[0].palm = 0;
    move(rig, -0.4f, 0.2f, 0.15);
    rig->hands[0].palm = OPEN.palm / 2; // somebody else's
    rest(rig, 0.5);
    assert_int_equal(rig->log.nexts + rig->log.previouses, 2);
}

TEST(two_hands_keep_their_pointers_in_any_order) {
    Rig *rig = *state;
    rig->hands[1] = OPEN;
    rig->hands[0].x = 0.3f;
    rig->hands[1].x = 0.7f;
    for (int i = 0; i < 20; i++, rig->lists_backward = !rig->lists_backward) {
        rest(rig, 0);
        assert_near(pointer(rig, 0)->x, 0.3, 0.01);
        assert_near(pointer(rig, 1)->x, 0.7, 0.01);
    }
    move(rig, -0.25f, 0, 0.2);
    assert_int_equal(rig->log.nexts, 1);
    rig->hands[0].palm = 0;
    rest(rig, 0.35);
    assert_int_equal(pointer(rig, 0)->state, POINTER_OFF);
    assert_int_equal(pointer(rig, 1)->state, POINTER_ATTRACT);
    assert_near(pointer(rig, 1)->x, 0.45, 0.01);
}

TEST(a_lost_hand_lets_go_but_not_for_one_frame) {
    Rig *rig = *state;
    set_gap(rig, 1);
    set_gap(rig, 0.1f);
    rig->hands[0].palm = 0;
    rest(rig, 0);
    rig->hands[0].palm = OPEN.palm;
    assert_true(is_grabbing(rig));

    rig->hands[0].palm = 0;
    rest(rig, 0.35);
    assert_int_equal(pointer(rig, 0)->state, POINTER_OFF);
    rig->hands[0] = (Puppet){.x = 0.1f, .y = 0.1f, .palm = 0.2f, .gap = 0.1f};
    assert_false(is_grabbing(rig));
}

TEST(nonsense_landmarks_give_pointers_in_the_frame) {
    Rig *rig = *state;
    for (int i = 0; i < 2000; i++) {
        rig->noise = (float)(random_bits(&rig->random) % 3) * 5;
        for (int hand = 0; hand < MOST_HANDS; hand++)
            rig->hands[hand].palm = (const float[]){0, 1e-9f, 0.3f}[random_bits(&rig->random) % 3];
        rig->fps = i % 7 ? 30 : INFINITY;
        see(rig);
        step(rig, i % 5 * 0.01);
        assert_between(pointer(rig, i % 2)->x, 0, 1);
        assert_between(pointer(rig, i % 2)->y, 0, 1);
        assert_true(isfinite(rig->log.orbit_x + rig->log.orbit_y));
    }
}

#define WITH_RIG(test) cmocka_unit_test_setup_teardown(test, rig_setup, rig_teardown)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_RIG(the_fingertip_points_as_in_a_mirror),
        WITH_RIG(a_still_hand_holds_within_three_pixels),
        WITH_RIG(a_fast_hand_does_not_lag),
        WITH_RIG(a_slow_hand_is_followed),
        WITH_RIG(the_pointer_glides_evenly_between_camera_frames),
        WITH_RIG(a_pinch_turns_the_scene_at_any_distance),
        WITH_RIG(a_pinch_has_hysteresis),
        WITH_RIG(false_pinches_do_not_grab),
        WITH_RIG(only_a_deliberate_pinch_grabs),
        WITH_RIG(a_pinch_that_becomes_a_fist_lets_go),
        WITH_RIG(a_swipe_counts_once_at_any_frame_rate),
        WITH_RIG(a_swipe_counts_though_blur_hides_most_of_it),
        WITH_RIG(bringing_the_hand_back_does_not_undo_a_swipe),
        WITH_RIG(false_swipes_do_not_count),
        WITH_RIG(only_a_raised_hand_of_one_size_swipes),
        WITH_RIG(two_hands_keep_their_pointers_in_any_order),
        WITH_RIG(a_lost_hand_lets_go_but_not_for_one_frame),
        WITH_RIG(nonsense_landmarks_give_pointers_in_the_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
