// All that acts on the air but its own pressure: pushes, heat, drag, and solid things.
#include "air/grid.glsl"
#include "air/solid.glsl"
#include "lib/camera.glsl"
#include "lib/gaussian.glsl"

uniform sampler3D sources;

// Per second: how fast the margin calms the air, and how fast a source gives it its heat.
const float CALMING = 5., WARMING = 30.;

// A Gaussian ball, averaged along a push's way. Cutting that into pieces changes nothing.
float cover_of(int push, vec3 point) {
    vec3 offset = (point - pushes.from[push].xyz) * pushes.from[push].w;
    vec4 way = pushes.way[push];
    float along = dot(offset, way.xyz);
    return exp(min(along * along - dot(offset, offset), 0.)) *
           (share_below(along) - share_below(along - way.w)) * (1.7725 / way.w);
}

// Solves v' = impulse - hold v exactly, over a time of 1.
vec3 pushed(vec3 faces, vec3 impulse, float hold) {
    float kept = exp(-hold);
    return faces * kept + impulse * (hold > 1e-3 ? (1. - kept) / hold : 1.);
}

vec3 add_pushes(vec3 faces, vec3 position) {
    vec3 seen = project(position);
    vec4 sum = vec4(0);
    for (int i = 0; i < pushes.on_screen; i++)
        sum += pushes.impulse[i] * cover_of(i, vec3(seen.xy, 0));
    sum.xyz = across_view(sum.xy, max(seen.z, 0.));
    for (int i = pushes.on_screen; i < pushes.count; i++)
        sum += pushes.impulse[i] * cover_of(i, position);
    return pushed(faces, sum.xyz, sum.w);
}

vec4 voxel(ivec3 at) {
    vec4 texel = texelFetch(velocity, at, 0);
    float under = texelFetch(velocity, max(at - ivec3(0, 1, 0), 0), 0).w;
    texel.y += .5 * (texel.w + under) * air.seconds;
    texel.xyz = add_pushes(texel.xyz, centre_of(at));
#ifdef SOURCES
    texel.w =
        mix(air.source_heat, texel.w, exp(-WARMING * air.seconds * texelFetch(sources, at, 0).r));
#endif
    float outwardness = 1. - inwardness(at);
    texel *= vec4(vec3(air.kept), air.heat_kept) * exp(-CALMING * air.seconds * outwardness);
    texel.xyz *= open_faces(at);
    return within_walls(clamp(texel, -AIR_TOP_SPEED, AIR_TOP_SPEED), at);
}
