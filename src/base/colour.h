// Colours as people write them, and their linear light.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// 8-bit sRGB.
typedef struct {
    uint8_t red, green, blue;
} Colour;

void colour_to_linear(Colour colour, float linear[3]);

// Roughly as the eye sees it, from 0 to 2550.
static inline int colour_brightness(Colour colour) {
    return 2 * colour.red + 7 * colour.green + colour.blue;
}

// Whether ink shows on it better than light.
static inline bool colour_is_pale(Colour colour) {
    return colour_brightness(colour) > 1500;
}
