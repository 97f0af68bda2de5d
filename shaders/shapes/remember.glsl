// An image pass that notes how each particle looks now, for a morph to start from.
#include "shapes/appearance.glsl"

vec4 pixel(ivec2 at) {
    uint index = uint(at.y << 11 | at.x);
    return sqrt(appearance_of(home_of(index), index));
}
