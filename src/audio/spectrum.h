// The first stage of listening: each hop of samples gives the spectrum of the last 43 ms.
#pragma once

#include <kiss_fftr.h>

enum {
    HEARING_RATE = 24000, // of the mono samples that are analysed
    HOP = 240,            // samples from one spectrum to the next
    HOPS_PER_SECOND = HEARING_RATE / HOP,
    WINDOW = 1024,
    BINS = WINDOW / 2,
    BANDS = 56,
};

// Powers are mean squares, so a full-scale sine sums to 0.5.
typedef struct {
    float bins[BINS];
    float bands[BANDS]; // sums of bins: one at the low end, then about six bands to an octave
} Spectrum;

typedef struct {
    kiss_fftr_cfg fft;
    float taper[WINDOW], samples[WINDOW];
} SpectrumMeter;

void spectrum_meter_init(SpectrumMeter *meter);
void spectrum_meter_clear(SpectrumMeter *meter);

// Samples that are not finite count as silence.
void spectrum_measure(SpectrumMeter *meter, const float samples[HOP], Spectrum *spectrum);

// The first bin of a band. Band BANDS is the end of the last.
int spectrum_band_start(int band);

static inline int spectrum_bin_at(int hertz) {
    return (hertz * WINDOW + HEARING_RATE / 2) / HEARING_RATE;
}
