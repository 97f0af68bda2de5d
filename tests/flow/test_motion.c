// The flow's field, integration and births, against maths in doubles.
#include "base/random.h"
#include "scene/noise.h"
#include "support/rig.h"

#include <cglm/cglm.h>

static double distance(const float *a, const float *b) {
    return glm_vec3_distance((float *)a, (float *)b);
}

// Neither close to its birth nor to its death.
static bool is_in_prime(const ParticleRecord *particle) {
    return particle->colour[3] == 255;
}

// With almost no inertia, a step leaves each particle with the field's velocity where it stood.
TEST(the_field_has_no_divergence) {
    enum { POINTS = 150, COUNT = POINTS * 6 };
    const float reach = 0.004f;
    g_auto(Rig) rig = rig_open((EngineParams){.gpu = *state},
                               "particles=900 spring=0 inertia=0.01 speed=1 life=30 octaves=5");
    ParticleRecord placed[COUNT] = {0};
    Random random = {1};
    for (int i = 0; i < COUNT; i++) {
        for (int axis = 0; axis < 3; axis++)
            placed[i].position[axis] =
                i % 6 ? placed[i - i % 6].position[axis] : (float)random_between(&random, -2, 2);
    }
    for (int i = 0; i < COUNT; i++) placed[i].position[i % 6 / 2] += i % 2 ? reach : -reach;
    rig_place(&rig, placed, COUNT);
    rig_run(&rig, 1. / 30, 30);
    g_autofree ParticleRecord *moved = rig_particles(&rig);

    double divergence = 0, strain = 0;
    for (int point = 0; point < COUNT; point += 6) {
        double sum = 0, squares = 0;
        bool was_born = false;
        for (int axis = 0; axis < 3; axis++) {
            int low = point + 2 * axis;
            double slope =
                (moved[low + 1].velocity[axis] - moved[low].velocity[axis]) / (2 * reach);
            sum += slope;
            squares += slope * slope;
            was_born |= !moved[low].colour[3] || !moved[low + 1].colour[3];
        }
        divergence += was_born ? 0 : sum * sum;
        strain += was_born ? 0 : squares;
    }
    assert_between(sqrt(strain / POINTS), 0.5, 20);
    assert_between(sqrt(divergence / strain), 0, 0.01);
}

// v' = (current - v) / inertia, where `params` holds the waves at time 0.
static void slope_of(const FlowParams *params, const Settings *settings, double time,
                     const double state[6], double slope[6]) {
    double home =
        hypot(hypot(state[0] / HOME_WIDTH, state[1] / HOME_HEIGHT), state[2] / HOME_DEPTH);
    for (int axis = 0; axis < 3; axis++) {
        double current = -settings->spring * state[axis] * (1 - 1 / fmax(home, 1));
        for (int wave = 0; wave < settings->octaves * WAVES_AN_OCTAVE; wave++) {
            const float *k = params->wave_vector[wave], *swing = params->wave_swing[wave];
            current += swing[axis] * sin(k[0] * state[0] + k[1] * state[1] + k[2] * state[2] +
                                         k[3] + swing[3] * time);
        }
        slope[axis] = state[axis + 3];
        slope[axis + 3] = (current - state[axis + 3]) / settings->inertia;
    }
}

static void integrate(const FlowParams *params, const Settings *settings, double seconds,
                      double state[6]) {
    enum { STEPS = 250 };
    double h = seconds / STEPS, slope[6], midway[6];
    for (int step = 0; step < STEPS; step++) {
        slope_of(params, settings, step * h, state, slope);
        for (int i = 0; i < 6; i++) midway[i] = state[i] + slope[i] * h / 2;
        slope_of(params, settings, (step + 0.5) * h, midway, slope);
        for (int i = 0; i < 6; i++) state[i] += slope[i] * h;
    }
}

TEST(a_second_of_steps_matches_doubles_at_any_rate_and_on_any_path) {
    static const struct {
        double rate;
        const char *settings;
    } cases[] = {{30, ""},
                 {60, ""},
                 {144, ""},
                 {240, ""},
                 {12, ""},
                 {60, "backend=feedback"},
                 {60, "octaves=1 inertia=1.5"},
                 {60, ""}};
    Gpu *gpu = *state;
    const GpuTuning *tuning = gpu->tuning;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        gpu->tuning =
            i + 1 < G_N_ELEMENTS(cases) ? tuning : &hardware_tuning; // the last takes a GPU's path
        g_autofree char *text = g_strconcat("particles=300 dust=0.5 ", cases[i].settings, NULL);
        g_auto(Rig) rig = rig_open((EngineParams){.gpu = gpu}, text);
        const Settings *settings = engine_settings(rig.engine);
        Noise noise = noise_of_seed((uint32_t)settings->seed);
        FlowParams waves = {0};
        noise_advance(&noise, settings, 0, 0, &waves);
        g_autofree ParticleRecord *before = rig_particles(&rig);
        rig_run(&rig, 1, cases[i].rate);
        g_autofree ParticleRecord *after = rig_particles(&rig);

        int compared = 0;
        for (int n = 0; n < settings->particles; n++) {
            if (!is_in_prime(&before[n])) continue;
            const float *p = before[n].position, *v = before[n].velocity;
            double exact[6] = {p[0], p[1], p[2], v[0], v[1], v[2]};
            integrate(&waves, settings, 1, exact);
            for (int axis = 0; axis < 3; axis++) {
                assert_near(after[n].position[axis], exact[axis], 1e-3);
                assert_near(after[n].velocity[axis], exact[axis + 3], 2e-3);
            }
            compared++;
        }
        assert_between(compared, 80, 120);
    }
    gpu->tuning = tuning;
}

TEST(births_and_fading_are_the_same_at_any_rate) {
    enum { COUNT = 2000 };
    g_auto(Rig) slow = rig_open((EngineParams){.gpu = *state}, "particles=2000 life=2");
    g_auto(Rig) fast = rig_open((EngineParams){.gpu = *state}, "particles=2000 life=2");
    rig_run(&slow, 1.5, 30);
    rig_run(&fast, 1.5, 240);
    g_autofree ParticleRecord *a = rig_particles(&slow);
    g_autofree ParticleRecord *b = rig_particles(&fast);
    for (int i = 0; i < COUNT; i++) {
        assert_near(a[i].colour[3], b[i].colour[3], 1);
        assert_between(distance(a[i].position, b[i].position), 0, 3e-3);
    }
}

// A particle that missed a birth would have blown twice as far.
TEST(each_particle_is_born_once_a_life_across_buffers) {
    Gpu *gpu = *state;
    size_t block = gpu->largest_block;
    gpu->largest_block = 4096 * PARTICLE_BYTES;
    static const char *const cases[] = {"1", "63", "5000", "20011", "20011 backend=feedback"};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strconcat(
            "emitter=line speed=0 spring=0 dust=0 lift=1 life=0.7 particles=", cases[i], NULL);
        g_auto(Rig) rig = rig_open((EngineParams){.gpu = gpu}, text);
        g_autofree ParticleRecord *before = rig_particles(&rig);
        rig_run(&rig, 1.4, 50);
        g_autofree ParticleRecord *after = rig_particles(&rig);
        for (int n = 0; n < engine_settings(rig.engine)->particles; n++)
            assert_near(remainder(after[n].position[1] - before[n].position[1], 0.7), 0, 1e-3);
        for (int n = 0; n < engine_settings(rig.engine)->particles; n++)
            assert_near(after[n].position[1], 0.35 - 0.385, 0.351);
    }
    gpu->largest_block = block;
}

static bool count_unmoved(void *context, const ParticleRecord *records, size_t count) {
    for (size_t i = 0; i < count; i++)
        *(size_t *)context += fabsf(records[i].velocity[1] - 1) > 0.1f;
    return true;
}

// 17M is past one storage block of llvmpipe, and past 65,535 groups of 256.
TEST(the_last_particles_move) {
    static const char *const counts[] = {"1", "63", "1,000,003", "17M"};
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
        g_autofree char *text = g_strconcat("scene=swarm particles=", counts[i], NULL);
        g_auto(Rig) rig = rig_open((EngineParams){.gpu = *state}, "particles=1");
        rig_set(&rig, text);
        const Particles *particles = engine_job(rig.engine)->particles;
        for (int c = 0; c < particles->chunk_count; c++) {
            const Buffer *buffer = &particles->chunks[c].buffer;
            uint32_t before[4], after[4];
            buffer_read(*state, buffer, buffer->bytes - PARTICLE_BYTES, PARTICLE_BYTES, before);
            rig_run(&rig, 1. / 60, 60);
            buffer_read(*state, buffer, buffer->bytes - PARTICLE_BYTES, PARTICLE_BYTES, after);
            assert_memory_not_equal(before, after, sizeof after);
        }
    }
    g_auto(Rig) rig =
        rig_open((EngineParams){.gpu = *state},
                 "particles=1,000,003 octaves=1 speed=0 spring=0 life=0.5 inertia=0.01");
    rig_set(&rig, "lift=1");
    rig_run(&rig, 1. / 30, 30);
    size_t unmoved = 0;
    assert_true(engine_read_particles(rig.engine, count_unmoved, &unmoved, NULL));
    assert_int_equal(unmoved, 0);
}

TEST(motion_is_as_smooth_after_a_month) {
    g_auto(Rig) rig =
        rig_open((EngineParams){.gpu = *state, .start_time = 30 * 86400. - 3}, "particles=200");
    g_autofree ParticleRecord *before = rig_particles(&rig);
    for (int frame = 0; frame < 200; frame++) { // past a whole life, so the birth clock wraps
        rig_run(&rig, 1. / 30, 30);
        ParticleRecord *after = rig_particles(&rig);
        for (int i = 0; i < 200; i++) {
            if (!after[i].colour[3] || !before[i].colour[3]) continue;
            assert_between(distance(after[i].velocity, before[i].velocity), 0, 0.05);
            assert_near(after[i].colour[3], before[i].colour[3], 18);
        }
        g_free(before);
        before = after;
    }
}

TEST(the_cloud_still_fills_the_view_after_ten_minutes) {
    enum { COUNT = 1000, COLUMNS = 8, ROWS = 4 };
    g_auto(Rig) rig = rig_open((EngineParams){.gpu = *state}, "particles=1000");
    for (int minute = 0; minute <= 10; minute++) {
        if (minute) rig_run(&rig, 60, 30);
        g_autofree ParticleRecord *particles = rig_particles(&rig);
        int cells[COLUMNS * ROWS] = {0}, visible = 0, filled = 0;
        for (int i = 0; i < COUNT; i++) {
            double pixel[2];
            rig_project(&rig, particles[i].position, pixel);
            int column = (int)floor(pixel[0] / 320 * COLUMNS),
                row = (int)floor(pixel[1] / 180 * ROWS);
            if (column < 0 || column >= COLUMNS || row < 0 || row >= ROWS) continue;
            visible++;
            filled += ++cells[row * COLUMNS + column] == 4;
            assert_between(cells[row * COLUMNS + column], 0, COUNT / 4.);
        }
        assert_between(visible, 0.8 * COUNT, COUNT);
        assert_between(filled, 0.65 * COLUMNS * ROWS, COLUMNS * ROWS);
    }
}

TEST(a_count_that_cannot_fit_is_refused_and_the_scene_stays) {
    g_auto(Rig) rig = rig_open((EngineParams){.gpu = *state}, "particles=100");
    rig_point(&rig, POINTER_REPEL, 0.5, 0.5);
    rig_run(&rig, 0.2, 30);
    g_autofree ParticleRecord *before = rig_particles(&rig);
    g_autoptr(GError) error = NULL;
    assert_false(rig_try(&rig, "particles=900B", &error));
    assert_contains(error->message, "use at most");
    g_autofree ParticleRecord *after = rig_particles(&rig);
    assert_memory_equal(before, after, 100 * sizeof *after);
}

static void GLAD_API_PTR refuse_memory(GLenum target G_GNUC_UNUSED, GLsizeiptr size G_GNUC_UNUSED,
                                       const void *data G_GNUC_UNUSED, GLenum usage G_GNUC_UNUSED) {
}

static GLenum GLAD_API_PTR report_no_memory(void) {
    return GL_OUT_OF_MEMORY;
}

TEST(a_driver_that_runs_out_of_memory_leaves_the_scene_as_it_was) {
    g_auto(Rig) rig = rig_open((EngineParams){.gpu = *state}, "particles=100");
    rig_point(&rig, POINTER_REPEL, 0.5, 0.5);
    rig_run(&rig, 0.2, 30);
    g_autofree ParticleRecord *before = rig_particles(&rig);
    PFNGLBUFFERDATAPROC allocate = glad_glBufferData;
    PFNGLGETERRORPROC get_error = glad_glGetError;
    glad_glBufferData = refuse_memory;
    glad_glGetError = report_no_memory;
    g_autoptr(GError) error = NULL;
    bool is_taken = rig_try(&rig, "particles=5M", &error);
    glad_glBufferData = allocate;
    glad_glGetError = get_error;
    assert_false(is_taken);
    assert_contains(error->message, "ran out of memory");
    g_autofree ParticleRecord *after = rig_particles(&rig);
    assert_memory_equal(before, after, 100 * sizeof *after);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_field_has_no_divergence),
        cmocka_unit_test(a_second_of_steps_matches_doubles_at_any_rate_and_on_any_path),
        cmocka_unit_test(births_and_fading_are_the_same_at_any_rate),
        cmocka_unit_test(each_particle_is_born_once_a_life_across_buffers),
        cmocka_unit_test(the_last_particles_move),
        cmocka_unit_test(motion_is_as_smooth_after_a_month),
        cmocka_unit_test(the_cloud_still_fills_the_view_after_ten_minutes),
        cmocka_unit_test(a_count_that_cannot_fit_is_refused_and_the_scene_stays),
        cmocka_unit_test(a_driver_that_runs_out_of_memory_leaves_the_scene_as_it_was),
    };
    return cmocka_run_group_tests(tests, gpu_setup, gpu_teardown);
}
