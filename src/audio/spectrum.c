#include "audio/spectrum.h"

#include <glib.h>
#include <math.h>

static const short BAND_STARTS[BANDS + 1] = {
    1,   2,   3,   4,   5,   6,   7,   8,   9,   10,  11,  12,  13,  14,  15,  17,  18,  20,  21,
    23,  25,  27,  29,  32,  35,  38,  41,  44,  48,  52,  56,  61,  66,  72,  78,  85,  92,  100,
    108, 118, 127, 138, 150, 163, 177, 192, 208, 226, 245, 265, 288, 312, 339, 368, 399, 433, 470};

int spectrum_band_start(int band) {
    return BAND_STARTS[band];
}

void spectrum_meter_init(SpectrumMeter *meter) {
    *meter = (SpectrumMeter){.fft = kiss_fftr_alloc(WINDOW, 0, NULL, NULL)};
    double scale = sqrt(16. / 3) / WINDOW; // undoes the loss of Hann's taper and of the FFT's half
    for (int i = 0; i < WINDOW; i++)
        meter->taper[i] = (float)(scale * pow(sin(G_PI * (i + .5) / WINDOW), 2));
}

void spectrum_meter_clear(SpectrumMeter *meter) {
    kiss_fftr_free(meter->fft);
}

void spectrum_measure(SpectrumMeter *meter, const float samples[HOP], Spectrum *spectrum) {
    memmove(meter->samples, meter->samples + HOP, (WINDOW - HOP) * sizeof(float));
    for (int i = 0; i < HOP; i++)
        meter->samples[WINDOW - HOP + i] = fabsf(samples[i]) < 1e6F ? samples[i] : 0;

    float tapered[WINDOW];
    kiss_fft_cpx waves[BINS + 1];
    for (int i = 0; i < WINDOW; i++) tapered[i] = meter->samples[i] * meter->taper[i];
    kiss_fftr(meter->fft, tapered, waves);
    // The faint floor keeps ratios finite, and running means out of the slow denormal range.
    for (int i = 0; i < BINS; i++)
        spectrum->bins[i] = waves[i].r * waves[i].r + waves[i].i * waves[i].i + 1e-16F;
    spectrum->bins[0] = spectrum->bins[1] =
        spectrum->bins[2] / 4; // a microphone's offset is no bass

    for (int band = 0; band < BANDS; band++) {
        float sum = 0;
        for (int i = BAND_STARTS[band]; i < BAND_STARTS[band + 1]; i++) sum += spectrum->bins[i];
        spectrum->bands[band] = sum;
    }
}
