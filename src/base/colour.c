#include "base/colour.h"

#include <math.h>

static float channel_to_linear(uint8_t channel) {
    float encoded = (float)channel / 255;
    return encoded <= 0.04045f ? encoded / 12.92f : powf((encoded + 0.055f) / 1.055f, 2.4f);
}

void colour_to_linear(Colour colour, float linear[3]) {
    linear[0] = channel_to_linear(colour.red);
    linear[1] = channel_to_linear(colour.green);
    linear[2] = channel_to_linear(colour.blue);
}
