// Automatic quality and pacing, against made-up machines.
#include "base/random.h"
#include "support/test.h"
#include "window/pacing.h"
#include "window/quality.h"

// Seconds a frame at full quality.
typedef struct {
    double fixed, pixels, sprites, splats, noise;
} Machine;

typedef struct {
    int changes[QUALITY_RECOUNTED + 1];
    double first_lowering, last_change, cost;
} History;

static const QualityLimits FREE = {1. / 60, 1, true, true, true};

static History play(Quality *quality, const QualityLimits *limits, Machine machine,
                    double seconds) {
    History history = {0};
    Random random = {7};
    for (double time = 0; time < seconds;) {
        double particles = quality->renderer == RENDERER_SPLAT ? machine.splats : machine.sprites;
        history.cost = machine.fixed + machine.pixels * pow(quality_resolution(quality), 2) +
                       particles * (limits->may_lower_count ? quality_share(quality) : 1);
        double cost = history.cost * (1 + random_between(&random, -machine.noise, machine.noise));
        double shown = fmax(cost, limits->display_period);
        time += shown;
        QualityChange change = quality_observe(quality, limits, cost, shown);
        history.changes[change]++;
        if (change) history.last_change = time;
        if (change == QUALITY_LOWERED && history.first_lowering == 0) history.first_lowering = time;
    }
    return history;
}

TEST(sprites_stay_while_they_hold_the_rate) {
    Quality quality = quality_start(RENDERER_SPRITES, 0);
    History history = play(&quality, &FREE, (Machine){.sprites = .012, .splats = .001}, 60);
    assert_int_equal(quality.renderer, RENDERER_SPRITES);
    assert_near(history.last_change, 0, 0);
}

TEST(an_automatic_count_fills_the_display_s_period_and_settles) {
    QualityLimits limits = FREE;
    limits.most_share = 500;
    Quality quality = quality_start(RENDERER_SPRITES, 0);
    Machine machine = {.fixed = .002, .sprites = .004, .splats = .0002, .noise = .05};
    History history = play(&quality, &limits, machine, 60);
    assert_int_equal(quality.renderer, RENDERER_SPLAT);
    assert_between(history.cost * 60, .55, .75);
    assert_between(history.last_change, 0, 3);

    machine.splats *= 3; // a heavier look
    history = play(&quality, &limits, machine, 60);
    assert_between(history.cost * 60, .55, .9);
    assert_between(history.last_change, 0, 3);
    assert_int_equal(quality.level, 0);

    machine.splats = 1e-6; // memory is the limit
    quality_reconsider(&quality);
    play(&quality, &limits, machine, 10);
    assert_between(quality_share(&quality), 400, 500);
    play(&quality, &FREE, machine, 1);
    assert_near(quality_share(&quality), 1, 0);
}

TEST(the_faster_renderer_comes_before_any_loss) {
    Quality quality = quality_start(RENDERER_SPRITES, 0);
    History history = play(&quality, &FREE, (Machine){.sprites = .1, .splats = .02}, 60);
    assert_int_equal(quality.renderer, RENDERER_SPLAT);
    assert_int_equal(history.changes[QUALITY_RENDERER], 1);
    assert_int_equal(history.changes[QUALITY_LOWERED], 0);

    quality = quality_start(RENDERER_SPRITES, 0);
    history = play(&quality, &FREE, (Machine){.sprites = .02, .splats = .03}, 60);
    assert_int_equal(quality.renderer, RENDERER_SPRITES);
    assert_int_equal(history.changes[QUALITY_RENDERER], 2);
}

TEST(sprites_return_when_the_work_shrinks) {
    Quality quality = quality_start(RENDERER_SPRITES, 0);
    play(&quality, &FREE, (Machine){.sprites = .1, .splats = .01}, 10);
    quality_reconsider(&quality);
    play(&quality, &FREE, (Machine){.sprites = .005, .splats = .001}, 10);
    assert_int_equal(quality.renderer, RENDERER_SPRITES);
}

TEST(any_machine_settles_at_30_fps_after_two_seconds_and_stays) {
    Random random = {1};
    for (int i = 0; i < 200; i++) {
        Machine machine = {random_between(&random, 0, .012), random_between(&random, 0, .15),
                           random_between(&random, .04, .4), random_between(&random, .04, .3), .15};
        Quality quality = quality_start(RENDERER_SPRITES, 0);
        History history = play(&quality, &FREE, machine, 600);
        assert_between(history.first_lowering, 2, 10);
        assert_between(history.cost, .017, .0345);
        assert_between(history.changes[QUALITY_RAISED], 0, 3);
    }
}

TEST(a_short_stall_changes_nothing_and_relief_restores_everything) {
    Quality quality = quality_start(RENDERER_SPLAT, 0);
    QualityLimits limits = {1. / 60, 1, false, true, true};
    for (int i = 0; i < 5; i++) {
        play(&quality, &limits, (Machine){.splats = .1}, 1.5);
        play(&quality, &limits, (Machine){.splats = .01}, 1);
    }
    assert_int_equal(quality.level, 0);
    play(&quality, &limits, (Machine){.splats = .2}, 10);
    assert_between(quality_share(&quality), .05, .17);
    play(&quality, &limits, (Machine){.splats = .01}, 10);
    assert_int_equal(quality.level, 0);
}

TEST(a_cliff_between_two_levels_is_tried_ever_more_rarely) {
    Quality quality = quality_start(RENDERER_SPLAT, 1);
    QualityLimits limits = {1. / 60, 1, false, true, true};
    int climbs = 0;
    for (int frame = 0; frame < 30 * 3600; frame++) {
        double cost = quality.level == 0 ? .036 : .01;
        climbs += quality_observe(&quality, &limits, cost, 1. / 30) == QUALITY_RAISED;
    }
    assert_between(climbs, 1, 6);
}

TEST(limits_are_kept) {
    Quality quality = quality_start(RENDERER_SPLAT, 0);
    play(&quality, &(QualityLimits){1. / 60, 1, false, true, false}, (Machine){.splats = .2}, 30);
    assert_between(quality_resolution(&quality), .5, .99);
    assert_int_equal(quality.renderer, RENDERER_SPLAT);
    play(&quality, &(QualityLimits){1. / 60, 1, false, false, true}, (Machine){.splats = .2}, 30);
    assert_int_equal(quality.level, 0);
    play(&quality, &(QualityLimits){1. / 10, 1, false, true, true}, (Machine){.splats = .08}, 30);
    assert_int_equal(quality.level, 0);
}

TEST(time_runs_true_at_any_rate_and_an_hour_is_one_step) {
    const double rates[] = {30, 60, 144, 240};
    Random random = {3};
    for (size_t i = 0; i < G_N_ELEMENTS(rates); i++) {
        Pace pace = {.display_period = 1 / rates[i], .has_vsync = true};
        double simulated = 0;
        for (int frame = 0; frame < rates[i]; frame++)
            simulated += pace_step(&pace, random_between(&random, .9, 1.1) / rates[i]);
        assert_near(simulated, 1, .03);
        assert_between(pace_step(&pace, 3600), 0, 1. / 30);
    }
    Pace capped = {.display_period = 1. / 60, .cap = 10, .has_vsync = true};
    assert_near(pace_period(&capped), .1, 1e-9);
    assert_near(pace_step(&capped, .1), .1, 1e-9);
    assert_near(pace_step(&capped, 3600), .1, 1e-9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_automatic_count_fills_the_display_s_period_and_settles),
        cmocka_unit_test(sprites_stay_while_they_hold_the_rate),
        cmocka_unit_test(the_faster_renderer_comes_before_any_loss),
        cmocka_unit_test(sprites_return_when_the_work_shrinks),
        cmocka_unit_test(any_machine_settles_at_30_fps_after_two_seconds_and_stays),
        cmocka_unit_test(a_short_stall_changes_nothing_and_relief_restores_everything),
        cmocka_unit_test(a_cliff_between_two_levels_is_tried_ever_more_rarely),
        cmocka_unit_test(limits_are_kept),
        cmocka_unit_test(time_runs_true_at_any_rate_and_an_hour_is_one_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
