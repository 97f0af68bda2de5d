// An image pass that unpacks particles for the CPU, two texels each: position and sRGB colour as a
// 24-bit number, then velocity and opacity.
#include "lib/colour.glsl"
#include "sim/subset.glsl"
#define RECORDS // a model then leaves its colours unshaded
#include MODEL

vec4 pixel(ivec2 at) {
    uint index = min(subset_index(uint(at.y * RECORD_WIDTH + at.x) / 2u), chunk.count - 1u);
    Particle particle = particle_at(index);
    Look look = particle_look(particle, index);
    if (at.x % 2 == 1) return vec4(particle.velocity, particle.is_dark ? 0. : look.opacity);
    return vec4(particle.position,
                dot(round(to_srgb(clamp(look.colour, 0., 1.)) * 255.), vec3(1, 256, 65536)));
}
