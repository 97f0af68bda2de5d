// The pointer's forces, on loose particles in still air.
#include "support/rig.h"

enum { COUNT = 6000 };
#define STILL_AIR                                                                                  \
    "particles=6000 dust=0.9 speed=0 spring=0 drift=0 life=30 pointer-radius=0.2 wake=0 "

// Where each particle was on the screen, and how far it has gone, in the frame's short sides.
typedef struct {
    double x, y, across, down;
    bool was_born;
} Move;

static Move *moves_during(Rig *rig, double seconds, double rate) {
    g_autofree ParticleRecord *before = rig_particles(rig);
    rig_run(rig, seconds, rate);
    g_autofree ParticleRecord *after = rig_particles(rig);
    double side = MIN(rig->params.size.width, rig->params.size.height);
    Move *moves = g_new(Move, COUNT);
    for (int i = 0; i < COUNT; i++) {
        double from[2], to[2];
        rig_project(rig, before[i].position, from);
        rig_project(rig, after[i].position, to);
        moves[i] = (Move){from[0] / side, from[1] / side, (to[0] - from[0]) / side,
                          (to[1] - from[1]) / side, before[i].colour[3] < 9};
    }
    return moves;
}

TEST(a_press_pulls_or_pushes_a_disc_at_any_depth_angle_and_shape) {
    static const Size sizes[] = {{320, 180}, {180, 320}, {640, 180}};
    static const char *const cameras[] = {STILL_AIR, STILL_AIR "yaw=130 pitch=-50 zoom=1.3"};
    for (int i = 0; i < 12; i++) {
        Size size = sizes[i % 3];
        bool repels = i / 3 % 2;
        g_auto(Rig) rig = rig_open((EngineParams){.gpu = *state, .size = size}, cameras[i / 6]);
        rig_point(&rig, repels ? POINTER_REPEL : POINTER_ATTRACT, 0.45, 0.55);
        g_autofree Move *moves = moves_during(&rig, 0.25, 60);
        int near = 0;
        for (const Move *move = moves; move < moves + COUNT; move++) {
            double x = move->x - 0.45 * size.width / 180, y = move->y - 0.55 * size.height / 180;
            double from = hypot(x, y), to = hypot(x + move->across, y + move->down);
            if (move->was_born) continue;
            if (from > 0.201) assert_near(to, from, 1e-4);
            if (from < 0.06 || from > 0.1) continue;
            assert_between(repels ? to - from : from - to, 0.02, 0.4);
            near++;
        }
        assert_between(near, 5, COUNT);
    }
}

TEST(attracted_particles_gather_within_a_pixel_of_the_pointer) {
    g_auto(Rig) rig = rig_open((EngineParams){.gpu = *state, .size = {1920, 1080}}, STILL_AIR);
    rig_point(&rig, POINTER_ATTRACT, 0.3, 0.6);
    g_autofree Move *moves = moves_during(&rig, 2, 60);
    for (const Move *move = moves; move < moves + COUNT; move++) {
        double x = move->x * 1080 - 0.3 * 1920, y = move->y * 1080 - 0.6 * 1080;
        if (!move->was_born && hypot(x, y) < 80)
            assert_between(hypot(x + move->across * 1080, y + move->down * 1080), 0, 25);
    }
    double sum[2] = {0}, near = 0;
    for (const Move *move = moves; move < moves + COUNT; move++) {
        double x = (move->x + move->across) * 1080 - 0.3 * 1920,
               y = (move->y + move->down) * 1080 - 0.6 * 1080;
        if (hypot(x, y) > 25) continue;
        sum[0] += x, sum[1] += y, near++;
    }
    assert_between(hypot(sum[0], sum[1]) / near, 0, 1);
}

TEST(a_stroke_within_one_frame_carries_all_that_it_crosses) {
    for (PointerState pointer = POINTER_HOVER; pointer <= POINTER_ATTRACT; pointer++) {
        g_auto(Rig) rig = rig_open((EngineParams){.gpu = *state}, STILL_AIR);
        rig_point(&rig, pointer, 0.1, 0.5);
        rig_point(&rig, pointer, 0.9, 0.5);
        g_autofree Move *moves = moves_during(&rig, 0.25, 60);
        for (const Move *move = moves; move < moves + COUNT; move++)
            if (!move->was_born && fabs(move->y - 0.5) < 0.05 && move->x > 0.2 && move->x < 1.3)
                assert_between(move->across, pointer == POINTER_HOVER ? 1e-4 : 5e-3, 0.3);
    }
}

static double total_travel(const Move *moves) {
    double sum = 0;
    for (const Move *move = moves; move < moves + COUNT; move++)
        sum += move->was_born ? 0 : hypot(move->across, move->down);
    return sum;
}

TEST(a_tap_throws_and_a_hold_pushes_further_at_any_rate) {
    double travel[2][2];
    for (int i = 0; i < 4; i++) {
        g_auto(Rig) rig = rig_open((EngineParams){.gpu = *state}, STILL_AIR);
        rig_point(&rig, POINTER_REPEL, 0.5, 0.5);
        if (i / 2 == 0) rig_point(&rig, POINTER_OFF, 0.5, 0.5);
        g_autofree Move *moves = moves_during(&rig, 1, i % 2 ? 240 : 60);
        travel[i / 2][i % 2] = total_travel(moves);
    }
    assert_between(travel[0][0], 10, travel[1][0] / 1.2);
    assert_near(travel[0][1] / travel[0][0], 1, 0.1);
    assert_near(travel[1][1] / travel[1][0], 1, 0.03);
}

TEST(a_resting_pointer_does_nothing_and_several_act_at_once) {
    g_auto(Rig) rig = rig_open((EngineParams){.gpu = *state}, STILL_AIR);
    rig_point(&rig, POINTER_HOVER, 0.5, 0.5);
    g_autofree Move *rested = moves_during(&rig, 0.25, 60);
    assert_between(total_travel(rested), 0, 1e-3);
    rig_send(
        &rig,
        (Event){.kind = EVENT_POINTER, .pointer = 1, .state = POINTER_REPEL, .x = 0.7f, .y = 0.5f});
    g_autofree Move *pushed = moves_during(&rig, 0.25, 60);
    assert_between(total_travel(pushed), 5, INFINITY);
}

TEST(the_flow_heals_within_a_life) {
    g_auto(Rig) stirred = rig_open((EngineParams){.gpu = *state}, "particles=500 life=2");
    g_auto(Rig) calm = rig_open((EngineParams){.gpu = *state}, "particles=500 life=2");
    rig_point(&stirred, POINTER_ATTRACT, 0.5, 0.5);
    rig_run(&stirred, 1, 30);
    rig_point(&stirred, POINTER_OFF, 0.5, 0.5);
    rig_run(&stirred, 2.1, 30);
    rig_run(&calm, 3.1, 30);
    g_autofree ParticleRecord *a = rig_particles(&stirred);
    g_autofree ParticleRecord *b = rig_particles(&calm);
    assert_memory_equal(a, b, 500 * sizeof *a);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_press_pulls_or_pushes_a_disc_at_any_depth_angle_and_shape),
        cmocka_unit_test(attracted_particles_gather_within_a_pixel_of_the_pointer),
        cmocka_unit_test(a_stroke_within_one_frame_carries_all_that_it_crosses),
        cmocka_unit_test(a_tap_throws_and_a_hold_pushes_further_at_any_rate),
        cmocka_unit_test(a_resting_pointer_does_nothing_and_several_act_at_once),
        cmocka_unit_test(the_flow_heals_within_a_life),
    };
    return cmocka_run_group_tests(tests, gpu_setup, gpu_teardown);
}
