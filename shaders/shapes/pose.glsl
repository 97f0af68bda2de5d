// Two image passes that move an animated model's sites with its vertices. The first gives their
// places. The second, with STRIDES, gives how far each has come in this step and how restless it
// is.
#include "shapes/sites.glsl"
#include "shapes/veins.glsl"

// As shape/shape.h describes them: Places, Anchors, and the Places of the first frame.
uniform sampler2D poses;
uniform usampler2D anchors;
uniform sampler2D first_places;

const uint NO_SLOT = 0xffffffffu;

struct Corner {
    vec3 position, normal;
};

// `frames` holds where two frames start in the poses.
Corner corner_at(uint slot, uvec2 frames, float blend) {
    vec4 earlier = texelFetch(poses, texel_of_entry(frames.x + slot), 0);
    vec4 later = texelFetch(poses, texel_of_entry(frames.y + slot), 0);
    return Corner(mix(earlier.xyz, later.xyz, blend),
                  mix(unpack_normal(earlier.w), unpack_normal(later.w), blend));
}

// Its normal points to the triangle's front, and is zero for a line or a point.
Corner site_on(uvec4 anchor, uvec2 frames, float blend) {
    Corner a = corner_at(anchor.x, frames, blend), b = corner_at(anchor.y, frames, blend),
           c = corner_at(anchor.z, frames, blend);
    vec2 weights = vec2(anchor.w & 4095u, anchor.w >> 12 & 4095u) / 4095.;
    vec3 ab = b.position - a.position, ac = c.position - a.position, own = cross(ab, ac);
    vec3 blended = a.normal + weights.x * (b.normal - a.normal) + weights.y * (c.normal - a.normal);
    if (anchor.y == anchor.z) own = vec3(0);
    return Corner(a.position + weights.x * ab + weights.y * ac, anchor.w >> 31 != 0u     ? own
                                                                : dot(blended, own) < 0. ? -blended
                                                                                         : blended);
}

// Keeps the lowest bit of `old`, and all of it if there is no normal.
float pack_normal(vec3 normal, float old) {
    float sum = abs(normal.x) + abs(normal.y) + abs(normal.z);
    vec2 folded = normal.xy / max(sum, 1e-30);
    if (normal.z < 0.) folded = (1. - abs(folded.yx)) * (step(0., folded) * 2. - 1.);
    uvec2 bytes = min(uvec2(folded * 127.5 + vec2(128.5, 128)), 255u);
    uint bits = bytes.y << 8 | (bytes.x & 254u) | (uint(old * 65535. + .5) & 1u);
    return sum > 1e-30 ? float(bits) / 65535. : old;
}

vec4 pixel(ivec2 at) {
    uvec4 anchor = texelFetch(anchors, at, 0);
    vec4 first = texelFetch(first_places, at, 0);
    bool moves = anchor.x != NO_SLOT;
    if (!moves) anchor = uvec4(0);
    Corner site = site_on(anchor, posing.frames, posing.blend);
#ifdef STRIDES
    vec3 stride = 2. * (texelFetch(site_places, at, 0).xyz - site.position);
    float pace = float(anchor.w >> 24 & 127u) / 127., vein = vein_at(first.xyz * 2. - 1.);
    return vec4(moves ? stride : vec3(0), mix(.35 + 1.2 * vein * vein, 1.8 + vein, pace * pace));
#else
    return moves ? vec4(site.position, pack_normal(site.normal, first.w)) : first;
#endif
}
