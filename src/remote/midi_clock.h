// The beat of a MIDI clock, which ticks 24 times in each.
#pragma once

#include "audio/tap.h"
#include "remote/midi_ports.h"

enum { TICKS_A_BEAT = 24, TICKS_KEPT = 2 * TICKS_A_BEAT };

// Zero is the initial state.
typedef struct {
    double times[TICKS_KEPT]; // of the latest ticks, round and round
    int64_t ticks;            // since the clock last fell silent
    int64_t position;         // of the next tick in the song
} MidiClock;

// Ignores all but the clock's messages.
void midi_clock_hear(MidiClock *clock, const MidiMessage *message);

// Sets `tempo`, if the clock is running at `now`.
bool midi_clock_tempo(const MidiClock *clock, double now, TapTempo *tempo);
