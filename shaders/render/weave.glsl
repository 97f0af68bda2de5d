// How far a woven pixel reaches for light. It gathers in two steps: a block of 3x3 pixels, then a
// row of such blocks.
#include "render/params.h"

uniform sampler2D weave_map;

struct Reach {
    ivec2 ahead, aside;  // the axis that the thread follows more nearly, and the other
    float slope;         // pixels aside for each pixel ahead
    float cosine;        // between the thread and `ahead`
    float along, across; // pixels from the middle to where the weight is gone
};

Reach reach_at(ivec2 at) {
    vec2 place = (vec2(at) + .5) / vec2(WEAVE_CELL * textureSize(weave_map, 0));
    vec4 cell = textureLod(weave_map, place, 0.);
    float slope = cell.y / (length(cell.xy) + abs(cell.x) + 1e-9); // halves the angle
    ivec2 ahead = cell.x > 0. ? ivec2(1, 0) : ivec2(0, 1);
    return Reach(ahead, 1 - ahead, slope, inversesqrt(1. + slope * slope), cell.z, cell.w);
}
