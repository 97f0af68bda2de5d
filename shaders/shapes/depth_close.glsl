// Two image passes that close the gaps between the depth map's sites: the first grows what is near,
// and the second, with SHRINKS, takes its outline back.
#include "shapes/params.h"

uniform sampler2D unclosed;

float nearness_at(ivec2 at) {
    return texelFetch(unclosed, clamp(at, ivec2(0), ivec2(depth_map.size) - 1), 0).x;
}

// The share of ambient light that nearer things leave. Opposite sides are taken together, so that
// a slope does not shade itself.
float openness(ivec2 at, float own) {
    const int PAIRS = 8;
    float blocked = 0.;
    for (int i = 0; i < PAIRS; i++) {
        float reach = .012 * float(i + 1) / depth_map.texel, angle = 2.4 * float(i);
        ivec2 way = ivec2(vec2(cos(angle), sin(angle)) * reach);
        vec2 rise = (vec2(nearness_at(at + way), nearness_at(at - way)) - own) / reach;
        vec2 slope = rise * inversesqrt(1. + rise * rise);
        blocked += max(
            max(slope.x, -.7) + max(slope.y, -.7) - .6 * max(max(slope.x, slope.y) - .7, 0.), 0.);
    }
    return exp(-1.3 * blocked / float(PAIRS));
}

vec4 pixel(ivec2 at) {
    float own = nearness_at(at), least = own, most = own;
    for (int i = 0; i < 9; i++) {
        float nearness = nearness_at(at + ivec2(i % 3, i / 3) - 1);
        least = min(least, nearness);
        most = max(most, nearness);
    }
#ifdef SHRINKS
    return vec4(least, least > 0. ? openness(at, own) : 1., 0, 0);
#else
    return vec4(most);
#endif
}
