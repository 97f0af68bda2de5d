#include "sim/ramp.h"

#include "sim/params.h"

#include <cglm/cglm.h>

void ramp_update(Gpu *gpu, Texture *ramp, const Settings *settings) {
    Palette palette = settings->palette;
    if (palette.count == 1) palette.colours[palette.count++] = palette.colours[0];
    int last = palette.count - 1;
    if (settings->slow_colour.is_set) palette.colours[0] = settings->slow_colour.colour;
    if (settings->fast_colour.is_set) palette.colours[last] = settings->fast_colour.colour;

    vec4 texels[PALETTE_TEXELS] = {0};
    for (int i = 0; i < PALETTE_TEXELS; i++) {
        float place = (float)(i * last) / (PALETTE_TEXELS - 1);
        int stop = MIN((int)place, last - 1);
        vec3 from, to;
        colour_to_linear(palette.colours[stop], from);
        colour_to_linear(palette.colours[stop + 1], to);
        // Mixing square roots keeps a gradient even to the eye.
        for (int c = 0; c < 3; c++)
            texels[i][c] = glm_pow2(glm_lerp(sqrtf(from[c]), sqrtf(to[c]), place - (float)stop));
    }
    texture_ensure(gpu, ramp, GL_RGBA32F, (Size){PALETTE_TEXELS, 1});
    texture_write(gpu, ramp, GL_FLOAT, texels);
}
