#include "audio/listener.h"

#include "audio/bars.h"
#include "audio/beat_clock.h"
#include "audio/ear.h"

struct Listener {
    Ear *ear;
    BeatTracker tracker;
    BeatClock clock;
    Bars bars;
    BarPosition position;
    gint64 beats;
    int hops_since_beat;
};

Listener *listener_create(void) {
    Listener *listener = g_new0(Listener, 1);
    listener->ear = ear_create();
    bars_place(&listener->bars, 0, &listener->position);
    return listener;
}

void listener_destroy(Listener *listener) {
    ear_destroy(listener->ear);
    g_free(listener);
}

Signals listener_hear(Listener *listener, const float samples[HOP]) {
    Ear *ear = listener->ear;
    ear_hear(ear, samples);
    beats_update(&listener->tracker, &ear->tempo, ear->accent.beat);
    if (beat_clock_update(&listener->clock, &listener->tracker)) {
        bars_place(&listener->bars, ++listener->beats, &listener->position);
        listener->hops_since_beat = 0;
    }
    if (listener->hops_since_beat++ == ACCENT_DELAY + ONSET_DELAY)
        bars_vote(&listener->bars, listener->beats, ear->accent.bar);

    listener->position.phase = listener->clock.phase;
    listener->position.seconds = listener->clock.period / HOPS_PER_SECOND;
    Signals signals = ear->signals;
    if (ear->present) signals_set_position(&signals, listener->position);
    return signals;
}
