#include "audio/ear.h"

#include <glib.h>

Ear *ear_create(void) {
    Ear *ear = g_new0(Ear, 1);
    spectrum_meter_init(&ear->spectrum_meter);
    return ear;
}

void ear_destroy(Ear *ear) {
    spectrum_meter_clear(&ear->spectrum_meter);
    g_free(ear);
}

void ear_hear(Ear *ear, const float samples[HOP]) {
    Spectrum spectrum;
    spectrum_measure(&ear->spectrum_meter, samples, &spectrum);
    ear->present = presence_update(&ear->presence, &spectrum);
    levels_update(&ear->levels, &spectrum, ear->present, &ear->signals);
    Onsets onsets = onsets_measure(&ear->onset_meter, &spectrum, ear->levels.loudest);
    hits_update(&ear->hits, &onsets, ear->present, &ear->signals);
    ear->accent = accent_measure(&ear->accent_meter, &onsets);
    tempo_update(&ear->tempo, &ear->accent);
}
