// Colour from the palette.
#include "air/current.glsl"
#include "lib/choices.h"
#include "sim/params.h"

uniform sampler2D palette_ramp;

// Linear colour at `place`, from 0 (slow) to 1 (fast).
vec3 palette_at(float place) {
    return texelFetch(palette_ramp, ivec2(clamp(place, 0., 1.) * (PALETTE_TEXELS - .5), 0), 0).rgb;
}

// Whichever the colour-by setting names. `pace` and `age` run from 0 to 1.
vec3 palette_colour(float pace, float age, vec3 position) {
    float sweep = dot(position, vec3(.25, .17, .12)) + .5;
    return palette_at(stepping.colour_source == COLOUR_BY_SPEED ? stirred_pace(pace)
                      : stepping.colour_source == COLOUR_BY_AGE ? age
                                                                : sweep);
}
