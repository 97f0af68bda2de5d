#include "fluid/pressure.h"

#include "gpu/program.h"

#include <math.h>

// The last level has from COARSEST_BLOCKS to twice as many on its short side. More would follow a
// frame's shape more closely, but that level's cost grows with the square of its area.
enum { COARSEST_BLOCKS = 6, LONGEST_ASPECT = 4 };

Size pressure_grid(int short_side, Size frame) {
    int cells = CLAMP(short_side, PRESSURE_FEWEST_CELLS, PRESSURE_MOST_CELLS), unit = 2;
    while (cells >= 2 * COARSEST_BLOCKS * unit) unit *= 2;
    int across = (cells + unit - 1) / unit;
    float aspect = fminf(fmaxf(size_aspect(frame), 1 / size_aspect(frame)), LONGEST_ASPECT);
    int along = (int)lroundf((float)across * aspect);
    return frame.width > frame.height ? (Size){along * unit, across * unit}
                                      : (Size){across * unit, along * unit};
}

Pressure pressure_create(Gpu *gpu, Size cells) {
    Pressure pressure = {0};
    Size blocks = cells;
    do {
        blocks = (Size){blocks.width / 2, blocks.height / 2};
        pressure.levels[pressure.count++] = (struct PressureLevel){
            texture_create(gpu, GL_RGBA32F, blocks), texture_create(gpu, GL_RGBA32F, blocks)};
    } while (MIN(blocks.width, blocks.height) >= 2 * COARSEST_BLOCKS && blocks.width % 2 == 0 &&
             blocks.height % 2 == 0);
    pressure.spectrum = texture_create(gpu, GL_RGBA32F, blocks);
    return pressure;
}

void pressure_destroy(Gpu *gpu, Pressure *pressure) {
    for (int i = 0; i < pressure->count; i++) {
        texture_destroy(gpu, &pressure->levels[i].source);
        texture_destroy(gpu, &pressure->levels[i].pressure);
    }
    texture_destroy(gpu, &pressure->spectrum);
    pressure->count = 0;
}

static void transform(Gpu *gpu, const char *direction, const Texture *from, const Texture *to) {
    gpu_use_pass(gpu, "fluid/coarsest.glsl", direction);
    gpu_set_texture(gpu, "field", from);
    gpu_run_pass(gpu, to);
}

void pressure_solve(Gpu *gpu, const Pressure *pressure) {
    const struct PressureLevel *levels = pressure->levels;
    int last = pressure->count - 1;

    gpu_use_pass(gpu, "fluid/restrict.glsl", NULL);
    for (int i = 0; i < last; i++) {
        gpu_set_texture(gpu, "source", &levels[i].source);
        gpu_run_pass(gpu, &levels[i + 1].source);
    }

    transform(gpu, NULL, &levels[last].source, &pressure->spectrum);
    transform(gpu, "INVERSE", &pressure->spectrum, &levels[last].pressure);

    gpu_use_pass(gpu, "fluid/prolong.glsl", NULL);
    for (int i = last - 1; i >= 0; i--) {
        gpu_set_texture(gpu, "source", &levels[i].source);
        gpu_set_texture(gpu, "coarse", &levels[i + 1].pressure);
        gpu_run_pass(gpu, &levels[i].pressure);
    }
}
