// Makes sound whose beats are known exactly: mono floats at HEARING_RATE, in a GArray.
#pragma once

#include "audio/song.h"
#include "audio/spectrum.h"

GArray *synth_silence(double seconds);

// Adds, between two times: hiss, whose highs `darkness` (0 to 1) takes away; a sine; a band that
// plays kick and snare on alternate beats, hi-hats on half beats, and a new chord in every bar.
void synth_hiss(GArray *sound, double start, double end, float amplitude, float darkness);
void synth_tone(GArray *sound, double start, double end, float amplitude, double hertz);
void synth_band(GArray *sound, double start, double end, double bpm, bool has_bass);

void synth_scale(GArray *sound, double start, float factor);

// As a WAV file.
void synth_write(const GArray *sound, const char *path);

// Through a temporary file.
Song *synth_analyse(const GArray *sound, bool as_live);
