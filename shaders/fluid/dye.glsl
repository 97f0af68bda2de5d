// Carries the dye along, fades it, and paints the brushes over it.
#include "fluid/brush.glsl"
#include "fluid/cubic.glsl"
#include "fluid/motion.glsl"

uniform sampler2D dye, ledger;

// Thinner dye than this shows as black anyway, and becomes exactly that.
const float FAINTEST = 1e-4;

// To a half float's precision, up or down by turns: a driver that truncates would fade the dye.
vec4 round_to_half(vec4 value) {
    return uintBitsToFloat((floatBitsToUint(value) + uint(fluid.dither * 8191.)) & ~8191u);
}

vec4 pixel(ivec2 at) {
    vec2 size = vec2(textureSize(dye, 0)), spot = (vec2(at) + .5) / size;
    float kept = fluid.dye_kept * (1. + texelFetch(ledger, ivec2(0), 0).y);
    vec4 colour = limited_cubic(dye, carry(spot, -fluid.seconds) * size - .5) * kept;
#ifdef STROKES
    colour = paint(colour, spot * fluid.extent);
#endif
    return round_to_half(colour * step(FAINTEST, brightest(colour.rgb)));
}
