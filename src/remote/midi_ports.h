// MIDI inputs, opened as they appear and closed as they go.
#pragma once

#include "base/error.h"

#include <stdint.h>

#define MIDI_ALL "all"

typedef struct {
    uint8_t status, data[2];
    double time; // seconds on the monotonic clock
} MidiMessage;

typedef struct MidiPorts MidiPorts;

// `wanted` is part of a name, in any letter case, or MIDI_ALL.
MidiPorts *midi_ports_open(const char *wanted, GError **error);
void midi_ports_close(MidiPorts *ports);

// Looks for devices once a second. Returns a line about those that came or went, or NULL. Free
// with g_free.
char *midi_ports_scan(MidiPorts *ports);

int midi_ports_count(const MidiPorts *ports);

// False if no message is waiting.
bool midi_ports_read(MidiPorts *ports, MidiMessage *message);
