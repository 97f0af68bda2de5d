// The dye as light: a glossy surface that is as high as the dye is bright.
#include "fluid/level.glsl"
#include "fluid/look.h"
#include "fluid/motion.glsl"

uniform sampler2D dye;

const vec3 TO_LAMP = normalize(vec3(-.5, .65, .6));
const vec3 HALFWAY = normalize(TO_LAMP + vec3(0, 0, 1));

// The height of the brightest dye, in short sides.
const float DEPTH = .012;

// With AHEAD the frame falls between two steps, and the dye is carried the rest of the way.
#ifdef AHEAD
#define DYE(x, y) textureLod(dye, spot + vec2(x, y) / vec2(size), 0.)
#else
#define DYE(x, y) texelFetch(dye, clamp(at + ivec2(x, y), ivec2(0), size - 1), 0)
#endif

vec4 pixel(ivec2 at) {
    ivec2 size = textureSize(dye, 0);
    vec2 spot = carry((vec2(at) + .5) / vec2(size), -shade.ahead);
    vec4 here = DYE(0, 0);
    float level = level_of(here);
    vec2 rise = vec2(level_of(DYE(1, 0)) - level_of(DYE(-1, 0)),
                     level_of(DYE(0, 1)) - level_of(DYE(0, -1)));
    vec3 normal =
        normalize(vec3(-.5 * rise * float(min(size.x, size.y)) * DEPTH * shade.relief, 1));

    // A flat surface keeps the dye's own colour.
    float lit = max(1. + 1.1 * (dot(normal, TO_LAMP) - TO_LAMP.z * normal.z), .15);
    float gloss = max(dot(normal, HALFWAY) - HALFWAY.z, 0.) / (1. - HALFWAY.z);
    gloss *= gloss * gloss * gloss;

    vec3 hue = hue_of(here);
    float light = level * (1. + .5 * level * level);
    return vec4((hue * lit + mix(hue, vec3(1), .35) * gloss * 1.2) * light * shade.gain, 0);
}
