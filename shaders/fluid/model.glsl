// The fluid scene's model. Particles are born a thread at a time, along a streamline where there is
// dye. The flow draws each thread out until it breaks into sparks, which take the dye's colour.
#include "fluid/level.glsl"
#include "fluid/look.h"
#include "fluid/motion.glsl"
#include "sim/particle.glsl"

uniform sampler2D dye;

// In short sides.
const float THREAD_LENGTH = .07;

vec2 spot_of(Particle particle) {
    return .5 + .5 * particle.position.xy / threads.extent;
}

// `pace` is in tanks a second.
Particle particle_at(vec2 spot, vec2 pace) {
    vec2 position = (2. * spot - 1.) * threads.extent;
    return Particle(vec3(position, 0), vec3(2. * pace * threads.extent, 0),
                    any(greaterThan(abs(position), vec2(PARTICLE_RANGE - .01))));
}

// Births since that of the particle's thread.
uint age_of(uint index) {
    uint thread = threads.first + (index >> threads.bits);
    return threads.newest - thread + (thread > threads.newest ? threads.count : 0u);
}

uint thread_bits(uint index) {
    return hash(threads.serial - age_of(index));
}

// Tries random spots, and takes each as often as its dye is bright.
vec2 find_dye(uint bits) {
    vec3 chance;
    for (uint tries = 0u; tries < 6u; tries++) {
        chance = random3(bits + tries);
        if (level_of(textureLod(dye, chance.xy, 0.)) > chance.z * .6) break;
    }
    return chance.xy;
}

Particle particle_start(uint index) {
    const int STRIDES = 4;
    uint bits = thread_bits(index), length_mask = (1u << threads.bits) - 1u;
    vec3 chance = random3(particle_bits(index));
    float along = (float(index & length_mask) + chance.z) / float(length_mask + 1u) - .5;
    vec2 spot = find_dye(bits), idle = (random3(~bits).xy - .5) * .004;
    for (int i = 0; i < STRIDES; i++) {
        vec2 way = motion_at(spot).xy * threads.extent + idle;
        spot +=
            way / (length(way) + 1e-9) * (along * THREAD_LENGTH / float(STRIDES)) / threads.extent;
    }
    return particle_at(clamp(spot, 0., 1.), motion_at(spot).xy);
}

Particle particle_bear(Particle particle, uint index) {
    if (age_of(index) < threads.births) return particle_start(index);
    return particle;
}

Particle particle_step(Particle particle, uint index) {
    vec2 from = spot_of(particle), spot = from;
    for (int i = 0; i < threads.parts; i++)
        spot = carry(spot, stepping.seconds / float(threads.parts));
    return particle_at(spot, (spot - from) / max(stepping.seconds, 1e-6));
}

Look particle_look(Particle particle, uint index) {
    vec4 colour = textureLod(dye, spot_of(particle), 0.);
    float age = (float(age_of(index)) + threads.overdue) / float(threads.count);
    float life = min(age * 6., 1.) * min((1. - age) * 2.5, 1.);
    float moving = mix(min(length(particle.velocity.xy) * 5., 1.), 1., threads.at_rest);
        float chance = unit_of(thread_bits(index) * GOLDEN), shine = .1 + .9 * pow(chance, 6.);
    return Look(hue_of(colour), min(level_of(colour) * 4., 1.) * life * moving * shine, 1.);
}
