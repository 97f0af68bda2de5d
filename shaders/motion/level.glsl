// One level of the pyramid. `pair` holds the earlier picture in x and the later one in y.
#include "motion/params.h"

uniform sampler2D pair;

// A place is in pixels, with their centres at halves.
vec2 pair_at(vec2 place) {
    return textureLod(pair, place / vec2(textureSize(pair, 0)), 0.).xy;
}

vec2 pair_texel(ivec2 at) {
    return texelFetch(pair, clamp(at, ivec2(0), textureSize(pair, 0) - 1), 0).xy;
}

// The patch's first pixel. Each pixel lies in four patches.
ivec2 corner_of(ivec2 patch_number) {
    return patch_number * PATCH_STRIDE - (PATCH_SIDE - PATCH_STRIDE);
}
