// Down one level: the part of the source that a fine level leaves for the coarser one.
#include "fluid/blocks.glsl"
#include "fluid/stencils.glsl"

uniform sampler2D source;

#define SHARE(x, y)                                                                                \
    WEIGHTS(RESTRICT, FROM_COARSE, 2 * x, 2 * y) * block_at(source, first + (cell + ivec2(x, y)))

// The four cells of a block share most of their fetches.
float coarse_cell(ivec2 first, ivec2 cell) {
    return dot(AROUND(SHARE), vec4(1));
}

vec4 pixel(ivec2 at) {
    return vec4(coarse_cell(2 * at, ivec2(0, 0)), coarse_cell(2 * at, ivec2(1, 0)),
                coarse_cell(2 * at, ivec2(0, 1)), coarse_cell(2 * at, ivec2(1, 1)));
}
