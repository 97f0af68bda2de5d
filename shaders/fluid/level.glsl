// Dye is linear light. Its alpha is the grey that it held when it was fresh, so that the grey which
// mixing adds can be told apart and left out: colours meet at an edge instead of turning to mud.
#include "lib/colour.glsl"

float grey_in(vec3 colour) {
    return min(colour.r, min(colour.g, colour.b));
}

vec4 fresh_dye(vec3 colour) {
    return vec4(colour, grey_in(colour));
}

// How bright dye looks, from 0 to about 1. The root keeps thin dye bright, and its straight foot
// takes it to black.
float level_of(vec4 dye) {
    const float FOOT = .05;
    return sqrt(brightest(dye.rgb) + FOOT * FOOT) - FOOT;
}

// Its colour at full brightness.
vec3 hue_of(vec4 dye) {
    vec3 colour = dye.rgb - .93 * max(grey_in(dye.rgb) - dye.a, 0.);
    return colour / max(brightest(colour), 1e-9);
}
