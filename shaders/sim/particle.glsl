// A particle, its 16 bytes, and the pure functions that a scene's model defines.
#include "lib/hash.glsl"
#include "sim/params.h"

struct Particle {
    vec3 position, velocity;
    bool is_dark; // not drawn
};

struct Look {
    vec3 colour;   // linear, 0 to 1
    float opacity; // 0 to 1
    float size;    // times the scene's particle size
};

// The particle in a scene that is already formed.
Particle particle_start(uint index);

// Only for models that name a range of births: the particle, or the one that replaces it, as the
// step begins.
Particle particle_respawn(Particle particle, uint index);

// Only for models that resample: the particle after a change of count, made from the earlier ones
// (sim/earlier.glsl). It is returned as it is while its neighbours lie in another chunk.
Particle particle_resample(Particle particle, uint index);

// The particle `stepping.seconds` later.
Particle particle_step(Particle particle, uint index);

Look particle_look(Particle particle, uint index);

// Only for models that have threads: the particle's thread as if all of it ran straight on from
// here, in either direction. Zero if it lies on none.
vec3 particle_thread(Particle particle, uint index);

// Only for models that define SURFACES: the normal of the surface that the particle lies on, on the
// side of the light. Zero if it lies on none.
vec3 particle_normal(Particle particle, uint index);

// Random bits that stay with a particle.
uint particle_bits(uint index) {
    return hash(index + chunk.seed);
}

// Coordinates and velocities lie within this. Adding 24 brings them into [16, 32), where a float's
// mantissa is a fixed-point number: position keeps all 23 bits of it, velocity 19: the high 9 above
// the position, and the low 10 in the fourth word.
const float PARTICLE_RANGE = 7.99;
const uint SIXTEEN = 0x41800000u, MANTISSA = 0x7fffffu;

uint mix_bits(uint mask, uint inside, uint outside) {
    return inside & mask | outside & ~mask;
}

uvec4 particle_pack(Particle particle) {
    const float half_velocity_step = 1. / 65536.;
    uvec3 position =
        floatBitsToUint(clamp(particle.position, -PARTICLE_RANGE, PARTICLE_RANGE) + 24.);
    uvec3 velocity = floatBitsToUint(clamp(particle.velocity, -PARTICLE_RANGE, PARTICLE_RANGE) +
                                     (24. + half_velocity_step));
    uint low = mix_bits(0xffc00u, velocity.y << 6, velocity.x >> 4);
    low = mix_bits(0xfffffu, low, velocity.z << 16) & 0x3fffffffu;
    return uvec4(mix_bits(MANTISSA, position.x, velocity.x << 9),
                 mix_bits(MANTISSA, position.y, velocity.y << 9),
                 mix_bits(MANTISSA, position.z, velocity.z << 9),
                 low | (particle.is_dark ? 1u << 31 : 0u));
}

Particle particle_unpack(uvec4 words) {
    uvec3 low = uvec3(words.w << 4, words.w >> 6, words.w >> 16) & 0x3ff0u | SIXTEEN;
    return Particle(uintBitsToFloat(words.xyz & MANTISSA | SIXTEEN) - 24.,
                    uintBitsToFloat((words.xyz >> 23 << 14) + low) - 24., int(words.w) < 0);
}
