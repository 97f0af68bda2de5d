// The last image pass: film to picture. Each medium gives sRGB premultiplied by its alpha,
// which is rounded once, to LEVELS.
#include "lib/colour.glsl"
#include "lib/hash.glsl"
#include "render/film.glsl"
#include "render/floor.glsl"

uniform sampler2D bloom_light, fading;

// Compresses brightness alone, which keeps hue, and lets only intense light burn toward white. The
// curve leaves zero in a straight line, so sparse grains average to what smooth light would give.
vec4 tone(vec3 light) {
    float peak = brightest(light);
    float level = peak * inversesqrt(peak * peak + .9);
    vec3 hue = light / max(peak, 1e-9);
    float burn = peak / (peak + 5.5), lift = peak * burn * .9;
    hue = mix(hue * (1. + lift) / (1. + lift * hue), vec3(1),
              burn * burn); // red burns through yellow
    return vec4(sqrt(hue) * (.88 + .12 * hue), 1) * level;
}

vec4 glow(vec4 exposed, vec2 place) {
    vec3 light = exposed.rgb + backdrop_at(place);
#ifdef BLOOMS
    vec3 halo = textureLod(bloom_light, place, 0.).rgb * develop.bloom;
    light += halo * smoothstep(0., .03, brightest(halo)); // its far tail would veil what is empty
#endif
    return tone(light);
}

// Each layer absorbs the light that is not its colour.
vec4 ink(vec4 exposed, vec2 place) {
    vec3 dye = backdrop_at(place);
    exposed += vec4(dye, brightest(dye));
    vec3 absorbance = (exposed.a - .86 * sqrt(exposed.rgb * exposed.a)) * 1.1;
    vec3 through = 1. / (1. + absorbance + .35 * absorbance * absorbance);
    float least = min(through.r, min(through.g, through.b));
    return vec4(develop.background.rgb * (through - least), 1. - least);
}

vec4 painted(vec4 exposed, float alpha) {
    vec3 root = exposed.rgb / max(exposed.a, 1e-9);
    return vec4(to_srgb(min(root * root, 1.)), 1) * alpha;
}

vec4 developed(vec4 exposed, vec2 place) {
#if defined(AS_INK)
    return ink(exposed, place);
#elif defined(AS_SMOKE)
    return painted(exposed, 1. - exp(-3. * exposed.a));
#elif defined(AS_PAINT)
    return painted(exposed, min(exposed.a, 1.));
#else
    return glow(exposed, place);
#endif
}

vec4 exposed_at(vec2 pixel) {
    pixel = pixel * develop.to_film.xy + develop.to_film.zw;
#ifdef ENLARGES
    return textureLod(film_light, pixel / film.size, 0.);
#else
    return film_at(ivec2(pixel));
#endif
}

vec4 pixel(ivec2 at) {
    vec2 place = (vec2(at) + .5) * develop.to_frame.xy + develop.to_frame.zw;
    vec4 picture = developed(exposed_at(vec2(at) + .5), place);
#ifdef HAS_FLOOR
    picture += floor_at(place) * (1. - picture.a);
#endif
    // Under half a level either way, so exact levels, black among them, stay exact.
    float dither = (unit_of(hash(uint(at.x + (at.y << 15)))) - .5) * (.98 / LEVELS);
#ifndef TRANSPARENT
    picture += vec4(develop.background.rgb, 1) * (1. - picture.a);
#endif
#ifdef FADES
    vec4 earlier = textureLod(fading, place, 0.);
    picture = mix(picture, vec4(earlier.rgb * earlier.a, earlier.a), develop.fade);
#endif
#ifdef TRANSPARENT
    float alpha = round((picture.a + dither) * LEVELS) / LEVELS;
    if (alpha <= 0.) return vec4(0);
    return vec4(picture.rgb / picture.a, alpha);
#else
    return vec4(round((picture.rgb + dither) * LEVELS) / LEVELS,
                1); // NVIDIA's own rounding is coarser
#endif
}
