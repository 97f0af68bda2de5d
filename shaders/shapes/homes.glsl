// Which site a particle belongs to. Nothing is stored for a particle, so any count costs nothing.
#include "lib/hash.glsl"
#include "shapes/sites.glsl"

// The upper half of the product.
uint multiply_high(uint a, uint b) {
#if __VERSION__ >= 400
    uint high, low;
    umulExtended(a, b, high, low);
    return high;
#else
    uint low = (a & 65535u) * (b & 65535u);
    uint first = (a >> 16) * (b & 65535u) + (low >> 16);
    uint second = (a & 65535u) * (b >> 16) + (first & 65535u);
    return (a >> 16) * (b >> 16) + (first >> 16) + (second >> 16);
#endif
}

// start + index * step, as AssignParams describes them.
uvec2 assigned(uvec2 start, uvec2 step, uint index) {
    uint fraction = start.y + index * step.y;
    return uvec2(start.x + index * step.x + multiply_high(index, step.y) + uint(fraction < start.y),
                 fraction);
}

#ifndef GRAINS // a constant in the model
#define GRAINS (placing.grain > 0.)
#endif

// A run of sites makes a grain, which lies at one of them, a little off the surface. It is a facet
// with a tilt of its own, so it glints as it turns.
Site grain_of(uint number) {
    uint grain = number / placing.grain_sites;
    vec3 chance = random3(grain);
    Site site = site_at(grain * placing.grain_sites + hash(~grain) % placing.grain_sites, vec2(0));
    float spacing = placing.spacing * sqrt(float(placing.grain_sites));
    vec3 rise = FORM == SHAPE_FLAT ? vec3(0) : (chance.yzx - .5) * (spacing * placing.grain);
    site.place += rise;
    site.position += turned(rise, placing.pose);
    site.normal = normalize(site.normal + turned(chance - .5, placing.pose) * (.9 * placing.grain));
    return site;
}

// A site's first particle lies at its centre. Further ones fill it by steps of the plastic ratio,
// which leave no gaps whatever their number.
Site home_of(uint index) {
    uvec2 place = assigned(assign.site_start, assign.site_step, index);
    if (GRAINS && unit_of(index * GOLDEN) < 4. * placing.grain) return grain_of(place.x);
    uint rank = uint(unit_of(place.y) * assign.site_particles);
    uvec2 turns = rank * uvec2(0xc13fa9a9u, 0x91e10da6u) + 0x80000000u;
    return site_at(place.x, vec2(unit_of(turns.x), unit_of(turns.y)) - .5);
}
