// What files and live sound share: everything up to the evidence for beats, one hop at a time.
//
//   samples -> spectrum -> presence, levels -> onsets -> hits
//                                                     -> accents -> tempo
#pragma once

#include "audio/hits.h"
#include "audio/levels.h"
#include "audio/presence.h"
#include "audio/tempo.h"

typedef struct {
    Signals signals; // without `beat`, `bar`, `pulse` and `wave`
    bool present;    // not hiss or silence
    Accent accent;
    Tempo tempo;

    SpectrumMeter spectrum_meter;
    Presence presence;
    Levels levels;
    OnsetMeter onset_meter;
    Hits hits;
    AccentMeter accent_meter;
} Ear;

Ear *ear_create(void);
void ear_destroy(Ear *ear);
void ear_hear(Ear *ear, const float samples[HOP]);
