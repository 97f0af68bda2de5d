// All that acts on the air but its own pressure: pushes, heat, drag, and solid things.
#include "air/grid.glsl"
#include "air/solid.glsl"
#include "lib/camera.glsl"
#include "lib/gaussian.glsl"
#include "motion/movement.glsl"

uniform sampler3D sources, curl;

// Per second: how fast the margin calms the air, and how fast a source gives it its heat.
const float CALMING = 5., WARMING = 30.;

// Units a second across a cell. Confinement adds ever less to an eddy that is faster than this.
const float SPUN_UP = .1;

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
#ifdef MOVEMENT
    vec3 passing = movement_at(.5 + .5 * seen.xy / camera.half_frame, camera.half_frame);
    // A short side is two units of the screen.
    sum += vec4(2. * air.movement_gain * passing.xy, 0, 1) * (GRIP * passing.z * air.coming);
#endif
    sum.xyz = across_view(sum.xy, max(seen.z, 0.));
    for (int i = pushes.on_screen; i < pushes.count; i++)
        sum += pushes.impulse[i] * cover_of(i, position);
    return pushed(faces, sum.xyz, sum.w);
}

float swirl_at(ivec3 cell) {
    return texelFetch(curl, clamp(cell, ivec3(0), textureSize(curl, 0) - 1), 0).w;
}

// Vorticity confinement: spins the air around the nearest peak of vorticity.
vec3 confinement_at(ivec3 cell) {
    const ivec3 x = ivec3(1, 0, 0), y = ivec3(0, 1, 0), z = ivec3(0, 0, 1);
    vec3 rise = vec3(swirl_at(cell + x), swirl_at(cell + y), swirl_at(cell + z)) -
                vec3(swirl_at(cell - x), swirl_at(cell - y), swirl_at(cell - z));
    vec4 own = texelFetch(curl, cell, 0);
    return cross(rise * inversesqrt(dot(rise, rise) + 1e-6), own.xyz) / (1. + own.w / SPUN_UP);
}

// A source is hotter in drifting patches, each of which rises as a billow of its own.
float patchiness(vec3 position) {
    vec3 waves = sin(position * vec3(13, 11, 15) + position.zxy * 5. + air.patches.xyz);
    return 1. + air.patches.w * (waves.x * waves.z + .5 * waves.y);
}

vec4 voxel(ivec3 at) {
    vec4 texel = texelFetch(velocity, at, 0);
    float under = texelFetch(velocity, max(at - ivec3(0, 1, 0), 0), 0).w;
    texel.y += .5 * (texel.w + under) * air.seconds;
    texel.xyz = add_pushes(texel.xyz, centre_of(at));
#ifdef SOURCES
    // Only what has been through a source billows, or eddies would feed on a wake for ever.
    texel.xyz +=
        confinement_at(at) * (air.confinement * min(abs(8. * texel.w / air.source_heat), 1.));
    texel.w = mix(air.source_heat * patchiness(centre_of(at)), texel.w,
                  exp(-WARMING * air.seconds * texelFetch(sources, at, 0).r));
#endif
    float outwardness = 1. - inwardness(at);
    texel *= vec4(vec3(air.kept), air.heat_kept) * exp(-CALMING * air.seconds * outwardness);
    texel.xyz *= open_faces(at);
    return within_walls(clamp(texel, -AIR_TOP_SPEED, AIR_TOP_SPEED), at);
}
