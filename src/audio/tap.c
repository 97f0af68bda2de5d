#include "audio/tap.h"

#include <math.h>

static const double SHORTEST_GAP = .15, LONGEST_GAP = 2;

void tap_tempo_tap(TapTempo *taps, double time) {
    if (taps->count && time - taps->last < SHORTEST_GAP) return; // a key that bounces
    if (!taps->count || time - taps->last > LONGEST_GAP) {
        taps->first = taps->origin = time; // so one tap alone moves the bar's start
        taps->count = 0;
    }
    taps->last = time;
    if (taps->count++) taps->period = (time - taps->first) / (taps->count - 1);
}

void tap_tempo_apply(const TapTempo *taps, double time, Signals *signals) {
    if (taps->period <= 0) return;
    double beats = fmax(time - taps->origin, 0) / taps->period;
    signals_set_position(signals, (BarPosition){.phase = (float)fmod(beats, 1),
                                                .seconds = (float)taps->period,
                                                .place = (int)fmod(beats, 4),
                                                .metre = 4});
}
