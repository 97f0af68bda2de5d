// The shapes scene's model: each particle has a home, smokes away from it, and morphs to the next.
//
// A morph does not know where a particle came from. Each step closes the share of the gap to its
// home that a smoothstep would, so a morph can begin at any moment, and ends exactly.
#include "air/current.glsl"
#include "shapes/appearance.glsl"
#include "shapes/veins.glsl"
#include "sim/motion.glsl"
#include "sim/noise.glsl"

#ifndef MOVES // a constant where branches cost as much as taking them
#define MOVES (placing.moves != 0)
#endif

// For an animated model; see pose.glsl.
uniform sampler2D site_strides;

// A particle heads home at this many gaps a second, and takes that velocity up at the second rate.
const float HOMING = 2.6, GRIP = 9.;

// Ticks since the particle's last birth. Steps of the root of 2 keep neighbours' births far apart,
// so they are seldom away together.
uint age_ticks(uint index) {
    return shapes.clock + (chunk.seed + index) * 0x6a09e667u;
}

float age_of(uint index) {
    return unit_of(age_ticks(index));
}

// It is greatest along the rim and thin veins of the shape, which the flow draws out into wisps. An
// animated model sheds most from the limbs that travel farthest.
float restlessness_of(Site home) {
    if (MOVES) return texelFetch(site_strides, home.texel, 0).w;
    float vein = vein_at(home.position);
    vec2 outward = abs(home.position.xy) * placing.to_box;
    float rim = clamp(max(outward.x, outward.y) * 6. - 5., 0., 1.);
    return mix(.6 + 1.8 * vein * vein, 1.7 + 1.1 * vein, rim);
}

// The last share of its life that a particle spends adrift. Every other particle hardly stirs, and
// keeps the shape whole.
float wandering_share(uint index, Site home) {
    float restlessness = (index & 1u) == 0u ? restlessness_of(home) : .05;
    float dissolve = shapes.dissolve;
    return mix(dissolve * restlessness, 1., dissolve * dissolve * dissolve);
}

// 0 while the particle stays at home, then rising to 1 at its death.
float decay_of(uint index, Site home) {
    float share = min(wandering_share(index, home), 1.);
    return max(age_of(index) - 1. + share, 0.) / max(share, 1e-6);
}

// How far a particle has let go of its home.
float looseness_of(float decay) {
    return min(decay * 8., 1.);
}

// Smoothstep's share of the way that is still to go.
float remaining_at(float progress) {
    return (1. - progress) * (1. - progress) * (1. + 2. * progress);
}

// The gaps a second at which the smoothstep closes in.
float closing_rate(float progress) {
    float rate = shapes.morph_rate * 6. * progress / ((1. - progress) * (1. + 2. * progress));
    return progress < .999 ? rate : 0.;
}

// A pointer with no button down parts the particles. The others act as they do on the flow.
Pull add_push(Pull pull, vec3 seen, int stroke) {
    if ((shapes.hovering >> stroke & 1u) == 0u) return pull;
    vec2 offset = offset_from_stroke(seen.xy, stroke);
    float squared = dot(offset, offset), nearness = max(1. - sqrt(squared), 0.);
    vec2 outward = offset * inversesqrt(squared + 1e-4);
    return Pull(pull.acceleration +
                    across_view(outward * (shapes.push * nearness * nearness), seen.z),
                pull.rate);
}

Pull add_strokes(Pull pull, vec3 position) {
    if (stepping.stroke_count == 0) return pull;
    vec3 seen = project(position);
    pull = add_push(add_pointers(pull, position, 2.), seen, 0);
#ifndef ONE_STROKE_AT_MOST
    for (int stroke = 1; stroke < stepping.stroke_count; stroke++)
        pull = add_push(pull, seen, stroke);
#endif
    return pull;
}

// The flow, and a little of it turned aside: that part has divergence, and gathers smoke into
// threads.
vec3 smoke_velocity(vec3 position, float earlier) {
    vec3 current = flow_velocity(position, earlier);
    return current + .55 * current.yzx;
}

// Written without branches, so that a pass which also draws shares its work with particle_look.
Particle particle_step(Particle particle, uint index) {
    Site site = home_of(index);
    float loose = looseness_of(decay_of(index, site));
    // A moving skin carries its particles along, and leaves behind those that have let go.
    if (MOVES)
        particle.position += texelFetch(site_strides, site.texel, 0).xyz *
                             (placing.scale * (1. - smoothstep(0., .4, loose)));

    vec3 home = site.position, gap = particle.position - home;
    float delay = delay_of(home, unit_of(particle_bits(index)));
    float before = progress_at(shapes.morph_before, delay),
          after = progress_at(shapes.morph, delay);
    bool has_landed = before >= 1.;

    float windage = loose * shapes.smoke_speed + lift_at((before + after) * .5) * shapes.scatter;
    vec3 air = air_at(particle.position);
    float unbound = max(loose, swept_share(air, gap, unit_of(particle_bits(index) * GOLDEN)));
    air *= unbound;
    vec3 wish = smoke_velocity(particle.position, 0.) * windage + felt(air) -
                gap * (has_landed ? HOMING * (1. - unbound) : 0.);
    Pull pull = add_strokes(pull_toward(wish, GRIP), particle.position);

    // The stored velocity is the whole of it; only the part that is not the morph's has inertia.
    particle.velocity += gap * closing_rate(before);
    particle = carry(follow(particle, pull, stepping.seconds), air, stepping.seconds);
    gap = (particle.position - home) *
          (has_landed ? 1. : remaining_at(after) / max(remaining_at(before), 1e-12));
    vec3 velocity = particle.velocity - gap * closing_rate(after);

    bool is_born = age_ticks(index) < shapes.ticks;
    bool rests = loose + dot(gap, gap) + dot(velocity, velocity) < 1e-7;
    float away = float(has_landed ? !is_born && !rests : after < 1.);
    return Particle(home + gap * away, velocity * away, false);
}

// Drifts for as long as the particle has been adrift, in a few long strides. Before a reveal, all
// have been, and far.
Particle particle_start(uint index) {
    const int STRIDES = 5;
    Site home = home_of(index);
    Particle particle = Particle(home.position, vec3(0), false);
    float decay = decay_of(index, home), speed = shapes.smoke_speed;
    float stride = decay * min(wandering_share(index, home), 1.) * shapes.life / float(STRIDES);
    if (shapes.morph < 1.) {
        particle.position *= 1.5;
        decay = 1.;
        speed = .3 + .1 * age_of(index);
        stride = .7;
    }
    for (int i = 0; i < STRIDES && decay > 0.; i++) {
        float part = float(i) + .5;
        vec3 smoke = smoke_velocity(particle.position + particle.velocity * (stride * .5),
                                    (float(STRIDES) - part) * stride);
        particle.velocity = smoke * (speed * looseness_of(decay * part / float(STRIDES)));
        particle.position += particle.velocity * stride;
    }
    return particle;
}

Look particle_look(Particle particle, uint index) {
    Site home = home_of(index);
    vec4 appearance = appearance_of(home, index);
    float age = age_of(index), decay = decay_of(index, home);
    float growth = min((age + 1e-6) / (.06 * shapes.dissolve + 1e-6), 1.);
    appearance =
        mix(appearance, vec4(airborne(appearance.rgb), shapes.smoke_opacity * opacity_of(home)),
            smoothstep(.03, .3, decay));
    return Look(appearance.rgb, appearance.a * growth * (1. - decay) * shapes.fade,
                1. - .6 * decay);
}
