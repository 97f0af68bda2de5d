// How particles follow what pulls on them, the same at any frame rate.
#include "lib/camera.glsl"
#include "sim/particle.glsl"

// A velocity that a particle relaxes toward, at `rate` a second. Pulls add up member by member.
struct Pull {
    vec3 acceleration; // on a particle at rest: the velocity times the rate
    float rate;
};

Pull pull_toward(vec3 velocity, float rate) {
    return Pull(velocity * rate, rate);
}

// Solves v' = acceleration - rate v exactly.
Particle follow(Particle particle, Pull pull, float seconds) {
    float lag = 1. / pull.rate;
    vec3 target = pull.acceleration * lag, excess = particle.velocity - target;
    float kept = exp(-pull.rate * seconds);
    particle.position += target * seconds + excess * (lag - lag * kept);
    particle.velocity = target + excess * kept;
    return particle;
}

// From the nearest point of a stroke to `screen`, in pointer radii.
vec2 offset_from_stroke(vec2 screen, int stroke) {
    vec2 from = stepping.stroke_path[stroke].xy, way = stepping.stroke_path[stroke].zw - from;
    float along = clamp(dot(screen - from, way) * stepping.stroke_grip[stroke].y, 0., 1.);
    return (screen - from - way * along) / stepping.stroke_radius;
}

// Adds one stroke to `pull`, for a particle that is `seen` at a screen position and depth.
Pull add_stroke(Pull pull, vec3 seen, int stroke, float hold) {
    vec2 offset = offset_from_stroke(seen.xy, stroke);
    float squared = dot(offset, offset), nearness = max(1. - squared, 0.);
    float rate = stepping.stroke_grip[stroke].x * hold * nearness * nearness * nearness;
    vec2 outward = offset * inversesqrt(squared + .04);
    vec4 wish = stepping.stroke_wish[stroke];
    vec2 velocity = wish.xy + wish.z * outward + wish.w * vec2(-outward.y, outward.x);
    return Pull(pull.acceleration + across_view(velocity * rate, seen.z), pull.rate + rate);
}

// Adds the pointers to `pull`. They act on the screen, hence along the whole view ray. `hold`
// scales their rates, so that they can win against a strong pull.
Pull add_pointers(Pull pull, vec3 position, float hold) {
#if !defined(STARTS) && !defined(RESAMPLES)
#ifndef SOFTWARE // where a branch skips nothing; an absent stroke has no grip
    if (stepping.stroke_count == 0) return pull;
#endif
    vec3 seen = project(position);
    pull = add_stroke(pull, seen, 0, hold);
#ifndef ONE_STROKE_AT_MOST
    for (int stroke = 1; stroke < stepping.stroke_count; stroke++)
        pull = add_stroke(pull, seen, stroke, hold);
#endif
#endif
    return pull;
}
