// What a pointer does to the air, as the particles of each scene show it.
#include "support/rig.h"

enum { COUNT = 4000 };
#define SMALL "particles=4000 air-grid=24 drift=0 "
#define LOOSE SMALL "dust=0.9 speed=0 spring=0 life=30 "

static Rig open_rig(Gpu *gpu, const char *settings) {
    return rig_open((EngineParams){.gpu = gpu}, settings);
}

// To the right, through a fifth of a second, and released at 0.4 of the frame's width.
static void flick(Rig *rig, int rate) {
    rig_point(rig, POINTER_ATTRACT, 0.2, 0.5);
    for (int frame = 1; frame <= rate / 5; frame++) {
        rig_point(rig, POINTER_ATTRACT, 0.2 + (double)frame / rate, 0.5);
        rig_run(rig, 1. / rate, rate);
    }
    rig_point(rig, POINTER_OFF, 0.4, 0.5);
}

// From the frame's centre, in its short sides, with y down.
typedef struct {
    double x, y, across, down;
} Move;

// Those that are born meanwhile do not move.
static Move *moves_during(Rig *rig, double seconds, double rate) {
    g_autofree ParticleRecord *before = rig_particles(rig);
    rig_run(rig, seconds, rate);
    g_autofree ParticleRecord *after = rig_particles(rig);
    Size size = rig->params.size;
    double side = MIN(size.width, size.height);
    Move *moves = g_new0(Move, COUNT);
    for (int i = 0; i < COUNT; i++) {
        double from[2], to[2];
        rig_project(rig, before[i].position, from);
        rig_project(rig, after[i].position, to);
        if (before[i].colour[3] < 9) continue;
        moves[i] = (Move){(from[0] - size.width / 2.) / side, (from[1] - size.height / 2.) / side,
                          (to[0] - from[0]) / side, (to[1] - from[1]) / side};
    }
    return moves;
}

typedef struct {
    double x;    // where the motion is
    double turn; // how the particles above and below the axis turn about it, in opposite senses
} Pair;

static Pair pair_of(Rig *rig, int rate) {
    g_autofree Move *moves = moves_during(rig, 0.1, rate);
    double weights = 0;
    Pair pair = {0};
    for (const Move *move = moves; move < moves + COUNT; move++) {
        double weight = pow(hypot(move->across, move->down), 2);
        pair.x += weight * move->x, weights += weight;
    }
    pair.x /= weights;
    // Air leaves the axis ahead of a pair, and is drawn in behind it.
    for (const Move *move = moves; move < moves + COUNT; move++)
        if (hypot(move->x - pair.x, move->y) < 0.3)
            pair.turn += move->down * copysign(1, move->y * (move->x - pair.x));
    return pair;
}

TEST(a_flick_throws_a_pair_of_vortices_that_travels_on_at_any_camera_angle) {
    static const char *const cameras[] = {LOOSE, LOOSE "yaw=130 pitch=-50", LOOSE "yaw=90",
                                          LOOSE "backend=feedback"};
    for (size_t i = 0; i < G_N_ELEMENTS(cameras); i++) {
        g_auto(Rig) rig = open_rig(*state, cameras[i]);
        flick(&rig, 30);
        rig_run(&rig, 0.6, 30);
        Pair early = pair_of(&rig, 30);
        rig_run(&rig, 1.5, 30);
        Pair late = pair_of(&rig, 30);
        assert_between(late.x - early.x, 0.15, 1);
        assert_between(early.turn, 2, 100);
        assert_between(late.turn, 1.5, 100);
    }
}

TEST(a_flick_does_the_same_at_any_frame_rate) {
    Pair pairs[2];
    for (int i = 0; i < 2; i++) {
        int rate = i ? 120 : 30;
        g_auto(Rig) rig = open_rig(*state, LOOSE);
        flick(&rig, rate);
        rig_run(&rig, 1, rate);
        pairs[i] = pair_of(&rig, rate);
    }
    assert_near(pairs[0].x, pairs[1].x, 0.025);
    assert_near(pairs[0].turn / pairs[1].turn, 1, 0.1);
}

TEST(a_press_still_attracts_or_repels_within_a_quarter_of_a_second) {
    for (int repels = 0; repels < 2; repels++) {
        g_auto(Rig) rig = open_rig(*state, LOOSE);
        rig_point(&rig, repels ? POINTER_REPEL : POINTER_ATTRACT, 0.5, 0.5);
        g_autofree Move *moves = moves_during(&rig, 0.25, 60);
        int near = 0;
        for (const Move *move = moves; move < moves + COUNT; move++) {
            double from = hypot(move->x, move->y),
                   to = hypot(move->x + move->across, move->y + move->down);
            if (from < 0.06 || from > 0.1) continue;
            assert_between(repels ? to - from : from - to, 0.02, 0.4);
            near++;
        }
        assert_between(near, 10, COUNT);
    }
}

static double spread_after_a_click(Gpu *gpu, const char *settings) {
    g_auto(Rig) rig = open_rig(gpu, settings);
    rig_point(&rig, POINTER_REPEL, 0.5, 0.5);
    rig_run(&rig, 0.1, 30);
    rig_point(&rig, POINTER_OFF, 0.5, 0.5);
    rig_run(&rig, 0.4, 30);
    g_autofree Move *moves = moves_during(&rig, 0.2, 30);
    double sideways = 0;
    for (const Move *move = moves; move < moves + COUNT; move++)
        sideways += fabs(move->x * move->down - move->y * move->across);
    return sideways;
}

TEST(a_right_click_curls_and_reduced_motion_is_gentler) {
    double curls = spread_after_a_click(*state, LOOSE);
    assert_between(spread_after_a_click(*state, LOOSE "wake=0") / curls, 0, 0.05);
    assert_between(spread_after_a_click(*state, LOOSE "reduce-motion=on") / curls, 0.2, 0.7);
}

TEST(air_at_rest_holds_no_memory_and_is_not_read) {
    Gpu *gpu = *state;
    g_auto(Rig) rig = open_rig(gpu, SMALL);
    rig_point(&rig, POINTER_HOVER, 0.1, 0.1);
    rig_point(&rig, POINTER_HOVER, 0.9, 0.9);
    rig_run(&rig, 0.1, 30);
    size_t bytes = gpu->bytes;
    assert_null(engine_job(rig.engine)->air);
    flick(&rig, 30);
    rig_set(&rig, "scene=swarm air-grid=16");
    rig_run(&rig, 1, 30);
    assert_non_null(engine_job(rig.engine)->air); // it has outlasted the scene and the grid
    rig_run(&rig, 9, 30);
    assert_null(engine_job(rig.engine)->air);
    assert_int_equal(gpu->bytes, bytes);
}

static double mean_gap(Rig *a, Rig *b) {
    g_autofree ParticleRecord *first = rig_particles(a), *second = rig_particles(b);
    double sum = 0;
    for (int i = 0; i < COUNT; i++)
        sum += hypotf(first[i].position[0] - second[i].position[0],
                      first[i].position[1] - second[i].position[1]);
    return sum / COUNT;
}

TEST(each_scene_is_stirred_and_heals) {
    static const char *const scenes[] = {SMALL "air-grid=16 life=3",
                                         SMALL "air-grid=16 scene=swarm swarm-speed=0.4",
                                         SMALL "air-grid=16 scene=shapes dissolve=0 hold=100"};
    for (size_t i = 0; i < G_N_ELEMENTS(scenes); i++) {
        g_auto(Rig) stirred = open_rig(*state, scenes[i]);
        g_auto(Rig) calm = open_rig(*state, scenes[i]);
        flick(&stirred, 30);
        rig_run(&stirred, 1.8, 30);
        rig_run(&calm, 2, 30);
        double gap = mean_gap(&stirred, &calm);
        assert_between(gap, 0.03, 1);
        rig_run(&stirred, 10, 30);
        rig_run(&calm, 10, 30);
        assert_between(mean_gap(&stirred, &calm), 0, gap / 4);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flick_throws_a_pair_of_vortices_that_travels_on_at_any_camera_angle),
        cmocka_unit_test(a_flick_does_the_same_at_any_frame_rate),
        cmocka_unit_test(a_press_still_attracts_or_repels_within_a_quarter_of_a_second),
        cmocka_unit_test(a_right_click_curls_and_reduced_motion_is_gentler),
        cmocka_unit_test(air_at_rest_holds_no_memory_and_is_not_read),
        cmocka_unit_test(each_scene_is_stirred_and_heals),
    };
    return cmocka_run_group_tests(tests, gpu_setup, gpu_teardown);
}
