// The cutting of work, on a pretend GPU with a clock of its own.
#include "gpu/slices.h"
#include "support/test.h"

static const double LONGEST = .1, WAIT = 50e-6;

static struct Pretend {
    double now, queued, longest_submission; // seconds
    int waits, flushes;
} pretend;

static gint64 pretend_clock(void) {
    return (gint64)((1000 + pretend.now) * G_USEC_PER_SEC);
}

static void GLAD_API_PTR flush(void) {
    pretend.longest_submission = fmax(pretend.longest_submission, pretend.queued);
    pretend.now += pretend.queued;
    pretend.queued = 0;
    pretend.flushes++;
}

static void GLAD_API_PTR finish(void) {
    flush();
    pretend.now += WAIT;
    pretend.waits++;
}

static Submissions begin(void) {
    pretend = (struct Pretend){0};
    glad_glFlush = flush;
    glad_glFinish = finish;
    return (Submissions){.longest = LONGEST, .clock = pretend_clock};
}

static void run(Submissions *submissions, ProgramCost *cost, size_t total, double weight,
                double item_seconds) {
    size_t done = 0;
    for (Slice slice = slice_work(submissions, cost, total, weight); slice_next(&slice);) {
        assert_int_equal(slice.first, done);
        done += slice.count;
        assert_true(done == total || (slice.count & (slice.count - 1)) == 0);
        pretend.queued += (double)slice.count * item_seconds;
    }
    assert_int_equal(done, total);
}

TEST(no_submission_is_long_whatever_the_gpu_and_the_sliders_do) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int trial = 0; trial < 200; trial++) {
        Submissions submissions = begin();
        ProgramCost cost = {0};
        double each = pow(10, g_rand_double_range(random, -11, -6.3));
        double a_sample = each * pow(10, g_rand_double_range(random, -3, 0));
        for (int change = 0; change < 6; change++) {
            size_t total = (size_t)pow(2, g_rand_double_range(random, 0, 26));
            double weight = pow(2, g_rand_double_range(random, 0, 8));
            for (int frame = 0; frame < 3; frame++, flush())
                run(&submissions, &cost, total, weight, each + a_sample * weight);
        }
        assert_between(pretend.longest_submission, 0, 2 * LONGEST);
    }
}

TEST(work_that_grows_slow_unannounced_is_measured_again) {
    Submissions submissions = begin();
    ProgramCost cost = {0};
    for (int frame = 0; frame < 30; frame++, flush())
        run(&submissions, &cost, 1000000, 1, 1e-8 * pow(1.3, frame));
    assert_between(pretend.longest_submission, LONGEST / 2, 4 * LONGEST);
}

TEST(short_steps_do_not_pile_up) {
    Submissions submissions = begin();
    ProgramCost cost = {0};
    for (int step = 0; step < 1000; step++) run(&submissions, &cost, 1000000, 1, 2e-8);
    for (int pass = 0; pass < 1000; pass++) {
        pretend.queued += .004;
        submissions_add(&submissions, 2e6);
    }
    flush();
    assert_between(pretend.longest_submission, LONGEST / 2, 2 * LONGEST);
}

// A billion particles in 16 ms, with a last buffer that is nearly empty.
TEST(a_fast_gpu_is_not_held_up) {
    Submissions submissions = begin();
    ProgramCost cost = {0};
    for (int frame = 0; frame < 102; frame++) {
        if (frame == 2) pretend.waits = pretend.flushes = 0;
        for (int chunk = 0; chunk < 16; chunk++)
            run(&submissions, &cost, chunk < 15 ? 1 << 14 : 1, 4096, 4096 * 16e-12);
    }
    assert_int_equal(pretend.waits, 0);
    assert_between(pretend.flushes, 0, 30);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_submission_is_long_whatever_the_gpu_and_the_sliders_do),
        cmocka_unit_test(work_that_grows_slow_unannounced_is_measured_again),
        cmocka_unit_test(short_steps_do_not_pile_up),
        cmocka_unit_test(a_fast_gpu_is_not_held_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
