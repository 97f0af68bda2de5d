// The floor: a pool of light on the background, which takes the cloud's shadow.
#include "air/floor.h"
#include "lib/camera.glsl"
#include "render/shadow.glsl"

// The share of the light that the cloud takes from a point.
float shade_at(vec3 point) {
#ifdef SHADOWS
    // A little blur keeps the volume's cells from showing, since the floor magnifies them.
    float shade = 0., blur = 1. / float(textureSize(light_volume, 0).x);
    vec3 middle = in_light_volume(point);
    for (int i = 0; i < 8; i++) {
        float angle = float(i) * 2.4;
        vec2 aside = vec2(cos(angle), sin(angle)) * (sqrt(float(i) + .5) * .6 * blur);
        shade += 1. - exp(-.6 * textureLod(light_volume, middle + vec3(aside, 0), 0.).r);
    }
    return shade / 8.;
#else
    return 0.;
#endif
}

// Premultiplied sRGB at a `place` of the frame. A transparent picture gets only the shadow.
vec4 floor_at(vec2 place) {
    vec3 forward = transpose(camera.to_screen)[3].xyz, eye = -forward * camera.distance;
    vec3 ray = forward + across_view((place * 2. - 1.) * camera.half_frame, 1.);
    if (eye.y <= FLOOR_HEIGHT || ray.y > -1e-4) return vec4(0);
    vec3 point = eye + ray * ((FLOOR_HEIGHT - eye.y) / ray.y);
    float spread = dot(point.xz, point.xz), pool = exp(-spread * .16);

    vec4 shadow = vec4(0, 0, 0, shade_at(point) * .6 * exp(-spread * .05));
#ifdef TRANSPARENT
    return shadow;
#else
    return shadow + vec4(1, .97, .93, 1) * (.2 * pool * (1. - shadow.a));
#endif
}
