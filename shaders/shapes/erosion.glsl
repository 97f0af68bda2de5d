// A ragged front crosses the shape. What it passes flies off, fades and stays dark; only a band
// just behind it is born again and again, so a front that stands still keeps shedding. While the
// front runs backwards, each particle is as far up its stream as the front is from reaching it.
#include "lib/sine.glsl"
#include "shapes/current.glsl"
#include "shapes/erosion.h"
#include "shapes/sites.glsl"
#include "shapes/veins.glsl"
#include "sim/motion.glsl"

// In thresholds: the band that keeps shedding, and the part of the stream that shows as it arrives.
const float SHEDDING_BAND = .13, ARRIVING_BAND = .5;

// A shed particle takes up the current at this rate, and feels its eddies this much more than
// smoke.
const float SHED_GRIP = 3.5, SHED_SWIRL = 1.35;

// Two numbers from -1 to 1 that vary over about a radian of `p`.
vec2 ripples(vec3 p) {
    vec2 bend = vec2(sine(dot(p, vec3(.31, .83, .4)) + 1.), sine(dot(p, vec3(.71, -.43, .5))));
    return vec2(sine(p.x + .3 * p.z + 1.7 * bend.x), sine(p.y - .4 * p.z + 1.7 * bend.y));
}

float threshold_of(Site site, uint index) {
    vec2 boxed = site.place.xy * placing.to_box;
    float order = dot(site.place.xy, erosion.way) + .5;
    if (erosion.order >= ERODE_OUTWARD) order = length(boxed) * .7071;
    if (erosion.order >= ERODE_DARK)
        order = takes_palette(site) ? vein_at(site.place * .4)
                                    : sqrt(dot(site.colour.rgb, vec3(.21, .72, .07)));
    if (erosion.order == ERODE_INWARD || erosion.order == ERODE_BRIGHT) order = 1. - order;
    vec2 bays = ripples(site.place * vec3(4, 7, 5)),
         tongues = ripples(site.place * vec3(13, 41, 23));
    float ragged = .022 * (bays.x + bays.y) + .009 * tongues.x + .015 * tongues.y;
    float chance = unit_of(particle_bits(index) << 9) - .5;
    return clamp(.5 + (order - .5) * .86 + ragged + .09 * chance, 1e-3, 1.);
}

// How far the front is past the particle. Above 0, it has left.
float depth_of(Site site, uint index) {
    return ERODES ? erosion.front - threshold_of(site, index) : -1.;
}

uint shed_ticks(uint index) {
    return erosion.clock + (chunk.seed + index) * 0x6a09e667u;
}

// Each particle flies at its own share of the current's speed, which draws clumps out into wisps.
float haste_of(uint index) {
    float chance = unit_of(particle_bits(index) << 18);
    return .55 + 1.25 * chance * chance;
}

// From a home to the nearest knot of a fine net. Particles that leave by way of it form threads.
vec3 to_knot(Site site) {
    const float FINENESS = 70.;
    return vec3(ripples(site.place * FINENESS) * (1.2 / FINENESS) +
                    ripples(site.place * (FINENESS * .27)) * (3.8 / FINENESS),
                0);
}

vec3 draught_at(Site site) {
    vec3 outward = site.position - vec3(placing.pose.zw, 0);
    return vec3(erosion.draught.xy, 0) +
           outward * (erosion.draught.z * inversesqrt(dot(outward, outward) + .01));
}

// Where a flight of `seconds` from home ends, in a few long strides. With a `way` of -1 it goes up
// the current as that is now, and with 1 down it as it has been.
Particle flown(Site site, uint index, float seconds, float way) {
    const int STRIDES = 8;
    float slack = 1. - exp(-SHED_GRIP * seconds);
    float stride = (seconds - slack / SHED_GRIP) / float(STRIDES);
    Particle particle = Particle(site.position + to_knot(site) * slack, vec3(0), false);
    vec3 draught = draught_at(site);
    for (int i = 0; i < STRIDES && seconds > 0.; i++) {
        float earlier = max(way, 0.) * (float(STRIDES - i) - .5) * stride;
        vec3 midway = particle.position + particle.velocity * (stride * .5);
        particle.velocity =
            haste_of(index) *
            (draught + way * current_at(midway, earlier, SHED_SWIRL * shapes.smoke_speed, 1.));
        particle.position += particle.velocity * stride;
    }
    particle.velocity *= way * slack;
    return particle;
}

Particle arriving(Site site, uint index, float depth) {
    Particle particle = flown(site, index, depth < ARRIVING_BAND ? depth * 6. : 0., -1.);
    particle.is_dark = depth >= ARRIVING_BAND;
    return particle;
}

// As if the front had always stood here.
Particle shed_start(Site site, uint index, float depth) {
    bool sheds = depth < SHEDDING_BAND;
    Particle particle =
        flown(site, index, sheds ? unit_of(shed_ticks(index)) * erosion.life : 0., 1.);
    particle.is_dark = !sheds;
    return particle;
}

// Readies a particle for a step behind the front, and gives the seconds of it that it flies.
float shed_release(inout Particle particle, Site site, uint index, float depth) {
    float advance = erosion.front - erosion.front_before, seconds = stepping.seconds;
    bool is_passed = depth <= advance, is_due = shed_ticks(index) < erosion.ticks;
    if (is_passed) {
        seconds *= depth / advance;
    } else if (is_due && erosion.gathering < 1.) {
        particle = Particle(site.position, vec3(0), depth >= SHEDDING_BAND);
        seconds = unit_of(shed_ticks(index)) * erosion.life;
    }
    if (is_passed || is_due) particle.velocity += to_knot(site) * SHED_GRIP;
    return seconds;
}

// When the front turns back, those in flight swing round into the stream that arrives.
Particle shed_gather(Particle particle, Site site, uint index, float depth) {
    if (erosion.gathering <= 0.) return particle;
    Particle goal = arriving(site, index, depth);
    float share = particle.is_dark ? 1. : 1. - pow(1. - erosion.gathering, 20. * stepping.seconds);
    bool waits = particle.is_dark && erosion.gathering <= unit_of(particle_bits(index));
    if (goal.is_dark)
        return Particle(particle.position, particle.velocity,
                        particle.is_dark || erosion.gathering >= 1.);
    return Particle(mix(particle.position, goal.position, share),
                    mix(particle.velocity, goal.velocity, share), waits);
}

// From 0 as it leaves to 1 as it vanishes.
float shed_decay(uint index, float depth) {
    return mix(unit_of(shed_ticks(index)), min(depth / ARRIVING_BAND, 1.), erosion.gathering);
}
