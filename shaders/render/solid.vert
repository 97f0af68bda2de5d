// A particle as a small lit mesh, one instance each, pointing the way it moves.
#include "lib/slice.glsl"
#include "render/mark.glsl"
#include "sim/subset.glsl"

// Two texels a vertex: position, within 1 of the origin, and normal.
uniform samplerBuffer solid_vertices;

out vec3 shade;

// Turns +Z to `ahead`, rolled by `roll` radians about it.
mat3 heading(vec3 ahead, float roll) {
    vec3 side = normalize(cross(vec3(.01, 1, .02), ahead) + 1e-6), up = cross(ahead, side);
    return mat3(side * cos(roll) + up * sin(roll), up * cos(roll) - side * sin(roll), ahead);
}

void main() {
    uint index = subset_index(slice_first + uint(gl_InstanceID)), bits = particle_bits(index);
    Particle particle = particle_at(index);
    Look look = particle_look(particle, index);
    mat3 turn = heading(normalize(particle.velocity + vec3(0, 0, 1e-3)), unit_of(bits) * TAU);
    float radius = marks.diameter / marks.pixels * length(camera.up.xyz) * camera.distance * .5;
    radius *= particle.is_dark ? 0. : look.size * sqrt(look.opacity) * size_by_chance(bits);

    vec3 corner =
        particle.position + turn * texelFetch(solid_vertices, gl_VertexID * 2).xyz * radius;
    vec3 normal = turn * texelFetch(solid_vertices, gl_VertexID * 2 + 1).xyz;
    float facing = max(dot(normal, marks.to_light_from.xyz), 0.);
    vec3 sky = vec3(.09, .11, .17) * (1. + .6 * normal.y);
    shade = sqrt((look.colour * (sky + .85 * facing) + .2 * pow(facing, 24.)) *
                 daylight(particle.position));

    vec4 seen = camera.to_screen * vec4(corner, 1);
    vec2 pixel = seen.xy * marks.pixels + marks.centre * seen.w;
    gl_Position = vec4(pixel / marks.film_size * 2. - seen.w, seen.w - 2. * NEAREST_DEPTH, seen.w);
}
