// Colours as people write them, and their linear light.
#pragma once

#include <stdint.h>

// 8-bit sRGB.
typedef struct {
    uint8_t red, green, blue;
} Colour;

void colour_to_linear(Colour colour, float linear[3]);
