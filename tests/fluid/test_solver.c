#include "base/random.h"
#include "fluid/tank.h"
#include "support/test.h"

static const float TICK = 1 / 60.F;

// The red dye: how much there is, and where, in short sides.
typedef struct {
    double total, centre[2], spread[2], most;
} Dye;

static Dye measure_dye(Gpu *gpu, const Fluid *fluid) {
    Size size = fluid->dye.size;
    g_autofree vec4 *texels = g_new(vec4, (size_t)size.width * (size_t)size.height);
    texture_read(gpu, &fluid->dye, GL_FLOAT, texels);
    double texel = 1. / MIN(size.width, size.height);
    Dye dye = {0};
    for (int i = 0; i < size.width * size.height; i++) {
        int index[2] = {i % size.width, i / size.width};
        double amount = texels[i][0] * texel * texel;
        dye.total += amount;
        dye.most = fmax(dye.most, texels[i][0]);
        for (int axis = 0; axis < 2; axis++) {
            dye.centre[axis] += amount * (index[axis] + .5) * texel;
            dye.spread[axis] += amount * pow((index[axis] + .5) * texel, 2);
        }
    }
    for (int axis = 0; axis < 2; axis++) {
        dye.centre[axis] /= dye.total;
        dye.spread[axis] = sqrt(dye.spread[axis] / dye.total - pow(dye.centre[axis], 2));
    }
    return dye;
}

static Fluid make_tank(Gpu *gpu, int cells, Size dye_size) {
    Fluid fluid = {0};
    fluid_resize(gpu, &fluid, cells, dye_size);
    return fluid;
}

static void paint(Gpu *gpu, Fluid *fluid, const FluidStroke *strokes, int count) {
    fluid_step(gpu, fluid,
               &(FluidStep){.seconds = TICK, .strokes = strokes, .stroke_count = count});
}

static void dab(Gpu *gpu, Fluid *fluid, float x, float y, float radius) {
    paint(gpu, fluid, &(FluidStroke){{x, y}, {x, y}, {1}, {1}, 2, radius, .dabs = true}, 1);
}

static void run(Gpu *gpu, Fluid *fluid, FluidStep step, int steps) {
    for (int i = 0; i < steps; i++) fluid_step(gpu, fluid, &step);
}

TEST(a_grid_is_fine_enough_and_keeps_the_shape_of_its_frame) {
    Random random = {5};
    for (int i = 0; i < 2000; i++) {
        int cells = (int)random_between(&random, PRESSURE_FEWEST_CELLS, PRESSURE_MOST_CELLS);
        Size frame = {(int)random_between(&random, 500, 2000),
                      (int)random_between(&random, 500, 2000)};
        Size grid = pressure_grid(cells, frame);
        assert_between(MIN(grid.width, grid.height), cells, cells * 7 / 6.);
        assert_near(size_aspect(grid) / size_aspect(frame), 1, .085);
    }
}

TEST(projection_cuts_divergence_a_hundredfold) {
    Gpu *gpu = *state;
    static const struct {
        int cells, steps;
        Size frame;
    } tanks[] = {{128, 20, {9, 9}},  {32, 20, {4, 3}},  {96, 20, {32, 9}}, {150, 20, {9, 16}},
                 {333, 4, {16, 10}}, {512, 3, {16, 9}}, {64, 5, {50, 1}}};
    for (size_t i = 0; i < G_N_ELEMENTS(tanks); i++) {
        Fluid fluid = make_tank(gpu, tanks[i].cells, tanks[i].frame);
        tank_stir(gpu, &fluid, tanks[i].steps);
        double before = tank_divergence(gpu, &fluid.pushed);
        assert_between(before, 1e-4, 1);
        assert_between(tank_divergence(gpu, &fluid.velocity) / before, 0, .01);
        fluid_destroy(gpu, &fluid);
    }
}

// Ghia, Ghia and Shin, 1982.
TEST(the_lid_driven_cavity_matches_the_published_table) {
    static const double table[][2] = {
        {.0547, -.03717}, {.0625, -.04192}, {.0703, -.04775}, {.1016, -.06434}, {.1719, -.10150},
        {.2813, -.15662}, {.4531, -.21090}, {.5000, -.20581}, {.6172, -.13641}, {.7344, .00332},
        {.8516, .23151},  {.9531, .68717},  {.9609, .73722},  {.9688, .78871},  {.9766, .84123}};
    g_auto(Faces) cavity = tank_cavity(*state, 100, 48);
    for (size_t i = 0; i < G_N_ELEMENTS(table); i++)
        assert_near(cavity_speed(&cavity, table[i][0]), table[i][1], .02);
}

// A Gaussian stream function stays one as it spreads: its radius squared grows by 4 nu t, and the
// energy falls with the square of that. The thickest fluid takes several rounds of diffusion a
// step.
TEST(a_vortex_decays_at_the_viscous_rate) {
    Gpu *gpu = *state;
    const double radius = .1;
    static const struct {
        float viscosity;
        int steps;
    } fluids[] = {{5e-4F, 90}, {5e-3F, 20}, {.06F, 2}};
    for (size_t i = 0; i < G_N_ELEMENTS(fluids); i++) {
        Fluid fluid = make_tank(gpu, 128, (Size){8, 8});
        tank_spin(gpu, &fluid, radius, .3);
        double before = tank_energy(gpu, &fluid);
        run(gpu, &fluid, (FluidStep){.seconds = TICK, .viscosity = fluids[i].viscosity},
            fluids[i].steps);
        double growth = sqrt(before / tank_energy(gpu, &fluid)) - 1;
        double viscosity = growth * radius * radius / 4 / TICK / fluids[i].steps;
        assert_near(viscosity / fluids[i].viscosity, 1, .05);
        fluid_destroy(gpu, &fluid);
    }
}

TEST(confinement_feeds_an_eddy_and_drag_slows_it) {
    Gpu *gpu = *state;
    Fluid fluid = make_tank(gpu, 64, (Size){8, 8});
    tank_spin(gpu, &fluid, .12, .2);
    double before = tank_energy(gpu, &fluid);
    run(gpu, &fluid, (FluidStep){.seconds = TICK, .drag = 1}, 30);
    assert_near(tank_energy(gpu, &fluid) / before, exp(-1), .01);
    run(gpu, &fluid, (FluidStep){.seconds = TICK, .confinement = 12}, 30);
    assert_between(tank_energy(gpu, &fluid) / before, 1.2 * exp(-1), 2);
    fluid_destroy(gpu, &fluid);
}

TEST(a_symmetric_splat_keeps_its_centre) {
    Gpu *gpu = *state;
    Fluid fluid = make_tank(gpu, 64, (Size){192, 128});
    FluidStroke jets[4];
    static const vec2 ways[4] = {{.1F, 0}, {-.1F, 0}, {0, .1F}, {0, -.1F}};
    for (int i = 0; i < 4; i++)
        jets[i] = (FluidStroke){
            {.75F, .5F}, {.75F + ways[i][0], .5F + ways[i][1]}, {1}, {1}, 2, .05F, .force = 1};
    paint(gpu, &fluid, jets, 4);
    Dye before = measure_dye(gpu, &fluid);
    run(gpu, &fluid, (FluidStep){.seconds = TICK, .confinement = 3}, 90);
    Dye after = measure_dye(gpu, &fluid);
    assert_between(after.spread[0] / before.spread[0], 1.3, 10);
    assert_near(after.centre[0], .75, .002);
    assert_near(after.centre[1], .5, .002);
    fluid_destroy(gpu, &fluid);
}

TEST(ten_seconds_of_swirl_keep_the_dye) {
    Gpu *gpu = *state;
    Fluid fluid = make_tank(gpu, 48, (Size){128, 128});
    dab(gpu, &fluid, .65F, .5F, .07F);
    tank_spin(gpu, &fluid, .2, .15);
    Dye before = measure_dye(gpu, &fluid);
    run(gpu, &fluid, (FluidStep){.seconds = TICK, .confinement = 1}, 600);
    Dye after = measure_dye(gpu, &fluid);
    assert_between(after.spread[1] / before.spread[1], 1.5, 10);
    assert_near(after.total / before.total, 1, .05);
    assert_between(after.most, .1, before.most);
    fluid_destroy(gpu, &fluid);
}

TEST(dye_fades_at_its_rate_and_then_to_zero) {
    Gpu *gpu = *state;
    Fluid fluid = make_tank(gpu, 32, (Size){32, 32});
    dab(gpu, &fluid, .5F, .5F, .2F);
    double before = measure_dye(gpu, &fluid).total;
    // Each step takes less than a half float can tell apart.
    run(gpu, &fluid, (FluidStep){.seconds = TICK, .fading = .012F}, 200);
    assert_near(log(before / measure_dye(gpu, &fluid).total), .04, .002);
    run(gpu, &fluid, (FluidStep){.seconds = 1, .fading = 1}, 15);
    assert_near(measure_dye(gpu, &fluid).total, 0, 0);
    fluid_destroy(gpu, &fluid);
}

TEST(a_stroke_is_the_same_in_any_number_of_pieces) {
    Gpu *gpu = *state;
    Fluid fluid = make_tank(gpu, 64, (Size){128, 128});
    double dye[2], energy[2];
    for (int i = 0; i < 2; i++) {
        int count = i ? FLUID_MOST_STROKES : 1;
        FluidStroke pieces[FLUID_MOST_STROKES];
        for (int j = 0; j < count; j++) {
            float from = .2F + .6F * (float)j / (float)count, to = from + .6F / (float)count;
            pieces[j] = (FluidStroke){{from, from}, {to, to}, {1}, {1}, 2, .04F, .force = 1};
        }
        fluid_clear(gpu, &fluid);
        paint(gpu, &fluid, pieces, count);
        dye[i] = measure_dye(gpu, &fluid).total;
        energy[i] = tank_energy(gpu, &fluid);
    }
    assert_near(dye[1] / dye[0], 1, .005);
    assert_near(energy[1] / energy[0], 1, .005);
    fluid_destroy(gpu, &fluid);
}

TEST(the_brush_is_round_and_equal_in_any_frame) {
    Gpu *gpu = *state;
    static const Size frames[] = {{160, 90}, {90, 160}, {320, 90}};
    double spreads[G_N_ELEMENTS(frames)];
    for (size_t i = 0; i < G_N_ELEMENTS(frames); i++) {
        Fluid fluid = make_tank(gpu, 32, frames[i]);
        dab(gpu, &fluid, .4F, .6F, .08F);
        Dye dye = measure_dye(gpu, &fluid);
        spreads[i] = dye.spread[0];
        assert_near(dye.centre[0], .4, .002);
        assert_near(dye.centre[1], .6, .002);
        assert_near(dye.spread[0] / spreads[0], 1, .01);
        assert_near(dye.spread[1] / spreads[0], 1, .01);
        fluid_destroy(gpu, &fluid);
    }
}

TEST(resizing_keeps_the_dye_and_the_motion_and_clearing_neither) {
    Gpu *gpu = *state;
    Fluid fluid = make_tank(gpu, 64, (Size){150, 100});
    dab(gpu, &fluid, .6F, .4F, .1F);
    tank_spin(gpu, &fluid, .2, .3);
    Dye before = measure_dye(gpu, &fluid);
    double energy = tank_energy(gpu, &fluid);
    fluid_resize(gpu, &fluid, 96, (Size){255, 170});
    Dye after = measure_dye(gpu, &fluid);
    assert_near(after.total / before.total, 1, .01);
    assert_near(after.centre[0], .6, .002);
    assert_near(tank_energy(gpu, &fluid) / energy, 1, .03);

    fluid_clear(gpu, &fluid);
    run(gpu, &fluid, (FluidStep){.seconds = TICK, .confinement = 5}, 2);
    assert_near(measure_dye(gpu, &fluid).total, 0, 0);
    assert_near(tank_energy(gpu, &fluid), 0, 0);
    fluid_destroy(gpu, &fluid);
}

TEST(wild_strokes_and_steps_leave_it_bounded) {
    Gpu *gpu = *state;
    Fluid fluid = make_tank(gpu, 48, (Size){96, 64});
    Random random = {7};
    for (int i = 0; i < 200; i++) {
        FluidStroke stroke = {.left = {1}, .right = {1}, .opacity = 50, .force = 100, .dabs = true};
        stroke.radius = (float)exp(random_between(&random, -7, 0));
        for (int axis = 0; axis < 2; axis++) {
            stroke.from[axis] = (float)random_between(&random, -1, 2);
            stroke.to[axis] = i % 5 ? (float)random_between(&random, -1, 2) : stroke.from[axis];
        }
        fluid_step(gpu, &fluid,
                   &(FluidStep){.seconds = (float)exp(random_between(&random, -8, 1)),
                                .viscosity = i % 3 ? 0 : .002F,
                                .confinement = 100,
                                .strokes = &stroke,
                                .stroke_count = 1});
        assert_between(tank_energy(gpu, &fluid), 0, 32);
    }
    Dye dye = measure_dye(gpu, &fluid);
    assert_between(dye.total, .01, 3);
    assert_between(dye.most, 0, 2);
    fluid_destroy(gpu, &fluid);
}

TEST(compute_and_fragment_passes_agree) {
    Gpu *gpu = *state;
    bool usual = gpu->passes_by_compute;
    double dye[2], energy[2];
    for (int by_compute = 0; by_compute < 2; by_compute++) {
        gpu->passes_by_compute = by_compute;
        Fluid fluid = make_tank(gpu, 48, (Size){96, 64});
        tank_stir(gpu, &fluid, 10);
        dye[by_compute] = measure_dye(gpu, &fluid).total;
        energy[by_compute] = tank_energy(gpu, &fluid);
        fluid_destroy(gpu, &fluid);
    }
    gpu->passes_by_compute = usual;
    assert_near(dye[1] / dye[0], 1, .005);
    assert_near(energy[1] / energy[0], 1, .005);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grid_is_fine_enough_and_keeps_the_shape_of_its_frame),
        cmocka_unit_test(projection_cuts_divergence_a_hundredfold),
        cmocka_unit_test(the_lid_driven_cavity_matches_the_published_table),
        cmocka_unit_test(a_vortex_decays_at_the_viscous_rate),
        cmocka_unit_test(confinement_feeds_an_eddy_and_drag_slows_it),
        cmocka_unit_test(a_symmetric_splat_keeps_its_centre),
        cmocka_unit_test(ten_seconds_of_swirl_keep_the_dye),
        cmocka_unit_test(dye_fades_at_its_rate_and_then_to_zero),
        cmocka_unit_test(a_stroke_is_the_same_in_any_number_of_pieces),
        cmocka_unit_test(the_brush_is_round_and_equal_in_any_frame),
        cmocka_unit_test(resizing_keeps_the_dye_and_the_motion_and_clearing_neither),
        cmocka_unit_test(wild_strokes_and_steps_leave_it_bounded),
        cmocka_unit_test(compute_and_fragment_passes_agree),
    };
    return cmocka_run_group_tests(tests, gpu_setup, gpu_teardown);
}
