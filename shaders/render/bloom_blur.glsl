// An image pass for one step through the bloom's pyramid: down from a finer level or, with RISES,
// up from a coarser one, taking in this level's own light.
#include "render/params.h"

uniform sampler2D neighbour, own;

vec4 blurred(sampler2D level, vec2 place, float texels) {
    vec2 reach = texels / vec2(textureSize(level, 0)), mirrored = vec2(reach.x, -reach.y);
    return (textureLod(level, place + reach, 0.) + textureLod(level, place - reach, 0.) +
            textureLod(level, place + mirrored, 0.) + textureLod(level, place - mirrored, 0.)) *
           .25;
}

vec4 pixel(ivec2 at) {
    vec2 place = (vec2(at) + .5) / bloom.target_size;
#ifdef RISES
    return mix(blurred(neighbour, place, .6), blurred(own, place, .5), bloom.own_share);
#else
    return blurred(neighbour, place, 1.);
#endif
}
