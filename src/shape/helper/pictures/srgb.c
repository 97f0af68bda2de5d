#include "shape/helper/pictures/srgb.h"

#include "base/colour.h"

#include <glib.h>

static void *fill(void *data) {
    SrgbCurve *curve = data;
    for (int code = 0; code < 256; code++) {
        float linear[3];
        colour_to_linear((Colour){.red = (uint8_t)code}, linear);
        curve->light_of[code] = linear[0];
    }
    for (int level = 0, code = 0; level <= SRGB_LIGHT_LEVELS; level++) {
        while (code < 255 &&
               (curve->light_of[code] + curve->light_of[code + 1]) / 2 * SRGB_LIGHT_LEVELS <
                   (float)level)
            code++;
        curve->code_of[level] = (uint8_t)code;
    }
    return curve;
}

const SrgbCurve *srgb_curve(void) {
    static SrgbCurve curve;
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, fill, &curve);
}
