// What the engine hears: a song that it plays by its own clock, or signals that it is sent.
#pragma once

#include "audio/song.h"
#include "input/event.h"

// Zero is silence.
typedef struct {
    Song *song;
    double time;    // in the song, at the latest frame
    bool has_begun; // the frame that hears of a song or a seek shows that very time
    PackedSignals given;

    Signals heard;    // at the latest frame
    unsigned bars;    // that have ended
    bool has_new_bar; // at the latest frame
} Sound;

void sound_clear(Sound *sound);

// An EVENT_AUDIO. Unless it brings its song or names the present one, this waits for the analysis.
bool sound_play(Sound *sound, const Event *event, GError **error);

// `time` is the scene's clock at the end of these seconds.
void sound_advance(Sound *sound, double seconds, double time, double loop_seconds);
