#include "sim/swarm.h"
#include "support/rig.h"

TEST(a_bounce_keeps_seven_tenths_of_the_speed) {
    g_auto(Rig) rig = rig_open((EngineParams){.gpu = *state},
                               "scene=swarm particles=1 swarm-speed=0 swarm-easing=5");
    rig_place(&rig, &(ParticleRecord){.position = {BOX_WIDTH - 0.01f}, .velocity = {2, 1}}, 1);
    rig_run(&rig, 0.1, 60);
    g_autofree ParticleRecord *after = rig_particles(&rig);
    assert_near(after->velocity[0], -2 * 0.7 * exp(-0.1 / 5), 1e-3);
    assert_near(after->velocity[1], exp(-0.1 / 5), 1e-3);
}

// Eased toward a sine, a velocity is a sine of the same rate, lower by 1 / sqrt(1 + (rate *
// easing)^2).
TEST(velocity_eases_toward_a_sine_at_any_rate) {
    const double tempo = 3, easing = 0.3, speed = 0.5;
    for (int rate = 30; rate <= 240; rate *= 8) {
        g_auto(Rig) rig =
            rig_open((EngineParams){.gpu = *state},
                     "scene=swarm particles=50 swarm-speed=0.5 swarm-tempo=3 swarm-easing=0.3");
        rig_run(&rig, 2, rate);
        g_autofree ParticleRecord *first = rig_particles(&rig);
        rig_run(&rig, 0.5, rate);
        g_autofree ParticleRecord *second = rig_particles(&rig);
        for (int i = 0; i < 50; i++) {
            double sine = first[i].velocity[0],
                   cosine = (second[i].velocity[0] - sine * cos(tempo * 0.5)) / sin(tempo * 0.5);
            assert_near(hypot(sine, cosine), speed / hypot(1, tempo * easing), 2e-3);
        }
    }
}

TEST(the_swarm_moves_and_scales_as_a_whole_and_stays_in_its_box) {
    g_auto(Rig) plain =
        rig_open((EngineParams){.gpu = *state}, "scene=swarm particles=500 swarm-speed=1");
    g_auto(Rig) moved =
        rig_open((EngineParams){.gpu = *state}, "scene=swarm particles=500 swarm-speed=1");
    rig_set(&moved, "swarm-scale=0.5 swarm-x=1 swarm-z=-2");
    rig_run(&plain, 0.2, 30);
    rig_run(&moved, 0.2, 30);
    g_autofree ParticleRecord *a = rig_particles(&plain);
    g_autofree ParticleRecord *b = rig_particles(&moved);
    const double box[] = {BOX_WIDTH, BOX_HEIGHT, BOX_DEPTH}, centre[] = {1, 0, -2};
    for (int i = 0; i < 500; i++) {
        for (int axis = 0; axis < 3; axis++) {
            assert_near(a[i].position[axis], 0, box[axis] + 1e-5);
            assert_near(b[i].position[axis], centre[axis] + a[i].position[axis] / 2, 5e-3);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bounce_keeps_seven_tenths_of_the_speed),
        cmocka_unit_test(velocity_eases_toward_a_sine_at_any_rate),
        cmocka_unit_test(the_swarm_moves_and_scales_as_a_whole_and_stays_in_its_box),
    };
    return cmocka_run_group_tests(tests, gpu_setup, gpu_teardown);
}
