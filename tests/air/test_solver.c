// The air's solver against physics.
#include "air/wind_tunnel.h"
#include "base/random.h"
#include "support/test.h"

static double white_noise(const double point[3] G_GNUC_UNUSED, int axis G_GNUC_UNUSED,
                          void *random) {
    return random_between(random, -1, 1);
}

static double puff(const double point[3], int axis, void *radius) {
    double distance = hypot(hypot(point[0] - 0.2, point[1] + 0.1), point[2]) / *(double *)radius;
    return (axis + 1) * exp(-distance * distance);
}

static double divergence_left(Gpu *gpu, Size3 cells, Flow flow, void *context) {
    AirSolver solver = air_solver_create(gpu, cells, 0.1f);
    tunnel_fill(gpu, &solver, flow, context);
    g_auto(AirField) before = field_read(gpu, &solver);
    air_solver_step(gpu, &solver, &(AirStep){0});
    g_auto(AirField) after = field_read(gpu, &solver);
    air_solver_destroy(gpu, &solver);
    return field_divergence(&after) / field_divergence(&before);
}

TEST(projection_cuts_divergence_a_hundred_times_at_every_scale) {
    const Size3 grids[] = {{48, 32, 32}, {20, 36, 12}};
    for (size_t i = 0; i < G_N_ELEMENTS(grids); i++) {
        assert_between(divergence_left(*state, grids[i], white_noise, &(Random){i}), 0, 0.01);
        for (int doubling = 0; doubling < 5; doubling++)
            assert_between(divergence_left(*state, grids[i], puff, &(double){0.1 * exp2(doubling)}),
                           0, 0.01);
    }
}

// Rings with Gaussian cores around the box's lowest edge along X, in cells of side 1. The walls
// mirror each quarter into a whole ring.
typedef struct {
    Size3 cells;
    double circulation, radius, core;
    int count;
    double places[2]; // from the lowest wall
} Rings;

// A jet through each ring has the ring's vorticity, and projection supplies the rest.
static double rings_flow(const double point[3], int axis, void *context) {
    const Rings *rings = context;
    double out = hypot(point[1] + rings->cells.height / 2., point[2] + rings->cells.depth / 2.);
    double sum = 0;
    for (int i = 0; i < rings->count && axis == 0; i++)
        sum += exp(-pow((point[0] + rings->cells.width / 2. - rings->places[i]) / rings->core, 2));
    return sum * rings->circulation / (sqrt(G_PI) * rings->core) *
           erfc((out - rings->radius) / rings->core) / 2;
}

static AirSolver rings_create(Gpu *gpu, Rings *rings) {
    AirSolver solver = air_solver_create(gpu, rings->cells, 1);
    tunnel_fill(gpu, &solver, rings_flow, rings);
    air_solver_step(gpu, &solver, &(AirStep){0});
    return solver;
}

// In the lowest slice, at the corner (x, y).
static double vorticity(const AirField *field, int x, int y) {
    return field_face(field, 1, x, y, 0) - field_face(field, 1, x - 1, y, 0) -
           field_face(field, 0, x, y, 0) + field_face(field, 0, x, y - 1, 0);
}

typedef struct {
    double x, y, peak;
} Core;

// The strongest core that is at least 5 cells from `other`.
static Core find_core(const AirField *field, Core other) {
    int peak_x = 0, peak_y = 0;
    Core core = {0};
    for (int y = 1; y < field->cells.height; y++)
        for (int x = 1; x < field->cells.width; x++)
            if (vorticity(field, x, y) > core.peak && hypot(x - other.x, y - other.y) > 5)
                core.peak = vorticity(field, peak_x = x, peak_y = y);
    double total = 0;
    for (int y = peak_y - 2; y <= peak_y + 2; y++) {
        for (int x = peak_x - 2; x <= peak_x + 2; x++) {
            double weight = pow(vorticity(field, x, y), 2);
            core.x += weight * x, core.y += weight * y, total += weight;
        }
    }
    return (Core){core.x / total, core.y / total, core.peak};
}

TEST(a_ring_travels_at_saffmans_speed) {
    Rings ring = {{88, 52, 52}, 10, 12, 2.4, 1, {36}};
    const double seconds = 48;
    AirSolver solver = rings_create(*state, &ring);
    tunnel_run(*state, &solver, (AirStep){.seconds = 2}, seconds);
    g_auto(AirField) field = field_read(*state, &solver);
    air_solver_destroy(*state, &solver);
    Core core = find_core(&field, (Core){0});
    double saffman =
        ring.circulation / (4 * G_PI * ring.radius) * (log(8 * ring.radius / ring.core) - 0.558);
    assert_near((core.x - ring.places[0]) / seconds / saffman, 1, 0.1);
    assert_near(core.y, ring.radius, 1);
}

TEST(two_rings_leapfrog_three_times) {
    Rings rings = {{72, 44, 44}, 10, 22, 2, 2, {28, 43}};
    AirSolver solver = rings_create(*state, &rings);
    Core first = {rings.places[0], rings.radius, 0}, second = {rings.places[1], rings.radius, 0};
    int passes = 0;
    // A head wind keeps them in the box.
    AirStep step = {.seconds = 1.6f, .wind = {-0.19f}};
    for (int look = 0; look < 100 && passes < 3; look++) {
        tunnel_run(*state, &solver, step, 16);
        g_auto(AirField) field = field_read(*state, &solver);
        Core a = find_core(&field, (Core){0}), b = find_core(&field, a);
        assert_between(b.peak / a.peak, 0.3, 1); // they have not merged
        bool keeps_order =
            (a.x - b.x) * (first.x - second.x) + (a.y - b.y) * (first.y - second.y) > 0;
        bool was_behind = first.x < second.x;
        first = keeps_order ? a : b, second = keeps_order ? b : a;
        passes += was_behind != (first.x < second.x);
    }
    air_solver_destroy(*state, &solver);
    assert_int_equal(passes, 3);
}

// From the 512^3 spectral run of the High-Order CFD Workshop, case C3.5.
TEST(the_taylor_green_vortex_decays_as_published) {
    const double published[] = {0.125,   0,       0.12392, 0,       0.12151, 0.11844,
                                0.11358, 0.10702, 0.09829, 0.08640, 0.07448};
    double energies[G_N_ELEMENTS(published)];
    taylor_green(*state, 1600, 32, 10, energies);
    for (int time = 0; time <= 10; time++)
        if (published[time] > 0) assert_near(energies[time] / published[time], 1, 0.1);
}

static const Size3 small_grid = {36, 24, 24};

// A ball is dragged for a fifth of a second, and its wake runs on for another one.
static AirField wake_at_rate(Gpu *gpu, int rate) {
    AirSolver solver = air_solver_create(gpu, small_grid, 0.125f);
    AirStep step = {.seconds = 1 / (float)rate, .drag = 0.2f};
    for (int i = 0; i < rate / 5; i++) {
        AirStep pushed = step;
        float from = -1 + 4 * (float)i * step.seconds, to = from + 4 * step.seconds;
        pushed.in_world =
            (AirPushes){1, {{{from}, {to}, 0.4f, {15 * step.seconds, 0, 0}, step.seconds}}};
        air_solver_step(gpu, &solver, &pushed);
    }
    tunnel_run(gpu, &solver, step, 1);
    AirField field = field_read(gpu, &solver);
    air_solver_destroy(gpu, &solver);
    return field;
}

TEST(the_frame_rate_does_not_matter) {
    g_auto(AirField) slow = wake_at_rate(*state, 30);
    g_auto(AirField) fast = wake_at_rate(*state, 145);
    assert_near(field_energy(&slow) / field_energy(&fast), 1, 0.03);
    for (int i = 0; i < small_grid.width * small_grid.height * small_grid.depth; i++)
        for (int axis = 0; axis < 3; axis++) slow.texels[i][axis] -= fast.texels[i][axis];
    assert_between(sqrt(field_energy(&slow) / field_energy(&fast)), 0, 0.08);
}

static AirPush wild_push(Random *random) {
    AirPush push = {.radius = (float)pow(10, random_between(random, -3, 1)),
                    .hold = (float)pow(10, random_between(random, -4, 2))};
    double strength = pow(10, random_between(random, -1, 6));
    for (int axis = 0; axis < 3; axis++) {
        push.from[axis] = (float)random_between(random, -2, 2);
        push.to[axis] = random_bits(random) % 3 ? push.from[axis] : push.from[axis] * -3;
        push.impulse[axis] = (float)(strength * random_between(random, -1, 1));
    }
    return push;
}

TEST(no_input_blows_it_up_and_it_calms_by_itself) {
    AirSolver solver = air_solver_create(*state, (Size3){24, 16, 16}, 0.03f);
    Random random = {16};
    for (int i = 0; i < 100; i++) {
        AirStep step = {.seconds = i % 7 ? (float)pow(10, random_between(&random, -7, -1.3)) : 0,
                        .viscosity = i % 5 ? 0 : 1e6f};
        while (step.in_world.count < 8)
            step.in_world.each[step.in_world.count++] = wild_push(&random);
        air_solver_step(*state, &solver, &step);
    }
    // Even without drag, and at steps that are far too long for such speeds.
    double energy = AIR_TOP_SPEED * AIR_TOP_SPEED * 3;
    for (int second = 0; second < 3; second++) {
        tunnel_run(*state, &solver, (AirStep){.seconds = 1 / 20.f}, 1);
        g_auto(AirField) field = field_read(*state, &solver);
        assert_between(field_energy(&field), 0, energy * 0.95);
        energy = field_energy(&field);
    }
    air_solver_destroy(*state, &solver);
}

TEST(the_old_back_end_gives_the_same_air) {
    g_auto(AirField) computed = wake_at_rate(*state, 30);
    gpu_choose_compute(*state, false);
    g_auto(AirField) drawn = wake_at_rate(*state, 30);
    gpu_choose_compute(*state, true);
    for (int i = 0; i < small_grid.width * small_grid.height * small_grid.depth; i++)
        for (int axis = 0; axis < 3; axis++)
            assert_near(drawn.texels[i][axis], computed.texels[i][axis], 1e-3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(projection_cuts_divergence_a_hundred_times_at_every_scale),
        cmocka_unit_test(a_ring_travels_at_saffmans_speed),
        cmocka_unit_test(two_rings_leapfrog_three_times),
        cmocka_unit_test(the_taylor_green_vortex_decays_as_published),
        cmocka_unit_test(the_frame_rate_does_not_matter),
        cmocka_unit_test(no_input_blows_it_up_and_it_calms_by_itself),
        cmocka_unit_test(the_old_back_end_gives_the_same_air),
    };
    return cmocka_run_group_tests(tests, gpu_setup, gpu_teardown);
}
