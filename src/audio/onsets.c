#include "audio/onsets.h"

#include <glib.h>
#include <math.h>

// Powers this far under the loudest count for little.
static const float FLUX_FLOOR = 3e-4F;
static const float SHARP_FLOOR = 6e-7F;
// Strokes stand out best in the highs, above the notes.
enum { SHARP_FROM = 46 };
static const float SHARP_LOW_WEIGHT = .15F;

// The first band of each group: from 23, 140, 400, 1500 and 5000 Hz.
static const int GROUP_STARTS[ONSET_GROUPS + 1] = {0, 5, 16, 32, 47, BANDS};

static void measure_flux(OnsetMeter *meter, const Spectrum *spectrum, float loudest, Onsets *out) {
    const float *now = spectrum->bands, *lagged = meter->bands[(meter->hops + 1) % (FLUX_LAG + 1)];
    const float *oldest = meter->bands[meter->hops % (FLUX_LAG + 1)];
    for (int group = 0; group < ONSET_GROUPS; group++) {
        int first = GROUP_STARTS[group], end = GROUP_STARTS[group + 1];
        for (int band = first; band < end; band++) {
            // A band must outdo its recent past, so that beating partials are no onsets.
            float before = MAX(lagged[band], oldest[band]);
            if (now[band] <= before) continue;
            float floor = FLUX_FLOOR * loudest, faint = SHARP_FLOOR * loudest;
            out->flux[group] += logf((now[band] + floor) / (before + floor)) / (float)(end - first);
            out->sharp += logf((now[band] + faint) / (before + faint)) / BANDS *
                          (band < SHARP_FROM ? SHARP_LOW_WEIGHT : 1);
            float rise = sqrtf(now[band] / loudest) - sqrtf(before / loudest);
            out->loud += rise;
            if (group == 0) out->low += rise;
        }
    }
    memcpy(meter->bands[meter->hops % (FLUX_LAG + 1)], now, sizeof spectrum->bands);
}

static void measure_harmony(OnsetMeter *meter, const Spectrum *spectrum, Onsets *out) {
    float *oldest = meter->partials[meter->hops % (2 * HARMONY_SPAN)];
    const float *middle = meter->partials[(meter->hops + HARMONY_SPAN) % (2 * HARMONY_SPAN)];
    double risen = 0, total = 1e-9, before[12] = {0}, after[12] = {0};
    for (int i = 2; i < HARMONY_BINS; i++) {
        float amplitude = sqrtf(spectrum->bins[i]);
        meter->before[i] += (double)middle[i] - oldest[i];
        meter->after[i] += (double)amplitude - middle[i];
        oldest[i] = amplitude;
        risen += MAX(meter->after[i] - meter->before[i], 0);
        total += meter->after[i] + meter->before[i];
        if (i < 8) continue; // too coarse to tell a pitch
        before[meter->pitch_class[i]] += meter->before[i] * meter->before[i];
        after[meter->pitch_class[i]] += meter->after[i] * meter->after[i];
    }
    double common = 0, sum_before = 1e-18, sum_after = 1e-18;
    for (int i = 0; i < 12; i++) {
        common += sqrt(before[i] * after[i]);
        sum_before += before[i];
        sum_after += after[i];
    }
    out->new_notes = (float)(risen / total);
    out->new_chord = (float)sqrt(MAX(1 - common / sqrt(sum_before * sum_after), 0));
}

Onsets onsets_measure(OnsetMeter *meter, const Spectrum *spectrum, float loudest) {
    if (!meter->hops)
        for (int i = 1; i < HARMONY_BINS; i++)
            meter->pitch_class[i] = (int)lround(12 * log2(i)) % 12;
    Onsets onsets = {0};
    measure_flux(meter, spectrum, loudest, &onsets);
    measure_harmony(meter, spectrum, &onsets);
    meter->hops++;
    return onsets;
}
