#include "audio/hindsight.h"

#include "audio/bars.h"
#include "audio/beats.h"
#include "audio/ear.h"

enum {
    TEMPO_LEAD = 4 * HOPS_PER_SECOND, // centres the tempo's memory on the beats that it rates
    BAR_LEAD = 28,                    // the same for bars, in beats
    // The hop that ends 10 ms after a moment shows its levels and hits, and this much later its
    // beat.
    ACCENT_LAG = ONSET_DELAY - 1 + ACCENT_DELAY,
};

typedef struct {
    float beat, bar;
    bool present;
} Moment;

struct Hindsight {
    Ear *ear;
    BeatTracker tracker;
    GArray *rows;    // PackedSignals, for each hop
    GArray *moments; // the same
};

Hindsight *hindsight_create(void) {
    Hindsight *hindsight = g_new0(Hindsight, 1);
    hindsight->ear = ear_create();
    hindsight->tracker.links = g_byte_array_new();
    hindsight->rows = g_array_new(false, false, sizeof(PackedSignals));
    hindsight->moments = g_array_new(false, false, sizeof(Moment));
    return hindsight;
}

static const Moment *moment_at(const Hindsight *hindsight, gint64 hop) {
    return &g_array_index(hindsight->moments, Moment, hop);
}

static void track_until(Hindsight *hindsight, gint64 end) {
    BeatTracker *tracker = &hindsight->tracker;
    while (tracker->hops < end)
        beats_update(tracker, &hindsight->ear->tempo, moment_at(hindsight, tracker->hops)->beat);
}

void hindsight_hear(Hindsight *hindsight, const float samples[HOP]) {
    Ear *ear = hindsight->ear;
    ear_hear(ear, samples);
    PackedSignals row = signals_pack(ear->signals);
    Moment moment = {ear->accent.beat, ear->accent.bar, ear->present};
    g_array_append_val(hindsight->rows, row);
    g_array_append_val(hindsight->moments, moment);
    track_until(hindsight, (gint64)hindsight->moments->len - TEMPO_LEAD);
}

// `start` and `end` are hops of the tracker. A beat that begins in silence stays silent.
static void write_beat(Hindsight *hindsight, gint64 start, gint64 end, BarPosition position) {
    gint64 first = start - ACCENT_LAG;
    if (!moment_at(hindsight, MAX(first, 0) + ACCENT_DELAY / 2)->present) return;
    position.seconds = (float)(end - start) / HOPS_PER_SECOND;
    for (gint64 hop = MAX(first, 0); hop < MIN(end - ACCENT_LAG, hindsight->rows->len); hop++) {
        PackedSignals *row = &g_array_index(hindsight->rows, PackedSignals, hop);
        Signals signals = signals_unpack(*row);
        position.phase = (float)(hop - first) / (float)(end - start);
        signals_set_position(&signals, position);
        *row = signals_pack(signals);
    }
}

static void write_beats(Hindsight *hindsight) {
    g_autoptr(GArray) found = beats_trace(&hindsight->tracker);
    const gint64 *beats = (const gint64 *)found->data;
    Bars bars = {0};
    for (gint64 i = 0, voted = 0; i < found->len; i++) {
        for (; voted < MIN(i + BAR_LEAD, found->len); voted++)
            bars_vote(&bars, voted, moment_at(hindsight, beats[voted])->bar);
        BarPosition position;
        bars_place(&bars, i, &position);
        gint64 end =
            i + 1 < found->len ? beats[i + 1] : beats[i] + beats_guess(&hindsight->tracker).period;
        write_beat(hindsight, beats[i], end, position);
    }
}

GArray *hindsight_finish(Hindsight *hindsight) {
    for (int i = 0; i < ACCENT_LAG; i++) hindsight_hear(hindsight, (float[HOP]){0});
    track_until(hindsight, hindsight->moments->len);
    write_beats(hindsight);

    GArray *rows = g_array_set_size(hindsight->rows, hindsight->rows->len - ACCENT_LAG);
    g_array_unref(hindsight->moments);
    g_byte_array_unref(hindsight->tracker.links);
    ear_destroy(hindsight->ear);
    g_free(hindsight);
    return rows;
}
