// Random numbers without state.

#define TAU 6.2831853

// 2^32 over the golden ratio: its multiples spread evenly, however many are taken.
#define GOLDEN 0x9e3779b9u

// Chris Wellons's lowbias32 multipliers.
uint hash(uint x) {
    x = (x ^ x >> 16) * 0x7feb352du;
    x = (x ^ x >> 15) * 0x846ca68bu;
    return x ^ x >> 16;
}

// The top 23 bits as a number in [0, 1).
float unit_of(uint bits) {
    return uintBitsToFloat(0x3f800000u | bits >> 9) - 1.;
}

// Three numbers in [0, 1).
vec3 random3(uint seed) {
    uint a = hash(seed), b = hash(a + 1u);
    return vec3(unit_of(a), unit_of(b), unit_of(hash(b + 1u)));
}
