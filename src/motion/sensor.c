#include "motion/sensor.h"

#include "gpu/program.h"
#include "motion/params.h"

#include <math.h>

G_STATIC_ASSERT(GLIMPSE_WIDTH == CELL_SIDE * MOVEMENT_COLUMNS);
G_STATIC_ASSERT(GLIMPSE_HEIGHT == CELL_SIDE * MOVEMENT_ROWS);

// Seconds between two pictures. A camera's may arrive in a bunch, but were not taken so.
static const double longest_gap = 0.5, shortest_gap = 1. / 60;

// A body sets many cells moving. Fewer than this in a block of nine are chance.
enum { LEAST_COMPANY = 3 };

// In pixels. The rows are the picture's, from the top down.
typedef float Shifts[MOVEMENT_ROWS][MOVEMENT_COLUMNS][2];

static void find_shifts(Gpu *gpu, Sensor *sensor, Shifts shifts) {
    // Backward, so that the flow lies where things are now.
    const Texture *flow = optical_flow_find(gpu, &sensor->flow, &sensor->later, &sensor->earlier);
    texture_ensure(gpu, &sensor->cells, GL_RG32F, (Size){MOVEMENT_COLUMNS, MOVEMENT_ROWS});
    gpu_use_pass(gpu, "motion/cells.glsl", NULL);
    gpu_set_texture(gpu, "pair", &sensor->flow.levels->pair);
    gpu_set_texture(gpu, "flow", flow);
    gpu_run_pass(gpu, &sensor->cells);
    texture_read(gpu, &sensor->cells, GL_FLOAT, shifts);
}

static bool has_company(Shifts shifts, int row, int column) {
    int moving = 0;
    for (int y = MAX(row - 1, 0); y <= MIN(row + 1, MOVEMENT_ROWS - 1); y++)
        for (int x = MAX(column - 1, 0); x <= MIN(column + 1, MOVEMENT_COLUMNS - 1); x++)
            moving += shifts[y][x][0] != 0 || shifts[y][x][1] != 0;
    return moving >= LEAST_COMPANY;
}

static int8_t speed_of(float pixels, int side, double seconds) {
    double steps = round(pixels / (side * seconds * MOVEMENT_UNIT));
    return (int8_t)fmin(fmax(steps, -INT8_MAX), INT8_MAX);
}

Movement sensor_see(Gpu *gpu, Sensor *sensor, const Glimpse *glimpse) {
    double seconds = glimpse->time - sensor->time;
    Texture oldest = sensor->earlier;
    sensor->earlier = sensor->later;
    sensor->later = oldest;
    sensor->time = glimpse->time;
    texture_ensure(gpu, &sensor->later, GL_R8, (Size){GLIMPSE_WIDTH, GLIMPSE_HEIGHT});
    texture_write(gpu, &sensor->later, GL_UNSIGNED_BYTE, glimpse->pixels);

    Movement movement = {0};
    if (!sensor->earlier.id || seconds <= 0 || seconds > longest_gap) return movement;
    seconds = fmax(seconds, shortest_gap);
    Shifts shifts = {0};
    find_shifts(gpu, sensor, shifts);
    // The mirror and the upward rows turn the grid half round, which also turns the flow forward.
    for (int i = 0; i < MOVEMENT_CELLS; i++) {
        int row = i / MOVEMENT_COLUMNS, column = i % MOVEMENT_COLUMNS;
        if (!has_company(shifts, row, column)) continue;
        int8_t *cell = movement.cells[MOVEMENT_CELLS - 1 - i];
        cell[0] = speed_of(shifts[row][column][0], GLIMPSE_WIDTH, seconds);
        cell[1] = speed_of(shifts[row][column][1], GLIMPSE_HEIGHT, seconds);
    }
    return movement;
}

void sensor_destroy(Gpu *gpu, Sensor *sensor) {
    texture_destroy(gpu, &sensor->earlier);
    texture_destroy(gpu, &sensor->later);
    texture_destroy(gpu, &sensor->cells);
    optical_flow_destroy(gpu, &sensor->flow);
}
