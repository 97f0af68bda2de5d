// The depth map: for each texel of a part of the screen, how near the nearest site is.
#include "lib/camera.h"
#include "shapes/sites.glsl"

// The place in the map from 0 to 1, and the nearness. What is behind the camera lands outside.
vec3 in_depth_map(vec3 position) {
    vec4 seen = depth_map.to_map * vec4(position, 1);
    return vec3(seen.w > NEAREST_DEPTH ? seen.xy / seen.w : vec2(-1), seen.z);
}

vec3 drawn_site(uint n) {
    return in_depth_map(site_at(n * depth_map.stride, vec2(0)).position);
}
