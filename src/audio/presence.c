#include "audio/presence.h"

#include <glib.h>
#include <math.h>

static const float QUIETEST = 1e-8F; // -80 dB
static const float QUIETEST_TONE = 1e-7F;
// How much the spectrum changes: at one hop, and on average. Hiss gives about 2.
static const float CHANGE = 9;
static const float RESTLESS = 2.35F;

enum {
    HOLD = 120,     // spans the gaps of a slow beat, and ends before the gain has risen on hiss
    RISE_HOLD = 20, // a rise alone may be hiss that was switched on
    RESTLESS_HOLD = 70,
    TONE_HOPS = 12,
    FILLING = WINDOW / HOP + 1 + PRESENCE_HISTORY, // until which the start itself looks like a rise
};

static float mean_of_four(const float *values) {
    return (values[0] + values[1] + values[2] + values[3]) / 4;
}

static bool has_tone(const float now[BINS], const float average[BINS]) {
    for (int i = 2; i < spectrum_bin_at(8000); i++) {
        if (average[i] < QUIETEST_TONE || now[i] < .3F * average[i]) continue;
        float above = mean_of_four(&average[i + 3]);
        // The lowest bins have nothing below them, and rumble slopes steeply there.
        float around = i < 8 ? 12 * above : MAX(above, mean_of_four(&average[i - 6]));
        if (average[i] > 8 * around) return true;
    }
    return false;
}

bool presence_update(Presence *presence, const Spectrum *spectrum) {
    float *earlier = presence->earlier[presence->hops++ % PRESENCE_HISTORY];
    float total = 0, rise = 0, fall = 0;
    for (int band = 0; band < BANDS; band++) {
        // The noise of a band's logarithm shrinks with its width.
        float width = (float)(spectrum_band_start(band + 1) - spectrum_band_start(band));
        float change = logf((spectrum->bands[band] + 1e-13F) / (earlier[band] + 1e-13F));
        *(change > 0 ? &rise : &fall) += width * change * change / BANDS;
        total += earlier[band] = spectrum->bands[band];
    }
    for (int i = 0; i < BINS; i++)
        presence->average[i] += .1F * (spectrum->bins[i] - presence->average[i]);
    presence->tone_hops =
        has_tone(spectrum->bins, presence->average) ? MIN(presence->tone_hops + 1, TONE_HOPS) : 0;

    presence->rising += .03F * (MIN(rise, CHANGE) + 1e-9F - presence->rising);
    presence->falling += .03F * (MIN(fall, CHANGE) + 1e-9F - presence->falling);

    int hold = 0;
    if (rise > CHANGE) hold = RISE_HOLD;
    if (MIN(presence->rising, presence->falling) > RESTLESS) hold = RESTLESS_HOLD;
    if (presence->tone_hops == TONE_HOPS || (fall > CHANGE && presence->hops_left)) hold = HOLD;
    if (total < QUIETEST || presence->hops < FILLING) hold = 0;
    presence->hops_left = MAX(presence->hops_left - 1, hold);
    return presence->hops_left > 0;
}
