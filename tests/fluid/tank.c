#include "fluid/tank.h"

#include <math.h>

Faces faces_read(Gpu *gpu, const Texture *velocity) {
    size_t count = (size_t)velocity->size.width * (size_t)velocity->size.height;
    size_t channels = velocity->bytes / count / sizeof(float);
    float *texels = g_malloc(velocity->bytes);
    texture_read(gpu, velocity, GL_FLOAT, texels);
    for (size_t i = 0; i < 2 * count; i++) texels[i] = texels[i / 2 * channels + i % 2];
    return (Faces){{velocity->size.width - 1, velocity->size.height - 1}, (vec2 *)texels};
}

void faces_free(Faces *faces) {
    g_free(faces->faces);
}

double tank_divergence(Gpu *gpu, const Texture *velocity) {
    g_auto(Faces) faces = faces_read(gpu, velocity);
    double sum = 0;
    for (int y = 0; y < faces.cells.height; y++)
        for (int x = 0; x < faces.cells.width; x++)
            sum += pow((double)faces_at(&faces, x + 1, y)[0] - faces_at(&faces, x, y)[0] +
                           faces_at(&faces, x, y + 1)[1] - faces_at(&faces, x, y)[1],
                       2);
    return sqrt(sum / faces.cells.width / faces.cells.height);
}

double tank_energy(Gpu *gpu, const Fluid *fluid) {
    g_auto(Faces) faces = faces_read(gpu, &fluid->velocity);
    double sum = 0;
    for (int y = 0; y < faces.cells.height; y++)
        for (int x = 0; x < faces.cells.width; x++)
            sum += pow(faces_at(&faces, x, y)[0], 2) + pow(faces_at(&faces, x, y)[1], 2);
    return sum / faces.cells.width / faces.cells.height;
}

// At a corner of the grid, for a `radius` in cells.
static double stream(Size cells, int x, int y, double radius) {
    return exp(-pow(hypot(x - cells.width / 2., y - cells.height / 2.) / radius, 2));
}

void tank_spin(Gpu *gpu, const Fluid *fluid, double radius, double top_speed) {
    Size cells = fluid->cells;
    Faces faces = {cells, g_malloc0(fluid->pushed.bytes)};
    radius *= MIN(cells.width, cells.height);
    double scale = top_speed * radius * sqrt(G_E / 2);
    for (int y = 1; y < cells.height; y++) {
        for (int x = 1; x < cells.width; x++) {
            double here = stream(cells, x, y, radius);
            faces_at(&faces, x, y)[0] = (float)(scale * (stream(cells, x, y + 1, radius) - here));
            faces_at(&faces, x, y)[1] = (float)(scale * (here - stream(cells, x + 1, y, radius)));
        }
    }
    texture_write(gpu, &fluid->pushed, GL_FLOAT, faces.faces);
    faces_free(&faces);
    fluid_project(gpu, fluid, 1 / 60.F);
}

static void place_brush(const Fluid *fluid, int brush, int step, vec2 place) {
    fluid_extent(fluid, place);
    place[0] *= .5F + .45F * sinf(.05F * (float)step + 2.1F * (float)brush);
    place[1] *= .5F + .45F * cosf(.08F * (float)step + 1.3F * (float)brush);
}

void tank_stir(Gpu *gpu, Fluid *fluid, int steps) {
    enum { BRUSHES = 3 };
    for (int step = 0; step < steps; step++) {
        FluidStroke strokes[BRUSHES];
        for (int i = 0; i < BRUSHES; i++) {
            strokes[i] =
                (FluidStroke){.left = {1}, .right = {1}, .opacity = 2, .radius = .04F, .force = 1};
            place_brush(fluid, i, step, strokes[i].from);
            place_brush(fluid, i, step + 1, strokes[i].to);
        }
        fluid_step(gpu, fluid,
                   &(FluidStep){.seconds = 1 / 60.F,
                                .confinement = 5,
                                .strokes = strokes,
                                .stroke_count = BRUSHES});
    }
}

double cavity_speed(const Faces *cavity, double y) {
    int cells = cavity->cells.height, middle = cavity->cells.width / 2;
    int below = (int)floor(y * cells - .5);
    // The first and last faces are half a cell from the floor, at rest, and from the lid.
    double low = below < 0 ? 0 : (below + .5) / cells, high = fmin((below + 1.5) / cells, 1);
    double under = below < 0 ? 0 : faces_at(cavity, middle, below)[0];
    double over = below + 1 < cells ? faces_at(cavity, middle, below + 1)[0] : 1;
    return under + (over - under) * (y - low) / (high - low);
}

Faces tank_cavity(Gpu *gpu, double reynolds, int cells) {
    Fluid fluid = {0};
    fluid_resize(gpu, &fluid, cells, (Size){1, 1});
    // A step lets the lid move two and a half cells at most, and momentum diffuse about as far.
    double seconds = fmin(2.5 / cells, 1.5 * reynolds / cells / cells);
    // The slowest disturbance takes about Re / 50 seconds to fall by a factor of e.
    double duration = fmin(.2 * reynolds, 15 + .04 * reynolds);
    FluidStep step = {
        .seconds = (float)seconds, .viscosity = (float)(1 / reynolds), .lid_speed = 1};
    for (int i = 0; i < duration / seconds; i++) fluid_step(gpu, &fluid, &step);
    Faces faces = faces_read(gpu, &fluid.velocity);
    fluid_destroy(gpu, &fluid);
    return faces;
}
