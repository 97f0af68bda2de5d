// The depth map: for each texel of a part of the screen, how near the nearest site is.
#include "lib/camera.glsl"
#include "shapes/figure.glsl"

// The place in the map from 0 to 1, and the nearness.
vec3 in_depth_map(vec3 position) {
    vec3 seen = project(position);
    return vec3(seen.xy / depth_map.reach * .5 + .5,
                seen.z > NEAREST_DEPTH ? depth_map.far - seen.z : 0.);
}

vec3 drawn_site(uint n) {
    return in_depth_map(site_at(n * depth_map.stride, vec2(0)).position);
}
