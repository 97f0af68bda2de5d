// Lays a picture in the middle of the tank, as large as fits. With VIDEO, it shows through the dye
// that is there: slowly where it is still, and at once where it moves.
#include "fluid/level.glsl"
#include "fluid/params.h"
#include "video/change.glsl"

uniform sampler2D dye;

const float HEALING = 1.5; // per second

vec4 pixel(ivec2 at) {
    vec2 size = vec2(textureSize(picture, 0)), room = resample.size / size;
    vec2 from_centre = (vec2(at) + .5 - .5 * resample.size) / (size * min(room.x, room.y));
    vec2 spot = .5 + from_centre * vec2(1, -1);
    bool is_inside = all(lessThan(abs(from_centre), vec2(.5)));
    vec4 colour = textureLod(picture, spot, 0.);
    vec4 poured = fresh_dye(is_inside ? colour.rgb * colour.a : vec3(0));
#ifdef VIDEO
    float share = max(1. - exp(-HEALING * fluid.seconds), change_at(spot));
    return mix(texelFetch(dye, at, 0), poured, is_inside ? share : 0.);
#else
    return poured;
#endif
}
