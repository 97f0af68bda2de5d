// The fluid scene's model. Particles are born a thread at a time along a contour of the dye, with
// a few loose sparks around each, and take the colour of the dye that they ride in.
#include "fluid/level.glsl"
#include "fluid/look.h"
#include "fluid/motion.glsl"
#include "sim/particle.glsl"

uniform sampler2D dye;

// In short sides.
const float THREAD_LENGTH = .06, SPARK_SPREAD = .12;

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

bool is_spark(uint index) {
    return (index & threads.spark_mask) == 0u;
}

uint thread_bits(uint index) {
    return hash(threads.serial - age_of(index));
}

float level_at(vec2 spot) {
    return level_of(textureLod(dye, spot, 0.));
}

// Tries random spots, and takes each as often as its dye is bright.
vec2 find_dye(uint bits) {
    vec3 chance;
    for (uint tries = 0u; tries < 6u; tries++) {
        chance = random3(bits + tries);
        if (level_at(chance.xy) > chance.z * .6) break;
    }
    return chance.xy;
}

// The way along the dye's contour that turns least from `way`. In even dye, that is `way` itself.
vec2 along_contour(vec2 spot, vec2 way) {
    vec2 aside = .002 / threads.extent;
    vec2 contour = vec2(level_at(spot + vec2(0, aside.y)) - level_at(spot - vec2(0, aside.y)),
                        level_at(spot - vec2(aside.x, 0)) - level_at(spot + vec2(aside.x, 0)));
    return normalize(contour * (dot(contour, way) < 0. ? -1. : 1.) + way * .004);
}

Particle particle_start(uint index) {
    const int STRIDES = 3;
    uint bits = thread_bits(index), last = (1u << threads.bits) - 1u;
    vec3 chance = random3(particle_bits(index) + bits);
    float along = (float(index & last) + chance.z) / float(last + 1u) - .5;
    vec2 spot = find_dye(bits), way = normalize(motion_at(spot).xy * threads.extent + 1e-6);
    for (int i = 0; i < STRIDES; i++) {
        way = along_contour(spot, way);
        spot += way * (along * THREAD_LENGTH / float(STRIDES)) / threads.extent;
    }
    if (is_spark(index)) spot += (chance.xy - .5) * SPARK_SPREAD / threads.extent;
    spot = 1. - abs(1. - abs(spot)); // mirrored in the walls
    return particle_at(spot, motion_at(spot).xy);
}

Particle particle_respawn(Particle particle, uint index) {
    if (age_of(index) < threads.births) return particle_start(index);
    return particle;
}

Particle particle_step(Particle particle, uint index) {
    vec2 from = spot_of(particle), spot = from;
    for (int i = 0; i < PARTS; i++) spot = carry(spot, stepping.seconds / float(PARTS));
    return particle_at(spot, (spot - from) / max(stepping.seconds, 1e-6));
}

Look particle_look(Particle particle, uint index) {
    vec4 colour = textureLod(dye, spot_of(particle), 0.);
    float age = (float(age_of(index)) + threads.overdue) / float(threads.count);
    float life = min(age * 6., 1.) * min((1. - age) * 2.5, 1.);
    float moving = max(min(length(particle.velocity.xy) * 5., 1.), threads.at_rest);
    float chance = unit_of(particle_bits(index));
    float shine = is_spark(index) ? chance * chance * chance * chance : threads.shine;
    return Look(hue_of(colour), min(level_of(colour) * 4., 1.) * life * moving * shine, 1.);
}
