// Reading the film, whichever renderer exposed it: light in rgb, layers of particles in alpha.
#include "render/params.h"
#include "render/weave.glsl"

#ifdef ACCUMULATED

uniform usamplerBuffer film_counts;

vec4 film_texel(ivec2 at) {
    uvec4 counts = texelFetch(film_counts, at.y * film.stride + at.x);
    return vec4(ivec4(min(counts, 0x7fffffffu))); // processors convert signed numbers faster
}
#else

uniform sampler2D film_light;

vec4 film_texel(ivec2 at) {
    return texelFetch(film_light, at, 0);
}
#endif

#ifdef WOVEN
// The weave's second step. WOVEN is how many rows of blocks lie to each side of the thread.
vec4 woven(ivec2 at) {
    Reach reach = reach_at(at);
    vec2 middle = (vec2(at) + .5) / film.size, block = WEAVE_BLOCK / film.size;
    vec2 onward = (vec2(reach.ahead) + vec2(reach.aside) * reach.slope) * block,
         sideways = vec2(reach.aside) * block;
    vec2 fall = WEAVE_BLOCK / vec2(reach.along * reach.cosine, reach.across / reach.cosine);
    vec4 sum = textureLod(film_light, middle, 0.);
    float weights = 1.;
    for (int i = WOVEN + 1; i < 4 * (2 * WOVEN + 1); i++) {
        vec2 blocks = vec2(i / (2 * WOVEN + 1), i % (2 * WOVEN + 1) - WOVEN);
        vec2 offset = onward * blocks.x + sideways * blocks.y;
        float weight = max(1. - length(blocks * fall), 0.);
        sum += (textureLod(film_light, middle + offset, 0.) +
                textureLod(film_light, middle - offset, 0.)) *
               weight;
        weights += 2. * weight;
    }
    return sum / weights;
}
#endif

// With WIDENS, each splat covers four pixels for the price of one.
vec4 film_at(ivec2 at) {
#ifdef WOVEN
    return woven(at);
#elif defined(WIDENS)
    return (film_texel(at) + film_texel(at + ivec2(1, 0)) + film_texel(at + ivec2(0, 1)) +
            film_texel(at + 1)) *
           (film.scale * .25);
#else
    return film_texel(at) * film.scale;
#endif
}

// Light that a scene lays behind its particles.
uniform sampler2D backdrop;

vec3 backdrop_at(vec2 place) {
#ifdef BACKDROP
    return textureLod(backdrop, place, 0.).rgb;
#else
    return vec3(0);
#endif
}
