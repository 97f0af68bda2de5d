#include "audio/beats.h"

#include <math.h>

// In units of accent: for the square of a relative change of period, and for any change at all.
static const float DRIFT_COST = 330;
static const float JUMP_COST = 8.2F;
// Slow tempi have fewer beats to gain from, so each counts for more.
static const float SLOW_BONUS = .28F;

enum { MOST_DRIFT = 4, RATING_HOPS = 10 };

static double *scores_at(const BeatTracker *tracker, gint64 hop) {
    return (double *)tracker->scores[hop & (BEAT_RING - 1)];
}

void beats_update(BeatTracker *tracker, const Tempo *tempo, float accent) {
    if (tracker->hops % RATING_HOPS == 0) tempo_rate(tempo, tracker->gains);
    gint64 now = tracker->hops++;
    double arrived[PERIODS];
    int best = 0;
    for (int i = 0; i < PERIODS; i++) {
        int period = SHORTEST_BEAT + i;
        float weight = 1 + SLOW_BONUS * ((float)period / 50 - 1);
        arrived[i] = scores_at(tracker, now - period)[i] + accent * weight +
                     tracker->gains[i] * (float)MIN(period, now);
        if (arrived[i] > arrived[best]) best = i;
    }

    guint8 links[PERIODS];
    double *leaving = scores_at(tracker, now);
    for (int i = 0; i < PERIODS; i++) {
        double score = arrived[best] - JUMP_COST;
        double cost = DRIFT_COST / (float)((SHORTEST_BEAT + i) * (SHORTEST_BEAT + i));
        int link = best;
        for (int from = MAX(i - MOST_DRIFT, 0); from <= MIN(i + MOST_DRIFT, PERIODS - 1); from++) {
            double drifted = arrived[from] - cost * ((from - i) * (from - i));
            link = drifted > score ? from : link;
            score = MAX(drifted, score);
        }
        leaving[i] = score;
        links[i] = (guint8)link;
    }
    if (tracker->links) g_byte_array_append(tracker->links, links, PERIODS);

    double rise = MAX(arrived[best] - tracker->best, 0);
    tracker->growth += MAX(.004, 1. / (double)tracker->hops) * (rise - tracker->growth);
    tracker->best += rise;
}

BeatGuess beats_guess(const BeatTracker *tracker) {
    BeatGuess guess = {0, SHORTEST_BEAT};
    double best = -INFINITY;
    for (int age = 0; age < LONGEST_BEAT; age++) {
        const double *scores = scores_at(tracker, tracker->hops - 1 - age);
        // A chain whose next beat is still to come is credited with what it may expect.
        double credit = age * tracker->growth;
        for (int i = MAX(age + 1 - SHORTEST_BEAT, 0); i < PERIODS; i++)
            if (scores[i] + credit > best) {
                best = scores[i] + credit;
                guess = (BeatGuess){age, SHORTEST_BEAT + i};
            }
    }
    return guess;
}

GArray *beats_trace(const BeatTracker *tracker) {
    GArray *beats = g_array_new(false, false, sizeof(gint64));
    BeatGuess last = beats_guess(tracker);
    int index = last.period - SHORTEST_BEAT;
    for (gint64 hop = tracker->hops - 1 - last.age; hop >= 0; hop -= SHORTEST_BEAT + index) {
        g_array_append_val(beats, hop);
        index = tracker->links->data[hop * PERIODS + index];
    }
    gint64 *hops = (gint64 *)beats->data;
    for (guint i = 0, j = beats->len - 1; i < beats->len / 2; i++, j--) {
        gint64 later = hops[i];
        hops[i] = hops[j];
        hops[j] = later;
    }
    return beats;
}
