// What the cloud hides from the light and from the eye. Each is a coarse volume of the optical
// depth in front of a point, so nothing needs sorting.
#include "lib/camera.h"
#include "render/params.h"

uniform sampler3D light_volume, eye_volume;

vec3 in_light_volume(vec3 position) {
    return (marks.to_light * vec4(position, 1)).xyz;
}

// `seen` is a screen position and a depth.
vec3 in_eye_volume(vec3 seen) {
    return vec3(seen.xy / camera.half_frame * .5 + .5,
                seen.z * marks.eye_depths.x + marks.eye_depths.y);
}

// The light that reaches a point.
vec3 daylight(vec3 position) {
#ifdef SHADOWS
    float depth = textureLod(light_volume, in_light_volume(position), 0.).r;
    // Direct light dies quickly. What scatters goes deeper, and the sky adds a little blue.
    float direct = exp(-depth * .8), scattered = inversesqrt(1. + depth * .9);
    vec3 lit = direct * vec3(.74, .68, .58) + scattered * vec3(.25, .3, .39) + vec3(.01, .02, .03);
    return mix(vec3(1), lit, marks.shadow);
#else
    return vec3(1);
#endif
}

// How much of a point the eye sees.
float openness(vec3 seen) {
#ifdef OCCLUDES
    return exp(-textureLod(eye_volume, in_eye_volume(seen), 0.).r) * .99 + .01;
#else
    return 1.;
#endif
}
