// The flow's particles after a change of count, taken from the sheet that the earlier ones tile.
// It mirrors the lattice of birth.glsl, with the earlier layout.
#include "sim/earlier.glsl"

// Its `slot`-th particle in the earlier chunk, in the order of their moments.
Particle on_earlier_thread(uint thread, int slot) {
    uint bits = flow.earlier_run_bits, last = (1u << bits) - 1u;
    uint turned = thread * flow.earlier_stagger >> 1 >> 31u - bits;
    uint in_run = (uint(slot) - turned) * flow.earlier_unshuffle & last;
    return earlier_particle(((uint(slot) >> bits) * flow.earlier_threads + thread << bits) +
                            in_run);
}

// Where a thread was at `moment`, in slots from the earlier chunk's start. It has at least four.
Particle along_earlier_thread(uint thread, float moment, int slots, bool is_smooth) {
    moment -= unit_of(thread * flow.earlier_stagger << flow.earlier_run_bits);
    if (!is_smooth) return on_earlier_thread(thread, clamp(int(round(moment)), 0, slots - 1));
    // The cubic through four particles, which also serves just beyond the chunk's ends.
    int first = clamp(int(moment) - 1, 0, slots - 4);
    vec4 d = moment - float(first) - vec4(0, 1, 2, 3);
    vec4 weights = d.yxxx * d.zzyy * d.wwwz / vec4(-6, 2, -2, 6);
    Particle sum = Particle(vec3(0), vec3(0), false);
    for (int i = 0; i < 4; i++) {
        Particle one = on_earlier_thread(thread, first + i);
        sum = Particle(sum.position + one.position * weights[i],
                       sum.velocity + one.velocity * weights[i], sum.is_dark || one.is_dark);
    }
    return sum;
}

// Where on the emitter a thread begins.
float combed(float place, float threads) {
    return comb(min(thread_place(place, threads) / (1. - flow.dust), .9999999));
}

Particle particle_resample(Particle particle, uint index) {
    float moment = in_earlier_chunk(ticks_to_lives(moment_of(index)));
    if (moment < 0.) return particle;
    float threads = float(flow.earlier_threads), place = place_in_row(index, .5);
    int slots =
        int(earlier.count / flow.earlier_threads >> flow.earlier_run_bits << flow.earlier_run_bits);
    // The youngest have no earlier neighbours on both sides, and nothing has stirred them yet.
    float young = 3. * threads * earlier.share;
    bool is_new = slots < 4 || ticks_to_lives(age_ticks(index)) < young;
    is_new = is_new || is_dust(index) && flow.dust < .1; // copies of so few would show as specks
    if (is_new) return particle_start(index);

    moment /= threads;
#ifndef SHAPE_EMITTER
    float silk = ceil(threads * (1. - flow.dust));
    if (!is_dust(index) && !is_cloud() && silk >= 2.) {
        float left = clamp(floor(place * threads - .5), 0., silk - 2.);
        float from = combed((left + .5) / threads, threads),
              to = combed((left + 1.5) / threads, threads);
        float share = (combed(place, float(flow.thread_count)) - from) / max(to - from, 1e-9);
        return between(along_earlier_thread(uint(left), moment, slots, true),
                       along_earlier_thread(uint(left) + 1u, moment, slots, true),
                       clamp(share, 0., 1.));
    }
#endif
    return along_earlier_thread(uint(min(place * threads, threads - 1.)), moment, slots, false);
}
