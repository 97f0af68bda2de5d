// One chunk of the particles that were there before a change of count.
#include "sim/particle.glsl"

uniform usamplerBuffer earlier_words;

Particle earlier_particle(uint index) {
    return particle_unpack(texelFetch(earlier_words, int(min(index, earlier.count - 1u))));
}

// The index, with its fraction, at a share of the way through all the earlier particles. Negative
// if that lies in another chunk.
float in_earlier_chunk(float share) {
    return share >= earlier.start && share < earlier.end ? (share - earlier.start) / earlier.share
                                                         : -1.;
}

// Part of the way from one neighbour to the next, or the nearer where they have been torn apart.
Particle between(Particle from, Particle to, float share) {
    if (from.is_dark || to.is_dark || distance(from.position, to.position) > .1)
        return share < .5 ? from : to;
    return Particle(mix(from.position, to.position, share), mix(from.velocity, to.velocity, share),
                    false);
}
