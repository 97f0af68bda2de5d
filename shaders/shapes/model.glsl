// The shapes scene's model: each particle has a home, smokes away from it, and morphs to the next.
//
// A morph does not know where a particle came from. Each step closes the share of the gap to its
// home that a smoothstep would, so a morph can begin at any moment, and ends exactly.
//
// The scene defines ERODES, GRAINS, TINTS and FRAYS (smoke draws into tongues) as true or false.
#include "air/current.glsl"
#include "shapes/appearance.glsl"
#include "shapes/erosion.glsl"

#ifndef MOVES // a constant where branches cost as much as taking them
#define MOVES (placing.moves != 0)
#endif

#ifdef SOFTWARE // where a branch skips nothing
const bool SKIPS = false;
#else
const bool SKIPS = true;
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
    float vein = vein_at(home.place);
    vec2 outward = abs(home.place.xy) * placing.to_box;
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

// Written with few branches, so that a pass which also draws shares its work with particle_look.
Particle particle_step(Particle particle, uint index) {
    if (SKIPS && ERODES && particle.is_dark && erosion.is_still != 0 &&
        shed_ticks(index) >= erosion.ticks)
        return particle;
    Site site = home_of(index);
    float depth = depth_of(site, index), seconds = stepping.seconds;
    bool is_shed = depth > 0.;
    float loose = is_shed ? 1. : looseness_of(decay_of(index, site));
    if (is_shed) seconds = shed_release(particle, site, index, depth);

    if (FRAYS && !is_shed) {
        float lapse = seconds / (shapes.life * clamp(wandering_share(index, site), 1e-6, 1.));
        particle.position +=
            to_knot(site) * (loose - looseness_of(max(decay_of(index, site) - lapse, 0.)));
    }
    // A moving skin carries its particles along, and leaves behind those that have let go.
    vec3 earlier = site.place;
    if (MOVES) earlier -= texelFetch(site_strides, site.texel, 0).xyz * placing.scale;
    particle.position +=
        (site.position - posed(earlier, shapes.pose_before)) * (1. - smoothstep(0., .4, loose));

    vec3 home = site.position, gap = particle.position - home;
    float delay = delay_of(site.place, unit_of(particle_bits(index)));
    float before = progress_at(shapes.morph_before, delay),
          after = progress_at(shapes.morph, delay);
    if (is_shed) before = after = 1.;
    bool has_landed = before >= 1.;

    float swirl = (is_shed ? SHED_SWIRL : loose) * shapes.smoke_speed +
                  lift_at((before + after) * .5) * shapes.scatter;
    vec3 air = air_at(particle.position);
    float unbound = max(loose, swept_share(air, gap, unit_of(particle_bits(index) * GOLDEN)));
    air *= unbound;
    vec3 wish = vec3(0);
    if (!SKIPS || swirl + loose > 0.) wish = current_at(particle.position, 0., swirl, loose);
    if (is_shed) wish = (wish + draught_at(site)) * haste_of(index);
    wish += felt(air) - gap * (has_landed ? HOMING * (1. - unbound) : 0.);
    Pull pull = add_strokes(pull_toward(wish, is_shed ? SHED_GRIP : GRIP), particle.position);

    // The stored velocity is the whole of it; only the part that is not the morph's has inertia.
    particle.velocity += gap * closing_rate(before);
    particle = carry(follow(particle, pull, seconds), air, seconds);
    if (is_shed) return shed_gather(particle, site, index, depth);
    gap = (particle.position - home) *
          (has_landed ? 1. : remaining_at(after) / max(remaining_at(before), 1e-12));
    vec3 velocity = particle.velocity - gap * closing_rate(after);

    bool is_born = age_ticks(index) < shapes.ticks;
    bool rests = loose + dot(gap, gap) + dot(velocity, velocity) < 1e-7;
    bool returns = particle.is_dark || (ERODES && depth > erosion.front - erosion.front_before);
    float away = float(!returns && (has_landed ? !is_born && !rests : after < 1.));
    return Particle(home + gap * away, velocity * away, false);
}

// Drifts for as long as the particle has been adrift, in a few long strides. Before a reveal, all
// have been, and far.
Particle particle_start(uint index) {
    const int STRIDES = 5;
    Site home = home_of(index);
    float depth = depth_of(home, index);
    if (depth > 0.) return shed_start(home, index, depth);
    Particle particle = Particle(home.position, vec3(0), false);
    float decay = decay_of(index, home), speed = shapes.smoke_speed, windage = 1.;
    float stride = decay * min(wandering_share(index, home), 1.) * shapes.life / float(STRIDES);
    if (FRAYS) particle.position += to_knot(home) * looseness_of(decay);
    if (shapes.morph < 1.) {
        particle.position *= 1.5;
        decay = 1.;
        speed = .3 + .1 * age_of(index);
        windage = 0.;
        stride = .7;
    }
    for (int i = 0; i < STRIDES && decay > 0.; i++) {
        float part = float(i) + .5;
        vec3 smoke = current_at(particle.position + particle.velocity * (stride * .5),
                                (float(STRIDES) - part) * stride, speed, windage);
        particle.velocity = smoke * looseness_of(decay * part / float(STRIDES));
        particle.position = clamp(particle.position + particle.velocity * stride, -6., 6.);
    }
    return particle;
}

#define SURFACES
vec3 particle_normal(Particle particle, uint index) {
    Site home = home_of(index);
    float nearness =
        FORM == SHAPE_CLOUD ? 0. : max(1. - 5. * distance(particle.position, home.position), 0.);
    return faceforward(home.normal, -shapes.light.xyz, home.normal) * nearness;
}

// The palette's colour for a particle, as bright as its own.
vec3 tinted(Particle particle, Site home, vec3 own, float decay) {
    float sweep = dot(home.place.xy * placing.to_box, vec2(.04, .12));
    float shade = mix(luminance_of(own), brightest(own), .4);
    // A picture gains contrast to show through its smoke, and a model gains light to gleam.
    shade = FORM == SHAPE_FLAT ? shade * sqrt(shade) : min(1.5 * shade, 1.);
    float pace = mix(.35 + .45 * shade + sweep, length(particle.velocity) * shapes.pace,
                     looseness_of(decay));
    return palette_colour(pace, .22 + .7 * decay, particle.position) * shade;
}

Look particle_look(Particle particle, uint index) {
    if (SKIPS && ERODES && particle.is_dark) return Look(vec3(0), 0., 1.);
    Site home = home_of(index);
    vec4 appearance = appearance_of(home, index);
    float age = age_of(index), decay = decay_of(index, home), depth = depth_of(home, index);
    float presence = min((age + 1e-6) / (.06 * shapes.dissolve + 1e-6), 1.) * (1. - decay);
    float aloft = smoothstep(.03, .3, decay);
    vec4 flying = vec4(airborne(appearance.rgb), shapes.smoke_opacity * opacity_of(home));
    if (depth > 0.) {
        float gap = distance(particle.position, home.position), end = shed_decay(index, depth);
        aloft = min(gap * 8., 1.);
        decay = min(gap * .7, 1.);
        presence = (1. - end * end) * (1. - end * end) * erosion.presence;
        flying = vec4(FORM == SHAPE_FLAT ? appearance.rgb : flying.rgb,
                      shapes.shed_opacity * home.colour.a);
    }
    appearance = mix(appearance, flying, aloft);
#ifndef RECORDS
    float tint = max(shapes.tint, takes_palette(home) ? shapes.loose_tint * aloft : 0.);
    if (TINTS)
        appearance.rgb = mix(appearance.rgb, tinted(particle, home, appearance.rgb, decay), tint);
#endif
    return Look(appearance.rgb, appearance.a * presence * shapes.fade,
                (depth > 0. ? 1. + .3 * decay : 1. - .6 * decay) *
                    mix(1., shapes.loose_size, aloft));
}
