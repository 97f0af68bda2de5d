// A shape that stands in the flow. With OBSTACLE the flow has a shape bound, and some of its
// particles rest on it to show it.
#include "shapes/emitter.glsl"
#include "sim/palette.glsl"
#include "sim/particle.glsl"

// A row of the buffer is a power of two long, so these are never the neighbours of the others on a
// thread.
bool rests_on_obstacle(uint index) {
#ifdef OBSTACLE
    return index % 4u == 0u;
#else
    return false;
#endif
}

Site obstacle_site(uint index) {
    float along = chunk.start + float(index) * chunk.share;
    uvec2 turns = index / 4u * uvec2(0xc13fa9a9u, 0x91e10da6u);
    return emitting_site(along, vec2(unit_of(turns.x), unit_of(turns.y)));
}

// These two leave all other particles as they are.
Particle held_by_obstacle(Particle particle, uint index) {
    if (!rests_on_obstacle(index)) return particle;
    return Particle(obstacle_site(index).position, vec3(0), false);
}

Look look_on_obstacle(Look look, uint index) {
    if (!rests_on_obstacle(index)) return look;
    Site site = obstacle_site(index);
    return Look(has_colour(site) ? site.colour.rgb : palette_at(1.), 1., 1.);
}
