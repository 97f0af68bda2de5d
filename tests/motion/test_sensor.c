// Movement in generated pictures, from the sensor to the particles.
#include "base/random.h"
#include "motion/sensor.h"
#include "support/rig.h"

#define RATE 30.

typedef struct {
    double gain, lamp, noise; // the lamp adds light from the left; noise is in levels
    double x, y;              // the top left of a patterned square, in pixels; none if x is 0
} Room;

enum { BODY_SIDE = 30 };

static double pattern(double x, double y) {
    return sin(x * 0.41 + 2 * sin(y * 0.23)) * cos(y * 0.37 + sin(x * 0.19));
}

// A blank wall, a patterned one, and a window that the exposure can clip.
static Glimpse look_at(Room room, int frame, Random *random) {
    Glimpse glimpse = {.time = frame / RATE};
    for (int y = 0; y < GLIMPSE_HEIGHT; y++)
        for (int x = 0; x < GLIMPSE_WIDTH; x++) {
            double light = y < 25 ? 100 : 110 + 50 * pattern(y, x);
            if (x > 120 && x < 150 && y > 10 && y < 40) light = 220;
            double u = x - room.x, v = y - room.y;
            if (room.x > 0 && MIN(u, v) >= 0 && MAX(u, v) < BODY_SIDE)
                light = 90 + 70 * pattern(u, v);
            light *= room.gain + room.lamp * (1 - x / (double)GLIMPSE_WIDTH);
            light += room.noise * (random_between(random, -1, 1) + random_between(random, -1, 1) +
                                   random_between(random, -1, 1));
            glimpse.pixels[y][x] = (uint8_t)CLAMP(lround(light), 0, 255);
        }
    return glimpse;
}

static void an_empty_room_stirs_nothing(void **state) {
    Sensor sensor = {0};
    Random random = {1};
    for (int frame = 0; frame < 40; frame++) {
        Room room = {.gain = frame < 10 ? 1 : random_between(&random, 0.6, 1.4),
                     .lamp = frame < 20 ? 0 : 0.3 * (frame % 2),
                     .noise = frame % 10};
        Glimpse glimpse = look_at(room, frame, &random);
        Movement movement = sensor_see(*state, &sensor, &glimpse);
        assert_memory_equal(&movement, &(Movement){0}, sizeof movement);
    }
    sensor_destroy(*state, &sensor);
}

static void a_body_is_seen_mirrored_at_its_speed(void **state) {
    Sensor sensor = {0};
    Random random = {2};
    Glimpse first = look_at((Room){.gain = 1, .noise = 2, .x = 17, .y = 11}, 0, &random);
    Glimpse second = look_at((Room){.gain = 1.1, .noise = 2, .x = 20, .y = 10}, 1, &random);
    sensor_see(*state, &sensor, &first);
    Movement movement = sensor_see(*state, &sensor, &second);
    const int8_t *centre = movement.cells[13 * MOVEMENT_COLUMNS + 25];
    assert_near(centre[0] * MOVEMENT_UNIT, -3 * RATE / GLIMPSE_WIDTH, 0.04);
    assert_near(centre[1] * MOVEMENT_UNIT, RATE / GLIMPSE_HEIGHT, 0.04);
    for (int i = 0; i < MOVEMENT_CELLS; i++)
        if (i % MOVEMENT_COLUMNS < 20 || i / MOVEMENT_COLUMNS < 8)
            assert_false(movement.cells[i][0] || movement.cells[i][1]);

    first.time = 2; // after a gap
    movement = sensor_see(*state, &sensor, &first);
    assert_memory_equal(&movement, &(Movement){0}, sizeof movement);
    sensor_destroy(*state, &sensor);
}

TEST(a_word_holds_a_movement_and_a_damaged_one_is_refused) {
    Movement movement = {.cells = {[3] = {-127, 0}, [MOVEMENT_CELLS - 1] = {5, 127}}}, read;
    g_autofree char *word = movement_format(&movement);
    assert_true(movement_parse(word, &read, NULL));
    assert_memory_equal(&read, &movement, sizeof read);
    for (size_t length = strlen(word) - 1; length > 0; length--) {
        word[length] = 0;
        assert_false(movement_parse(word, &read, NULL));
    }
}

enum { COUNT = 4000, WALK_FRAMES = 8 };

// How far to the right, in pixels, particles have gone that began where the body will pass.
static double drift_of(Gpu *gpu, const char *settings, bool has_body) {
    g_auto(Rig) rig = rig_open((EngineParams){.gpu = gpu, .size = {160, 90}}, settings);
    rig_run(&rig, 1 / RATE, RATE);
    g_autofree ParticleRecord *before = rig_particles(&rig);
    Random random = {3};
    for (int frame = 0; frame < WALK_FRAMES; frame++) {
        Room room = {.gain = 1, .x = has_body ? 55 + 3 * frame : 0, .y = 30};
        Glimpse glimpse = look_at(room, frame, &random);
        assert_int_equal(engine_watch(rig.engine, &glimpse), has_body && frame > 0);
        rig_run(&rig, 1 / RATE, RATE);
    }
    g_autofree ParticleRecord *after = rig_particles(&rig);
    double sum = 0, count = 0;
    for (int i = 0; i < COUNT; i++) {
        double from[2], to[2];
        rig_project(&rig, before[i].position, from);
        rig_project(&rig, after[i].position, to);
        if (hypot(from[0] - 80, from[1] - 45) > 12 || fabs(to[1] - from[1]) > 12) continue;
        sum += to[0] - from[0];
        count++;
    }
    return sum / count;
}

static void a_body_going_right_pushes_the_air_and_the_fluid_left(void **state) {
    const char *scenes[] = {"particles=4000 air-grid=16",
                            "particles=4000 scene=fluid fluid-grid=32"};
    for (size_t i = 0; i < G_N_ELEMENTS(scenes); i++)
        assert_between(drift_of(*state, scenes[i], true) - drift_of(*state, scenes[i], false), -40,
                       -3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_empty_room_stirs_nothing),
        cmocka_unit_test(a_body_is_seen_mirrored_at_its_speed),
        cmocka_unit_test(a_word_holds_a_movement_and_a_damaged_one_is_refused),
        cmocka_unit_test(a_body_going_right_pushes_the_air_and_the_fluid_left),
    };
    return cmocka_run_group_tests(tests, gpu_setup, gpu_teardown);
}
