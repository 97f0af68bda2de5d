// Evens the flow out among pixels that look alike. It nears their median, so edges stay.
#include "motion/level.glsl"

uniform sampler2D flow;

const int REACH = 2, SPACING = 3;

// Levels of grey that still look alike, and pixels of flow that still count as the same.
const float ALIKE = 12. / 255., SAME = .5;

vec4 pixel(ivec2 at) {
    float grey = pair_texel(at).x;
    vec3 sum = vec3(0);
    vec2 own = texelFetch(flow, at, 0).xy;
    for (int y = -REACH; y <= REACH; y++)
        for (int x = -REACH; x <= REACH; x++) {
            ivec2 near = clamp(at + SPACING * ivec2(x, y), ivec2(0), textureSize(flow, 0) - 1);
            vec2 other = texelFetch(flow, near, 0).xy;
            float unlike = (texelFetch(pair, near, 0).x - grey) / ALIKE;
            sum += vec3(other, 1) / ((1. + unlike * unlike) * (SAME + distance(other, own)));
        }
    return vec4(sum.xy / sum.z, 0, 0);
}
