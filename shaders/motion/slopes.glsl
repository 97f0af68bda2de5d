// The earlier picture in x, and its gradient in yz.
#include "motion/level.glsl"

vec4 pixel(ivec2 at) {
    const ivec2 x = ivec2(1, 0), y = ivec2(0, 1);
    vec2 rise = vec2(pair_texel(at + x).x - pair_texel(at - x).x,
                     pair_texel(at + y).x - pair_texel(at - y).x);
    return vec4(pair_texel(at).x, rise / 2., 0);
}
