// The colours that a video gives a flat shape's sites or, with STRIDES, how restless they are.
#include "video/change.glsl"
#include "video/params.h"

uniform sampler2D site_places, site_strides;

// Of a site where the picture moves. A photo's sites have about 1, and a still background's none.
const float RESTLESS = 3.;

vec4 pixel(ivec2 at) {
    vec2 to_spot = vec2(.5, -.5) / video.extent;
    vec2 spot = .5 + (texelFetch(site_places, at, 0).xy * 2. - 1.) * to_spot;
#ifdef STRIDES
    float left = texelFetch(site_strides, at, 0).w * video.kept;
    return vec4(0, 0, 0, max(left, RESTLESS * change_at(spot)));
#else
    // A site may stand for several pixels.
    vec2 reach = .25 * video.spacing * to_spot, across = vec2(reach.x, -reach.y);
    return (textureLod(picture, spot + reach, 0.) + textureLod(picture, spot - reach, 0.) +
            textureLod(picture, spot + across, 0.) + textureLod(picture, spot - across, 0.)) /
           4.;
#endif
}
