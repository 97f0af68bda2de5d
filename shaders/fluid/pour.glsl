// Lays a picture in the middle of the tank, as large as fits.
#include "fluid/level.glsl"
#include "fluid/params.h"

uniform sampler2D picture;

vec4 pixel(ivec2 at) {
    vec2 size = vec2(textureSize(picture, 0)), room = resample.size / size;
    vec2 from_centre = (vec2(at) + .5 - .5 * resample.size) / (size * min(room.x, room.y));
    vec4 colour = textureLod(picture, .5 + from_centre * vec2(1, -1), 0.);
    return fresh_dye(all(lessThan(abs(from_centre), vec2(.5))) ? colour.rgb * colour.a : vec3(0));
}
