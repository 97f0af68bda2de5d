// The dye as light: a glossy surface that is as high as the dye is bright.
#include "fluid/cubic.glsl"
#include "fluid/level.glsl"
#include "fluid/look.h"
#include "fluid/motion.glsl"

uniform sampler2D dye;

const vec3 TO_LAMP = normalize(vec3(-.5, .65, .6));
const vec3 HALFWAY = normalize(TO_LAMP + vec3(0, 0, 1));

// The height of the brightest dye, in short sides.
const float DEPTH = .0045;

// With AHEAD the frame falls between two steps, and the dye is carried the rest of the way.
#ifdef AHEAD
#define DYE(x, y) textureLod(dye, spot + vec2(x, y) / vec2(size), 0.)
#else
#define DYE(x, y) texelFetch(dye, clamp(at + ivec2(x, y), ivec2(0), size - 1), 0)
#endif

float light_of(vec4 dye) {
#ifdef PICTURE
    // Nearly undoes the tone curve, so that a picture keeps its own tones.
    float shown = min(to_srgb(vec3(brightest(dye.rgb))).x, 1.);
    return shown * sqrt(.9 / (1. - .9 * shown * shown));
#else
    float level = level_of(dye), squared = level * level;
    return level * (1.5 + squared * (1.55 + .4 * squared));
#endif
}

vec4 pixel(ivec2 at) {
    ivec2 size = textureSize(dye, 0);
    vec2 spot = carry((vec2(at) + .5) / vec2(size), -shade.ahead);
#ifdef AHEAD
    vec4 here = limited_cubic(dye, spot * vec2(size) - .5); // as sharp as the next step will be
#else
    vec4 here = DYE(0, 0);
#endif
    float level = level_of(here);
    vec2 rise = vec2(level_of(DYE(1, 0)) - level_of(DYE(-1, 0)),
                     level_of(DYE(0, 1)) - level_of(DYE(0, -1)));
    // Thin dye gets as much relief as thick.
    vec2 slope = rise * float(min(size.x, size.y)) * DEPTH * shade.relief / (level + .15);
    vec3 normal = normalize(vec3(-slope, 1));

    // A flat surface keeps the dye's own colour.
    float lit = max(1. + 1.2 * dot(normal.xy, TO_LAMP.xy), .2);
    float gloss = max(dot(normal, HALFWAY) - HALFWAY.z, 0.) / (1. - HALFWAY.z);
    gloss *= gloss * gloss;

    // Like a flame, dye turns to its deepest hue as it thins.
    vec3 hue = hue_of(here);
    vec3 deep = mix(hue, hue * hue, shade.deepening * max(1. - level * level, 0.));
    return vec4((deep * lit + (hue + .15) * gloss * .8) * light_of(here) * shade.gain, 0);
}
