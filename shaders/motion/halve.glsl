// The next coarser level, under a filter of 1 3 3 1.
#include "motion/level.glsl"

vec4 pixel(ivec2 at) {
    vec2 centre = vec2(2 * at + 1);
    vec2 sum = pair_at(centre + vec2(-.75, -.75)) + pair_at(centre + vec2(.75, -.75)) +
               pair_at(centre + vec2(-.75, .75)) + pair_at(centre + vec2(.75, .75));
    return vec4(sum / 4., 0, 0);
}
