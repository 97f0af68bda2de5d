// Draws sites into the depth map. Positive floats are in the same order as their bits.
#include "shapes/depth.glsl"

layout(local_size_x = DEPTH_GROUP_SIZE) in;
layout(r32ui, binding = 0) uniform uimage2D nearest;

void main() {
    vec3 site = drawn_site(gl_GlobalInvocationID.x);
    if (all(lessThan(abs(site.xy - .5), vec2(.5))))
        imageAtomicMax(nearest, ivec2(site.xy * depth_map.size), floatBitsToUint(site.z));
}
