// Reading the film, whichever renderer exposed it: light in rgb, layers of particles in alpha.
#include "render/params.h"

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

// With WIDENS, each splat covers four pixels for the price of one.
vec4 film_at(ivec2 at) {
#ifdef WIDENS
    return (film_texel(at) + film_texel(at + ivec2(1, 0)) + film_texel(at + ivec2(0, 1)) +
            film_texel(at + 1)) *
           (film.scale * .25);
#else
    return film_texel(at) * film.scale;
#endif
}

// 0 to 1 across the whole frame, of which the film may be one band.
vec2 in_frame(vec2 pixel) {
    return pixel * film.band.xy + vec2(0, film.band.z);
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
