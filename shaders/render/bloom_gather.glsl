// An image pass that averages the film down to the bloom's finest level.
#include "lib/colour.glsl"
#include "render/film.glsl"

vec4 pixel(ivec2 at) {
    vec2 ratio = film.size / bloom.target_size;
    ivec2 from = ivec2(vec2(at) * ratio),
          to = max(ivec2(min(vec2(at + 1) * ratio, film.size)), from + 1);
    vec3 sum = vec3(0);
    for (int y = from.y; y < to.y; y++)
        for (int x = from.x; x < to.x; x++) sum += film_texel(ivec2(x, y)).rgb;
    vec3 light = sum * film.scale / float((to.x - from.x) * (to.y - from.y));
    light += backdrop_at((vec2(at) + .5) / bloom.target_size);
    // A cloud crushed into a point is a star, not a white frame.
    return vec4(light / (1. + brightest(light) / 60.), 0);
}
