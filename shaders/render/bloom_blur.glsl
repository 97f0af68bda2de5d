// An image pass for one step through the bloom's pyramid: down from a finer level or, with RISES,
// up from a coarser one, taking in this level's own light.
#include "render/params.h"

uniform sampler2D neighbour, own;

// Four taps, a quarter turn apart, the first `reach` texels from `place`.
vec4 ring(sampler2D level, vec2 place, vec2 reach) {
    vec2 texel = 1. / vec2(textureSize(level, 0)), first = reach * texel,
         turned = vec2(-reach.y, reach.x) * texel;
    return (textureLod(level, place + first, 0.) + textureLod(level, place - first, 0.) +
            textureLod(level, place + turned, 0.) + textureLod(level, place - turned, 0.)) *
           .25;
}

vec4 pixel(ivec2 at) {
    vec2 place = (vec2(at) + .5) / bloom.target_size;
#ifdef RISES
    vec4 near = ring(own, place, vec2(.5)) * .62 + ring(own, place, vec2(1.5, 0)) * .38;
    return mix(ring(neighbour, place, vec2(.5)), near, bloom.own_share);
#else
    return ring(neighbour, place, vec2(1)) * .45 +
           (ring(neighbour, place, vec2(3, 1)) + ring(neighbour, place, vec2(1, 3))) * .22 +
           ring(neighbour, place, vec2(3)) * .11;
#endif
}
