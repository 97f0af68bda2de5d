// What is heard at one moment, as numbers from 0 to 1. All are 0 in silence.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// X(enum name, user's name, meaning)
#define SIGNAL_TABLE(X)                                                                            \
    X(SIGNAL_LEVEL, "level", "Loudness, against the last two seconds")                             \
    X(SIGNAL_BASS, "bass", "Low notes and the kick drum")                                          \
    X(SIGNAL_MID, "mid", "Voices and most instruments")                                            \
    X(SIGNAL_TREBLE, "treble", "Cymbals and other bright sounds")                                  \
    X(SIGNAL_HIT, "hit", "Jumps at every drum stroke or sharp note, and dies away")                \
    X(SIGNAL_KICK, "kick", "Jumps at a low stroke, and dies away")                                 \
    X(SIGNAL_DROP, "drop", "Jumps when the bass returns after a break, and dies away slowly")      \
    X(SIGNAL_BEAT, "beat", "Rises evenly, and falls to 0 on each beat")                            \
    X(SIGNAL_BAR, "bar", "Rises evenly, and falls to 0 on each bar")                               \
    X(SIGNAL_PULSE, "pulse", "Is 1 on each beat, and dies away")                                   \
    X(SIGNAL_WAVE, "wave", "A slow swell that needs no sound")

#define SIGNAL_ENUM(id, name, meaning) id,
typedef enum { SIGNAL_TABLE(SIGNAL_ENUM) SIGNAL_COUNT } Signal;
#undef SIGNAL_ENUM

typedef struct {
    float value[SIGNAL_COUNT];
} Signals;

const char *signal_name(Signal signal);
const char *signal_meaning(Signal signal);

// In any letter case.
bool signal_find(const char *name, Signal *signal);

// The signal `wave` at a time on the scene's clock. A loop holds a whole number of its swells.
float signal_wave(double time, double loop_seconds);

// Where the music is in its bar.
typedef struct {
    float phase;   // of the beat, in [0, 1)
    float seconds; // that the beat lasts
    int place;     // of the beat in its bar, from 0
    int metre;     // beats in a bar
} BarPosition;

// Sets `beat`, `bar` and `pulse`.
void signals_set_position(Signals *signals, BarPosition position);

// Signals as songs and takes keep them, in thousandths. `wave` is not among them.
enum { HEARD_SIGNALS = SIGNAL_WAVE, PACKED_ONE = 1000 };

typedef struct {
    uint16_t value[HEARD_SIGNALS];
} PackedSignals;

PackedSignals signals_pack(Signals signals);
Signals signals_unpack(PackedSignals packed);
