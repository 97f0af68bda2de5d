// A band of a picture, between bars.
#include "render/letterbox_params.h"

uniform sampler2D picture;

vec4 pixel(ivec2 at) {
    at.x -= letterbox.left;
    return at.x >= 0 && at.x < letterbox.width ? texelFetch(picture, at, 0) : letterbox.bars;
}
