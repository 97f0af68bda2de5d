// A particle as a mark on the film. Sprites and splats both draw exactly this.
#include "lib/camera.glsl"
#include "lib/sine.glsl"
#include "render/params.h"
#include "render/shadow.glsl"
#include MODEL

struct Mark {
    vec2 centre;    // pixels
    vec2 streak;    // pixels travelled while the shutter is open, and along a line
    float diameter; // pixels
    vec4 light;     // colour times coverage, and coverage, 0 to 1; zero if it is not seen
    uint bits;      // random, and the same in every frame, so nothing flickers
};

// Times the usual size; 1 on average.
float size_by_chance(uint bits) {
    float chance = unit_of(bits * GOLDEN);
    return mix(1., 3. * chance * chance, marks.variation);
}

#if defined(STROKES) || defined(SURVEYS)
// That share of the particle's thread, in pixels.
vec2 thread_seen(Particle particle, uint index, float share) {
    vec3 end = particle.position + particle_thread(particle, index) * share;
    return (project(end).xy - project(particle.position).xy) * marks.pixels;
}
#endif

// `centre` is where the middle of the screen lies on the film.
Mark mark_of(Particle particle, uint index, vec2 centre) {
    Look look = particle_look(particle, index);
    vec3 seen = project(particle.position);
    float nearness = camera.distance / max(seen.z, NEAREST_DEPTH);
    Mark mark = Mark(seen.xy * marks.pixels + centre, vec2(0),
                     marks.diameter * look.size * nearness, vec4(0), particle_bits(index));

    // Light grows with the mark's area, then fades out before the mark can reach the camera.
    float coverage = min(nearness * nearness, NEAREST_GAIN) * clamp(2. - nearness * .25, 0., 1.);
    coverage *= look.opacity * marks.gain;
    if (particle.is_dark) coverage = 0.;
#ifdef VARIES
    mark.diameter *= size_by_chance(mark.bits);
    coverage *= size_by_chance(mark.bits);
#endif
#ifdef DEFOCUSES
    mark.diameter = length(
        vec2(mark.diameter, marks.aperture * (marks.focus / max(seen.z, NEAREST_DEPTH) - 1.)));
#endif
#ifdef STREAKS
    mark.streak = (seen.xy - project(particle.position - particle.velocity * marks.shutter).xy) *
                  marks.pixels;
    mark.streak = clamp(mark.streak, -marks.pixels, marks.pixels);
#endif
#ifdef STROKES
    vec2 stroke = thread_seen(particle, index, marks.stroke);
    stroke *= min(LONGEST_STROKE * inversesqrt(dot(stroke, stroke) + 1e-9), 1.);
    if (dot(stroke, mark.streak) < 0.) stroke = -stroke;
    mark.streak += stroke;
    mark.centre += stroke * .5;
#endif
    vec3 lit_place = particle.position;
#if defined(SHADOWS) && defined(SURFACES) // clear of its own cells, which would shade it in stripes
    lit_place += particle_normal(particle, index) *
                 (3. * LIGHT_REACH / float(textureSize(light_volume, 0).z));
#endif
    vec3 colour = look.colour * daylight(lit_place);
#ifdef AVERAGES
    colour = sqrt(colour); // spends the film's levels evenly to the eye
#endif
    mark.light = vec4(colour, 1) * (coverage * openness(seen));
    return mark;
}

// Where one sample of a mark falls, when the sample itself is `width` across and `share` of the
// streak long. Together, samples spread as far as the whole mark does.
vec2 scatter(Mark mark, float width, float share, vec3 chance) {
    vec2 at = mark.centre - mark.streak * (share * .5 + (1. - share) * chance.z);
    float spread = mark.diameter * mark.diameter - width * width;
    if (spread > 0.)
        at +=
            vec2(sine(TAU * (chance.x + .25)), sine(TAU * chance.x)) * sqrt(spread * chance.y / 6.);
    return at;
}

// Three numbers for the n-th of `count` samples. They lie on a sunflower's spiral, evenly spread.
vec3 sample_chance(Mark mark, uint n, uint count) {
    uvec3 bits = (uvec3(mark.bits) << uvec3(0, 11, 22)) + n * uvec3(GOLDEN, 0, 0xc13fa9a9u);
#if defined(STROKES) && !defined(STREAKS) // they abut, and would show any unevenness
    float along = (float(n) + .5) / float(count);
#elif defined(STROKES)
    float along = (float(n) + unit_of(mark.bits << 22)) / float(count);
#else
    float along = unit_of(bits.z);
#endif
    return vec3(unit_of(bits.x), (float(n) + unit_of(bits.y)) / float(count), along);
}
