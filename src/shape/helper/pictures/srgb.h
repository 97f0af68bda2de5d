// Between the bytes of sRGB and linear light, by table.
#pragma once

#include <stdint.h>

enum { SRGB_LIGHT_LEVELS = 1 << 15 };

typedef struct {
    float light_of[256];
    uint8_t code_of[SRGB_LIGHT_LEVELS + 1];
} SrgbCurve;

const SrgbCurve *srgb_curve(void);

// Light outside 0 to 1 is clipped, and NaN is 0.
static inline uint8_t srgb_code(const SrgbCurve *curve, float light) {
    return light >= 1 ? 255 : light > 0 ? curve->code_of[(int)(light * SRGB_LIGHT_LEVELS)] : 0;
}
