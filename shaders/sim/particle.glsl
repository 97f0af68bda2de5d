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
Particle particle_bear(Particle particle, uint index);

// The particle `stepping.seconds` later.
Particle particle_step(Particle particle, uint index);

Look particle_look(Particle particle, uint index);

// Random bits that stay with a particle.
uint particle_bits(uint index) {
    return hash(index + chunk.seed);
}

// Coordinates and velocities lie within this. Adding 24 brings them into [16, 32), where a float's
// mantissa is a fixed-point number: position keeps all 23 bits of it, velocity 19.
const float PARTICLE_RANGE = 7.99;
const uint SIXTEEN = 0x41800000u;

uvec4 particle_pack(Particle particle) {
    const float half_velocity_step = 1. / 65536.;
    uvec3 position =
        floatBitsToUint(clamp(particle.position, -PARTICLE_RANGE, PARTICLE_RANGE) + 24.);
    uvec3 velocity = floatBitsToUint(clamp(particle.velocity, -PARTICLE_RANGE, PARTICLE_RANGE) +
                                     (24. + half_velocity_step));
    uvec3 low = (velocity & 0x3ff0u) << uvec3(0, 10, 18) >> uvec3(4, 4, 2);
    return uvec4(position << 9 | (velocity >> 14 & 511u),
                 low.x | low.y | low.z | (particle.is_dark ? 1u << 31 : 0u));
}

Particle particle_unpack(uvec4 words) {
    uvec3 low = (words.www << uvec3(4, 0, 0) >> uvec3(0, 6, 16)) & 0x3ff0u;
    return Particle(uintBitsToFloat(words.xyz >> 9 | SIXTEEN) - 24.,
                    uintBitsToFloat((words.xyz & 511u) << 14 | low | SIXTEEN) - 24.,
                    int(words.w) < 0);
}
