// Emitters that drive the air, and the solid things in its way.
#include "air/floor.h"
#include "support/rig.h"

enum { COUNT = 5000 };
#define QUIET "particles=5000 air-grid=24 drift=0 dust=0 speed=0 spring=0 inertia=0.02 life=3 "

// The mean position of the particles that can be seen, in the first frame.
static void first_centre(Gpu *gpu, const char *settings, double centre[3]) {
    g_auto(Rig) rig = rig_open((EngineParams){.gpu = gpu}, settings);
    rig_run(&rig, 1. / 30, 30);
    g_autofree ParticleRecord *particles = rig_particles(&rig);
    double weights = centre[0] = centre[1] = centre[2] = 0;
    for (int i = 0; i < COUNT; i++) {
        for (int axis = 0; axis < 3; axis++)
            centre[axis] += (double)particles[i].colour[3] * particles[i].position[axis];
        weights += particles[i].colour[3];
    }
    for (int axis = 0; axis < 3; axis++) centre[axis] /= weights;
}

TEST(hot_air_has_risen_and_heavy_air_has_sunk_by_the_first_frame) {
    double hot[3], heavy[3];
    first_centre(*state, QUIET "emitter=jet jet=0 jet-angle=0 heat=1", hot);
    first_centre(*state, QUIET "emitter=jet jet=0 jet-angle=0 heat=-1 backend=feedback", heavy);
    assert_between(hot[1], 0.15, 1.5);
    assert_between(heavy[1], -1.5, -0.15);
}

TEST(a_jet_blows_where_it_aims_and_two_meet_in_the_middle) {
    double still[3], blown[3], two[3];
    first_centre(*state, QUIET "emitter=jet jet-angle=180 jet=0", still);
    first_centre(*state, QUIET "emitter=jet jet-angle=180 jet=1", blown);
    first_centre(*state, QUIET "emitter=jets jet-angle=180 jet=1", two);
    assert_between(still[0] - blown[0], 0.3, 2);
    assert_near(blown[1], 0, 0.15);
    assert_near(two[0], 0, 0.15);
}

TEST(between_two_puffs_nothing_is_seen_at_the_nozzle) {
    g_auto(Rig) rig = rig_open((EngineParams){.gpu = *state},
                               QUIET "emitter=jet jet-angle=0 jet=2 puffs=0.5 life=4");
    const double waits[] = {0.3, 1.4};
    int seen[2] = {0};
    for (int look = 0; look < 2; look++) {
        rig_run(&rig, waits[look], 30);
        g_autofree ParticleRecord *particles = rig_particles(&rig);
        for (int i = 0; i < COUNT; i++)
            seen[look] +=
                particles[i].colour[3] > 0 && fabsf(particles[i].position[0] + 1.3f) < 0.1f;
    }
    assert_between(seen[0], 100, COUNT);
    assert_between(seen[1], 0, seen[0] / 10.);
}

TEST(a_jet_spreads_over_the_floor) {
    g_auto(Rig) rig = rig_open((EngineParams){.gpu = *state},
                               QUIET "emitter=jet jet-angle=-90 jet=2 floor=on life=4");
    rig_run(&rig, 0.1, 30);
    g_autofree ParticleRecord *particles = rig_particles(&rig);
    int spread = 0;
    for (int i = 0; i < COUNT; i++) {
        const float *at = particles[i].position;
        assert_between(at[1], FLOOR_HEIGHT - 1e-4, 2);
        spread += at[1] < -0.4 && hypotf(at[0], at[2]) > 0.6;
    }
    assert_between(spread, COUNT / 10., COUNT);
}

// How many of the moving particles are seen within the middle of the frame.
static int crossing_the_middle(Gpu *gpu, const char *settings) {
    Event square = {.kind = EVENT_TEXT, .text = "\u25a0"};
    g_auto(Rig) rig = rig_open((EngineParams){.gpu = gpu, .shapes = {&square, 1}}, settings);
    rig_run(&rig, 0.1, 30);
    g_autofree ParticleRecord *particles = rig_particles(&rig);
    int inside = 0;
    for (int i = 0; i < COUNT; i++) {
        const float *at = particles[i].position;
        inside += at[2] != 0 && fabsf(at[0]) < 0.2f && fabsf(at[1]) < 0.2f && fabsf(at[2]) < 0.2f;
    }
    return inside;
}

TEST(smoke_pours_around_a_shape) {
#define AT_A_SHAPE QUIET "emitter=jet jet-angle=0 jet=1.5 shape-size=0.4 relief=0 air-grid=32 "
    int unhindered = crossing_the_middle(*state, AT_A_SHAPE);
    assert_between(unhindered, 100, COUNT);
    assert_between(crossing_the_middle(*state, AT_A_SHAPE "obstacle=on"), 0, unhindered / 20.);
}

// The mean green of a side of the lower third, clear of the ball.
static double ground_level(const Image *image, bool is_right) {
    double sum = 0;
    for (int y = 120; y < 180; y++)
        for (int x = 0; x < 110; x++) sum += image->pixels[y * 320 + (is_right ? 319 - x : x)][1];
    return sum / (60 * 110);
}

TEST(the_floor_takes_the_shadow_away_from_the_light) {
#define BALL                                                                                       \
    "particles=20k emitter=ball emitter-size=0.5 speed=0 dust=0 drift=0 pitch=15 floor=on background=#808080 "
    for (int from_left = 0; from_left < 2; from_left++) {
        g_auto(Image) image = first_frame(
            *state, (Size){320, 180}, from_left ? BALL "light-angle=-90" : BALL "light-angle=90");
        assert_between(ground_level(&image, !from_left) - ground_level(&image, from_left), 3, 100);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hot_air_has_risen_and_heavy_air_has_sunk_by_the_first_frame),
        cmocka_unit_test(a_jet_blows_where_it_aims_and_two_meet_in_the_middle),
        cmocka_unit_test(between_two_puffs_nothing_is_seen_at_the_nozzle),
        cmocka_unit_test(a_jet_spreads_over_the_floor),
        cmocka_unit_test(smoke_pours_around_a_shape),
        cmocka_unit_test(the_floor_takes_the_shadow_away_from_the_light),
    };
    return cmocka_run_group_tests(tests, gpu_setup, gpu_teardown);
}
