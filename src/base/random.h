// Seeded random numbers that are the same on every machine.
#pragma once

#include <stdint.h>

// Any value is a good seed: `Random random = {seed};`
typedef struct {
    uint64_t state;
} Random;

uint32_t random_bits(Random *random);

// Uniform in [low, high).
double random_between(Random *random, double low, double high);
