#include "air/wind_tunnel.h"

#include <math.h>

static size_t cell_count(Size3 cells) {
    return (size_t)cells.width * (size_t)cells.height * (size_t)cells.depth;
}

AirField field_read(Gpu *gpu, const AirSolver *solver) {
    AirField field = {solver->cells, solver->cell, g_malloc(solver->velocity.bytes)};
    texture_read(gpu, &solver->velocity, GL_FLOAT, field.texels);
    return field;
}

void field_free(AirField *field) {
    g_free(field->texels);
}

double field_face(const AirField *field, int axis, int x, int y, int z) {
    Size3 cells = field->cells;
    if (MIN(MIN(x, y), z) < 0 || x >= cells.width || y >= cells.height || z >= cells.depth)
        return 0;
    return field->texels[(z * cells.height + y) * cells.width + x][axis];
}

double field_energy(const AirField *field) {
    double sum = 0;
    for (size_t i = 0; i < cell_count(field->cells); i++)
        for (int axis = 0; axis < 3; axis++) sum += field->texels[i][axis] * field->texels[i][axis];
    return sum / 2 / (double)cell_count(field->cells);
}

double field_divergence(const AirField *field) {
    double sum = 0;
    for (int z = 0; z < field->cells.depth; z++) {
        for (int y = 0; y < field->cells.height; y++) {
            for (int x = 0; x < field->cells.width; x++) {
                double outflow = 0;
                for (int axis = 0; axis < 3; axis++)
                    outflow +=
                        field_face(field, axis, x + (axis == 0), y + (axis == 1), z + (axis == 2)) -
                        field_face(field, axis, x, y, z);
                sum += outflow * outflow;
            }
        }
    }
    return sqrt(sum / (double)cell_count(field->cells));
}

void tunnel_fill(Gpu *gpu, const AirSolver *solver, Flow flow, void *context) {
    int sides[3] = {solver->cells.width, solver->cells.height, solver->cells.depth};
    float(*texels)[4] = g_malloc0(solver->velocity.bytes);
    for (int i = 0; i < sides[0] * sides[1] * sides[2]; i++) {
        int cell[3] = {i % sides[0], i / sides[0] % sides[1], i / sides[0] / sides[1]};
        for (int axis = 0; axis < 3; axis++) {
            double point[3];
            for (int k = 0; k < 3; k++)
                point[k] = (cell[k] + (k == axis ? 0 : 0.5) - sides[k] / 2.) * solver->cell;
            if (cell[axis] > 0) texels[i][axis] = (float)flow(point, axis, context);
        }
    }
    texture_write(gpu, &solver->velocity, GL_FLOAT, texels);
    g_free(texels);
}

void tunnel_run(Gpu *gpu, AirSolver *solver, AirStep step, double seconds) {
    for (long left = lround(seconds / step.seconds); left > 0; left--)
        air_solver_step(gpu, solver, &step);
    step.seconds = 0;
    step.in_world.count = step.on_screen.count = 0;
    air_solver_step(gpu, solver, &step);
}

static double taylor_green_flow(const double point[3], int axis, void *context G_GNUC_UNUSED) {
    double x = point[0] + G_PI_2, y = point[1] + G_PI_2, z = point[2] + G_PI_2;
    return axis == 0 ? sin(x) * cos(y) * cos(z) : axis == 1 ? -cos(x) * sin(y) * cos(z) : 0;
}

void taylor_green(Gpu *gpu, double reynolds, int side, int end, double *energies) {
    double cell = G_PI / side;
    AirSolver solver = air_solver_create(gpu, (Size3){side, side, side}, (float)cell);
    tunnel_fill(gpu, &solver, taylor_green_flow, NULL);
    // The fastest air crosses a cell a step, and viscosity stays within the solver's limit.
    double rate = ceil(fmax(1 / cell, 10 / (reynolds * cell * cell)));
    AirStep step = {.seconds = (float)(1 / rate), .viscosity = (float)(1 / reynolds)};
    for (int time = 0; time <= end; time++) {
        tunnel_run(gpu, &solver, step, time > 0);
        g_auto(AirField) field = field_read(gpu, &solver);
        energies[time] = field_energy(&field);
    }
    air_solver_destroy(gpu, &solver);
}
