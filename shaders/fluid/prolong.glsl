// Up one level: the coarser level's pressure, refined, plus this level's answer to nearby sources.
#include "fluid/blocks.glsl"
#include "fluid/stencils.glsl"

uniform sampler2D source, coarse;

// The coarse cell `offset` from `at`, as seen in the mirror that makes `at` the first of its block.
float coarse_cell(ivec2 at, ivec2 offset) {
    ivec2 odd = at & 1;
    return block_cell(block_at(coarse, (at >> 1) + (1 - 2 * odd) * (offset >> 1), bvec2(odd)),
                      offset);
}

#define FAR(x, y)                                                                                  \
    WEIGHTS(PROLONG, FROM_COARSE, -2 * (x), -2 * (y)) * (coarse_cell(at, ivec2(x, y)) - level)

#define FROM_CELL(x, y) WEIGHTS(LOCAL, abs, -(x), -(y))
#define NEAR(x, y)                                                                                 \
    mat4(FROM_CELL(2 * x, 2 * y), FROM_CELL(2 * x + 1, 2 * y), FROM_CELL(2 * x, 2 * y + 1),        \
         FROM_CELL(2 * x + 1, 2 * y + 1)) *                                                        \
        block_at(source, at + ivec2(x, y))

vec4 pixel(ivec2 at) {
    // Pressure is large beside its differences: summing only those rounds it once, not 25 times.
    float level = coarse_cell(at, ivec2(0));
    return level + (block_flip(AROUND(FAR), bvec2(at & 1)) + AROUND(NEAR));
}
