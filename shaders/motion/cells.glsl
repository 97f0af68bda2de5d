// The flow of each cell of the coarse grid, or zero unless it explains the change in the picture
// far better than stillness does. Noise and a change of light fit neither, or both.
#include "motion/level.glsl"

uniform sampler2D flow;

// In pixels: how far past its cell the comparison looks, and the least flow that counts.
const int MARGIN = 2;
const float LEAST_FLOW = .25;

// The misfit of stillness must pass that of the flow this many times, and by the square of this
// many levels of grey.
const float BETTER = 3., NOISE = 1.5 / 255.;

// From the means of a picture, of its square, and of its product with the earlier one: their mean
// squared difference, once both have the same brightness and contrast.
float misfit(vec3 earlier, vec3 later) {
    float spreads = (earlier.y - earlier.x * earlier.x) * (later.y - later.x * later.x);
    return 2. * (sqrt(max(spreads, 0.)) - (later.z - earlier.x * later.x));
}

vec4 pixel(ivec2 cell) {
    vec3 earlier = vec3(0), stayed = vec3(0), moved = vec3(0), shift = vec3(0);
    for (int y = -MARGIN; y < CELL_SIDE + MARGIN; y++)
        for (int x = -MARGIN; x < CELL_SIDE + MARGIN; x++) {
            ivec2 at = clamp(cell * CELL_SIDE + ivec2(x, y), ivec2(0), textureSize(pair, 0) - 1);
            vec2 own = texelFetch(pair, at, 0).xy, way = texelFetch(flow, at, 0).xy;
            float found = pair_at(vec2(at) + .5 + way).y;
            earlier += own.x * vec3(1, own.xx);
            stayed += own.y * vec3(1, own.yx);
            moved += found * vec3(1, found, own.x);
            // A pixel speaks for the cell as far as the flow explains it.
            shift += vec3(way, 1) * max(abs(own.y - own.x) - abs(found - own.x), 1e-4);
        }
    const float AREA = float((CELL_SIDE + 2 * MARGIN) * (CELL_SIDE + 2 * MARGIN));
    shift /= shift.z;
    bool moves = length(shift.xy) > LEAST_FLOW &&
                 misfit(earlier / AREA, stayed / AREA) >
                     BETTER * misfit(earlier / AREA, moved / AREA) + NOISE * NOISE;
    return vec4(moves ? shift.xy : vec2(0), 0, 0);
}
