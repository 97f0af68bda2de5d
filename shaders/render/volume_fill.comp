// Adds the opacity of a subset of the particles into the cells of the light's or the eye's volume.
#include "lib/camera.glsl"
#include "render/shadow.glsl"
#include "sim/storage.glsl"
#include "sim/subset.glsl"
#include MODEL

layout(local_size_x = VOLUME_GROUP_SIZE) in;
layout(std430, binding = 1) restrict buffer Cells {
    uint cells[];
};

void main() {
    uint index = subset_index(group_number() * VOLUME_GROUP_SIZE + gl_LocalInvocationID.x);
    if (index >= chunk.count) return;
    Particle particle = particle_unpack(load_words(index));
#ifdef FROM_EYE
    vec3 at = in_eye_volume(project(particle.position));
#else
    vec3 at = in_light_volume(particle.position);
#endif
    // Shared between four columns, and between two slices by chance.
    at = at * volume.cells.xyz - .5 + vec3(0, 0, unit_of(particle_bits(index)));
    at.z = max(at.z, 0.);
    if (particle.is_dark || any(lessThan(at, vec3(0))) ||
        any(greaterThanEqual(at, volume.cells.xyz - 1.)))
        return;
    ivec3 size = ivec3(volume.cells.xyz), cell = ivec3(at);
    float opacity = particle_look(particle, index).opacity * VOLUME_LEVELS;
    for (int corner = 0; corner < 4; corner++) {
        ivec2 side = ivec2(corner & 1, corner >> 1);
        vec2 share = abs(vec2(1 - side) - fract(at.xy));
        atomicAdd(cells[(cell.z * size.y + cell.y + side.y) * size.x + cell.x + side.x],
                  uint(opacity * share.x * share.y + .5));
    }
}
