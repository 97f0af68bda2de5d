#include "base/random.h"

// SplitMix64.
uint32_t random_bits(Random *random) {
    uint64_t x = random->state += 0x9e3779b97f4a7c15U;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9U;
    x = (x ^ x >> 27) * 0x94d049bb133111ebU;
    return (uint32_t)((x ^ x >> 31) >> 32);
}

double random_between(Random *random, double low, double high) {
    return low + (high - low) * random_bits(random) * 0x1p-32;
}
