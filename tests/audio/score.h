// Scores the signals of a song against labelled times, as the field does.
#pragma once

#include "audio/song.h"

typedef struct {
    double beats, bars, hits; // F-measures; NAN where the clip has no such labels
} Scores;

// The times, as doubles, at which `beat` or `bar` falls, or any other signal jumps.
GArray *score_moments(const Song *song, Signal signal);

// Of found times against true ones, which pair up within `tolerance`, from `start` seconds on.
double score_f_measure(const GArray *found, const GArray *truth, double tolerance, double start);

// The mean over the folder's NAME.flac, against NAME.beats (seconds and place in the bar, within
// 70 ms, without the first 5 s) and NAME.drums (seconds, within 50 ms). Prints each clip's.
Scores score_folder(const char *folder, bool as_live);
