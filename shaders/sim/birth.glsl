// When and where a particle of the flow is born.
//
// The particles tile a sheet: one axis runs along the emitter, the other through the moments of a
// life. They lie in rows along it, so neighbours in the buffer are born side by side and stay
// close, and within a row on a golden-ratio lattice, which is far less grainy than chance.
#include "sim/flow.h"
#include "sim/particle.glsl"

struct Row {
    uint first;
    float particles; // the last row is short of some, and thinner for it
};

Row row_of(uint index) {
    uint first = index & ~(flow.row_length - 1u);
    return Row(first, float(min(flow.row_length, chunk.count - first)));
}

// Ticks since the particle's last birth.
uint age_ticks(uint index) {
    Row row = row_of(index);
    float moment =
        chunk.start + (float(row.first) + unit_of(index * GOLDEN) * row.particles) * chunk.share;
    return flow.clock - (uint(moment * 1073741824.) << 2);
}

float ticks_to_lives(uint ticks) {
    return float(ticks) / 4294967296.;
}

// Moves `along` so that an even spread bunches into threads, at several scales.
float comb(float along) {
    for (float turns = 1531.; turns > 20.; turns = floor(turns * .37))
        along +=
            flow.threads * .62 *
            sin(TAU * fract(along * turns) + 4. * sin(TAU * fract(along * floor(turns * .13)))) /
            (TAU * turns);
    return fract(along);
}

// A point of a slowly writhing curve, within about 1 of the origin.
vec3 writhe(int ribbon, float along, float earlier) {
    vec3 point = vec3(0);
    for (int i = 0; i < BENDS_A_RIBBON; i++) {
        int bend = ribbon * BENDS_A_RIBBON + i;
        vec3 phase = flow.bend_phase[bend].xyz - flow.bend_rate[bend].xyz * earlier;
        point += sin(phase + along * float(i + 1) * 3.) * (.6 / float(i + 1));
    }
    return point;
}

// Long curves from side to side, stacked so that they fill the frame.
vec3 on_ribbons(float along, float earlier) {
    int ribbon = int(along * RIBBONS);
    float across = fract(along * RIBBONS) * 2. - 1.;
    float height = (float(ribbon) + .5) / RIBBONS * 2. - 1.;
    return vec3(across * 1.7, height * .6, 0) +
           writhe(ribbon, across * .6, earlier) * vec3(.2, .4, .7);
}

// A spiral from pole to pole, as wide as its turns are apart.
vec3 on_sphere(float along, float chance) {
    const float turns = 24.;
    float height = 1. - 2. * (floor(along * turns) + chance) / turns;
    float angle = TAU * fract(along * turns);
    return vec3(cos(angle), 0, sin(angle)) * sqrt(max(1. - height * height, 0.)) +
           vec3(0, height, 0);
}

vec3 in_ball(float along, vec2 chance) {
    const float shells = 8.;
    return on_sphere(fract(along * shells), chance.x) *
           pow((floor(along * shells) + chance.y) / shells + 1e-9, 1. / 3.);
}

// The pointer's trail or, while there is no pointer, that of a wandering point.
vec3 at_nozzle(float earlier) {
    if (flow.nozzle_to.w == 0.) return writhe(0, 0., earlier) * vec3(1.2, .6, .5);
    return mix(flow.nozzle_to.xyz, flow.nozzle_from.xyz,
               min(earlier / max(stepping.seconds, 1e-6), 1.));
}

// Rows of points in xyz, near ones near each other.
uniform sampler2D emitter_points;

vec3 on_shape(float along, vec3 chance) {
    ivec2 size = textureSize(emitter_points, 0);
    int point = int(along * float(size.x * size.y));
    vec4 found = texelFetch(emitter_points, ivec2(point % size.x, point / size.x), 0);
    return found.xyz + (chance - .5) * .004;
}

vec3 birthplace(uint index, float earlier) {
    Row row = row_of(index);
    vec3 chance = random3(particle_bits(index));
    float even = min((float(index - row.first) + chance.z) / row.particles, .9999999);
    float along = min(comb(even), .9999999), size = flow.emitter_size;
    vec2 circle = vec2(cos(TAU * along), sin(TAU * along));
    switch (flow.emitter) {
    case 0: return on_ribbons(along, earlier) * size;
    case 1: return vec3(circle.x, circle.y * vec2(.7, -.7)) * size;
    case 2: return vec3(along * 3.2 - 1.6, 0, 0) * size;
    case 3: return on_sphere(even, chance.x) * .7 * size;
    case 4: return in_ball(even, chance.xy) * .9 * size;
    case 5: return at_nozzle(earlier) + vec3(circle, 0) * .1 * size;
    default: return on_shape(even, chance) * size;
    }
}
