// The air's term of the current. A model adds `felt` air to what its particle follows, and then has
// the air `carry` it.
//
// Most of the air's motion reaches a particle at once. Through its inertia alone, it would be flung
// out of each vortex instead of being wound in, and all that is stirred would take the palette's
// fastest colour.
#include "air/current.h"
#include "sim/particle.glsl"

uniform sampler3D air_current;

const float FELT_SHARE = .2;

// Still air has programs of its own: even a branch that is not taken costs a GPU 6% of a frame.
#ifdef STIRRED
const bool AIR_MOVES = true;
#else
const bool AIR_MOVES = false;
#endif

// For a step that starts at `position`: the air has already allowed for the bend in its way.
vec3 air_at(vec3 position) {
    return AIR_MOVES ? textureLod(air_current, position * stirring.to_box.xyz + .5, 0.).xyz
                     : vec3(0);
}

vec3 felt(vec3 air) {
    return air * FELT_SHARE;
}

// How far the air has torn a particle from a home that is `gap` away, from 0 to 1. Each has its own
// grip, so a shape frays where a stroke passes, and stands firm in the faint draught around it.
float swept_share(vec3 air, vec3 gap, float chance) {
    float grip = .1 + .5 * chance * chance;
    float pull = length(air) * (1. + 10. * min(length(gap), .4));
    return AIR_MOVES ? smoothstep(grip, 2. * grip, pull) : 0.;
}

Particle carry(Particle particle, vec3 air, float seconds) {
    particle.position += air * ((1. - FELT_SHARE) * seconds);
    particle.position.y = max(particle.position.y, stirring.floor);
    return particle;
}

// A stroke moves particles many times faster than the scene does. Past its end the palette then
// runs to and fro, so that they keep all of its colours.
float stirred_pace(float pace) {
    if (!AIR_MOVES) return pace;
    return min(pace, .25 + 1.5 * abs(fract(log2(max(pace, 1.)) * .45) - .5));
}
