// Carries the dye along, fades it, and paints the brushes over it.
#include "fluid/brush.glsl"
#include "fluid/cubic.glsl"
#include "fluid/motion.glsl"
#include "motion/movement.glsl"

uniform sampler2D dye, ledger;

// Thinner dye than this shows as black anyway, and becomes exactly that.
const float FAINTEST = 1e-4;

// To a half float's precision, up or down by turns: a driver that truncates would fade the dye.
vec4 round_to_half(vec4 value) {
    return uintBitsToFloat((floatBitsToUint(value) + uint(fluid.dither * 8191.)) & ~8191u);
}

// Movement lays its dye in bands, which the flow draws out as it does a brush's bristles.
vec4 paint_movement(vec4 dye, vec2 spot) {
    vec3 passing = movement_at(spot, fluid.extent);
    vec2 point = spot * fluid.extent;
    float band = sin(point.y * 61. + 2. * sin(point.x * 17.)) * .6 + sin(point.y * 149.) * .4;
    vec3 colour = mix(fluid.movement_left.rgb, fluid.movement_right.rgb,
                      smoothstep(-1., 1., band + passing.x / (length(passing.xy) + 1e-6) * .5));
    float cover = passing.z * passing.z * fluid.movement_left.w * fluid.seconds;
    return mix(fresh_dye(colour * exp2(1.3 * band - .3)), dye, exp(-cover));
}

vec4 pixel(ivec2 at) {
    vec2 size = vec2(textureSize(dye, 0)), spot = (vec2(at) + .5) / size;
    float kept = fluid.dye_kept * (1. + texelFetch(ledger, ivec2(0), 0).y);
    vec4 colour = limited_cubic(dye, carry(spot, -fluid.seconds) * size - .5) * kept;
#ifdef MOVEMENT
    colour = paint_movement(colour, spot);
#endif
#ifdef STROKES
    colour = paint(colour, spot * fluid.extent);
#endif
    return round_to_half(colour * step(FAINTEST, brightest(colour.rgb)));
}
