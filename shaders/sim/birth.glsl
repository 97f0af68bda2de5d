// When and where a particle of the flow is born.
//
// The particles tile a sheet: one axis runs along the emitter, in threads, and the other through
// the moments of a life. A row of the buffer holds a short run of moments for every thread. So the
// births of a step lie in a row or two, and neighbours in the buffer are born side by side and stay
// close. Moments are evenly spaced along a thread, and each thread's lie a golden share of that
// space after its neighbour's: such a lattice covers the sheet evenly, however it is stretched.
#include "air/jet.glsl"
#include "lib/choices.h"
#include "shapes/emitter.glsl"
#include "sim/flow.h"
#include "sim/particle.glsl"

struct Row {
    uint first;
    float particles; // the last row is short of some, and thinner for it
};

uint row_length() {
    return flow.thread_count << flow.run_bits;
}

Row row_of(uint index) {
    uint length = row_length(), first = index & ~(length - 1u);
    return Row(first, float(min(length, chunk.count - first)));
}

// From 0 to 1 along the particle's row.
float place_in_row(uint index, float chance) {
    Row row = row_of(index);
    return (float(index - row.first) + chance) / row.particles;
}

// The last threads are loose instead.
bool is_dust(uint index) {
    float threads = float(flow.thread_count);
    return floor(place_in_row(index, .5) * threads) >= threads * (1. - flow.dust);
}

// When the particle is born, in ticks. With MOTES, dust gathers into a few motes that are bright
// enough to show as discs when out of focus.
uint moment_of(uint index) {
    Row row = row_of(index);
    uint run = index >> flow.run_bits & (flow.thread_count - 1u);
    float in_row = unit_of(index * flow.run_shuffle + run * flow.run_stagger);
    float moment = chunk.start + (float(row.first) + in_row * row.particles) * chunk.share;
    uint ticks = uint(int(moment * 1073741824.)) << 2;
#ifdef MOTES
    if (is_dust(index)) ticks &= flow.mote_mask;
#endif
    return ticks;
}

// Ticks since the particle's last birth.
uint age_ticks(uint index) {
    return flow.clock - moment_of(index);
}

float ticks_to_lives(uint ticks) {
    return float(ticks) / 4294967296.;
}

// Draws an even spread toward the middle of each of `locks` stretches, whose middles wander.
float gather(float along, float locks, float strength) {
    float lock = floor(along * locks), aside = fract(along * locks) - .5;
    vec3 chance = random3(uint(lock + locks));
    float kept = 1. - min(strength * (.4 + 1.2 * chance.y), 1.);
    float middle = (chance.x - .5) * .7;
    aside = middle + (aside - middle) *
                         mix(min(4. * (aside - middle) * (aside - middle), 1.) * min(kept * 3., 1.),
                             1., kept);
    return (lock + .5 + aside) / locks;
}

// Bunches the threads into locks, at three scales.
float comb(float along) {
    along = gather(along, LOCKS, flow.threads * flow.threads * 2.5);
    return gather(gather(along, 300., flow.threads * .6), 60., flow.threads * .4);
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

// Lays what was composed for 16:9 along the frame's own long side.
vec3 in_frame(vec3 point) {
    return vec3(flow.long_side * point.x + flow.short_side * point.y, point.z);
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
    if (flow.nozzle_to.w == 0.) return in_frame(writhe(0, 0., earlier) * vec3(.7, .3, .4));
    return mix(flow.nozzle_to.xyz, flow.nozzle_from.xyz,
               min(earlier / max(stepping.seconds, 1e-6), 1.));
}

// `even` is spread evenly from 0 to 1, and `along` is the same drawn into threads.
vec3 on_emitter(float even, float along, vec3 chance, float earlier) {
    float size = flow.emitter_size;
#ifdef SHAPE_EMITTER
    return emitting_site(even, chance.xy).position * size;
#endif
    vec2 circle = vec2(cos(TAU * along), sin(TAU * along));
    switch (flow.emitter) {
    case EMITTER_RING: return in_frame(vec3(circle.x, circle.y * vec2(.7, -.7))) * size;
    case EMITTER_LINE: return vec3(along * 3.2 - 1.6, 0, 0) * (flow.home.x / HOME_WIDTH * size);
    case EMITTER_SHELL: return on_sphere(even, chance.x) * .7 * size;
    case EMITTER_BALL: return in_ball(even, chance.xy) * .9 * size;
    case EMITTER_POINTER: return at_nozzle(earlier) + vec3(circle, 0) * .1 * size;
    case EMITTER_JET:
    case EMITTER_JETS: return in_jet(flow.emitter, along, chance.x, flow.threads);
    default: return in_frame(on_ribbons(along, earlier)) * size; // also until a shape has loaded
    }
}

// Whether particles are born by chance beside their threads.
bool is_cloud() {
    return flow.emitter == EMITTER_SHELL || flow.emitter == EMITTER_BALL;
}

// From 0 to 1. Threads are uneven only at the finest scale, so that all counts show one pattern.
float thread_place(float place, float threads) {
    float thread = floor(place * threads);
    float aside = .8 * (unit_of(hash(uint(thread))) - .5);
    return (thread + .5) / threads + aside / max(threads, FINEST_THREADS);
}

vec3 birthplace(uint index, float earlier) {
    vec3 chance = random3(particle_bits(index));
    float place = place_in_row(index, chance.z);
#ifdef MOTES
    uint mote = moment_of(index) + flow.seed;
#else
    uint mote = ~particle_bits(index);
#endif
    if (is_dust(index)) return (random3(mote) * 2. - 1.) * flow.home.xyz; // anywhere in view
    vec2 spreads = min(
        vec2(place, thread_place(place, float(flow.thread_count))) / (1. - flow.dust), .9999999);
    vec3 place_of_birth =
        on_emitter(spreads.x, clamp(comb(spreads.y), 0., .9999999), chance, earlier);
    // A fixed emitter stands upstream, so that a steady current carries its silk through the view.
    if (flow.emitter < EMITTER_POINTER)
        place_of_birth -= clamp(flow.current.xyz * flow.life * .55 + vec3(0, stirring.rise, 0),
                                -.75 * flow.home.xyz, .75 * flow.home.xyz);
    return place_of_birth;
}
