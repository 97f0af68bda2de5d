// The depth map: for each texel of a part of the screen, how near the nearest site is.
#include "lib/camera.h"
#include "shapes/sites.glsl"

// The place in the map from 0 to 1, and the nearness. What is behind the camera lands outside.
vec3 in_depth_map(vec3 position) {
    vec4 seen = depth_map.to_map * vec4(position, 1);
    return vec3(seen.w > NEAREST_DEPTH ? seen.xy / seen.w : vec2(-1), seen.z);
}

// 0 for a one-sided site from behind. Smooth normals turn away a little before their triangles do.
float facing_of(Site site) {
    vec4 depth = transpose(depth_map.to_map)[3];
    float cosine = dot(site.normal, normalize(-depth.xyz * depth.w - site.position));
    return site.is_one_sided ? smoothstep(-.25, -.05, cosine) : 1.;
}

// What can be seen through hides nothing, and lands outside.
vec3 drawn_site(uint n) {
    Site site = site_at(n * depth_map.stride, vec2(0));
    return site.colour.a * facing_of(site) > .9 ? in_depth_map(site.position) : vec3(-1);
}
