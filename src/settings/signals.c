#include "settings/signals.h"

#include <glib.h>
#include <math.h>

static const float PULSE_SECONDS = .14F;
static const double WAVE_SECONDS = 8;

#define SIGNAL_ROW(id, name, meaning) {name, meaning},
static const struct { const char *name, *meaning; } ROWS[] = {SIGNAL_TABLE(SIGNAL_ROW)};

const char *signal_name(Signal signal) {
    return ROWS[signal].name;
}

const char *signal_meaning(Signal signal) {
    return ROWS[signal].meaning;
}

bool signal_find(const char *name, Signal *signal) {
    for (*signal = 0; *signal < SIGNAL_COUNT; ++*signal)
        if (!g_ascii_strcasecmp(name, ROWS[*signal].name)) return true;
    return false;
}

float signal_wave(double time, double loop_seconds) {
    double period = loop_seconds > 0 ? loop_seconds / fmax(round(loop_seconds / WAVE_SECONDS), 1)
                                     : WAVE_SECONDS;
    return (float)(.5 - .5 * cos(2 * G_PI * time / period));
}

void signals_set_position(Signals *signals, BarPosition position) {
    signals->value[SIGNAL_BEAT] = position.phase;
    signals->value[SIGNAL_BAR] = ((float)position.place + position.phase) / (float)position.metre;
    // It stays at 1 for a frame of a film, so that every beat reaches the same height.
    float since = fmaxf(position.phase * position.seconds - 1.F / 30, 0);
    signals->value[SIGNAL_PULSE] = expf(-since / PULSE_SECONDS);
}

PackedSignals signals_pack(Signals signals) {
    PackedSignals packed;
    for (int i = 0; i < HEARD_SIGNALS; i++)
        packed.value[i] = (uint16_t)lroundf(signals.value[i] * PACKED_ONE);
    return packed;
}

Signals signals_unpack(PackedSignals packed) {
    Signals signals = {0};
    for (int i = 0; i < HEARD_SIGNALS; i++) signals.value[i] = (float)packed.value[i] / PACKED_ONE;
    return signals;
}
