// An image pass from the survey to the weave's map, which `reach_at` in weave.glsl reads.
#include "render/film.glsl"

// The far cells count for little, but fill the holes between notes.
const float SHARES[5] = float[](.03, .2, .54, .2, .03);

vec4 sums_around(ivec2 at) {
    vec4 sums = vec4(0);
    for (int i = 0; i < 25; i++) {
        ivec2 cell = clamp(at + ivec2(i % 5, i / 5) - 2, ivec2(0), ivec2(film.size) - 1);
        sums += film_texel(cell) * (SHARES[i % 5] * SHARES[i / 5]);
    }
    return sums * film.scale;
}

// The factors are those that tests/bench/error found best.
vec4 pixel(ivec2 at) {
    vec4 sums = sums_around(at);
    float trace = weave.note * .001;
    vec2 doubled = (sums.xy * 2. - sums.a) / (sums.a + trace);
    float order = length(doubled); // falls where sheets cross, and where threads turn
    float blur = (sums.a + trace) / (sums.z + trace);
    // A cell without a note may still hold particles that the survey passed over.
    float gap = inversesqrt(sums.a + weave.note * .03);

    float along = min(10. * gap, 16.) * (.3 + .7 * order);
    float across = .88 + .1 * min(gap, 2.5) + .7 * max(gap - 1.5, 0.) + .5 * (1. - order);
    vec2 reach =
        max(mix(vec2(1, .7), vec2(along, across), weave.strength), blur * min(.15 + .25 * gap, .4));
    return vec4(doubled, min(reach, vec2(4. * WEAVE_BLOCK, weave.widest)));
}
