// A band of a picture, between bars, and perhaps dimmed.
#include "render/letterbox_params.h"

uniform sampler2D picture;

vec4 pixel(ivec2 at) {
    at.x -= letterbox.left;
    vec4 colour = at.x >= 0 && at.x < letterbox.width ? texelFetch(picture, at, 0) : letterbox.bars;
    return vec4(colour.rgb * letterbox.light, colour.a);
}
