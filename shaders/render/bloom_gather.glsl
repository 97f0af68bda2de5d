// An image pass that averages the film down to the bloom's finest level, from every
// STRIDE-th texel each way.
#include "lib/colour.glsl"
#include "render/film.glsl"

vec4 pixel(ivec2 at) {
    vec2 ratio = film.size / bloom.target_size;
    ivec2 from = ivec2(vec2(at) * ratio),
          to = max(ivec2(min(vec2(at + 1) * ratio, film.size)), from + 1);
    vec4 sum = vec4(0);
    for (int y = from.y; y < to.y; y += STRIDE)
        for (int x = from.x + (y / STRIDE & STRIDE - 1); x < to.x; x += STRIDE)
            sum += vec4(film_texel(ivec2(x, y)).rgb, 1);
    vec3 light = sum.rgb * film.scale / sum.a;
    light += backdrop_at((vec2(at) + .5) / bloom.target_size);
    // A cloud crushed into a point is a star, not a white frame.
    return vec4(light / (1. + brightest(light) / 150.), 0);
}
