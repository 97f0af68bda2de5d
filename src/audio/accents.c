#include "audio/accents.h"

#include <glib.h>
#include <math.h>

// How much each cue says that a moment is a beat.
static const float LOW_WEIGHT = .6F;
static const float LOW_MID_WEIGHT = .8F;
static const float MID_WEIGHT = .91F;
static const float HIGH_MID_WEIGHT = .9F;
static const float HIGH_WEIGHT = .55F;
static const float LOUD_WEIGHT = 1.2F;
static const float NOTES_WEIGHT = .34F;
static const float CHORD_WEIGHT = .79F;
// A group whose flux spreads less than this is nearly empty, and is not blown up.
static const float LEAST_SPREAD = .04F;
static const float SOFTENING = .2F;

// How far `value` lies above those of the last seconds, in their spread.
static float standardise(Spread *spread, float value, float least, unsigned hops) {
    float rate = fmaxf(1 / ((float)hops + 1), .003F), offset = value - spread->mean;
    spread->mean += rate * (offset + 1e-9F);
    spread->variance += rate * (offset * offset + 1e-12F - spread->variance);
    return offset / (sqrtf(spread->variance) + least);
}

// One crash must not outweigh a bar of steady strokes.
static float soften(float value) {
    return value > 0 ? log1pf(SOFTENING * value) / SOFTENING : value;
}

Accent accent_measure(AccentMeter *meter, const Onsets *onsets) {
    unsigned hops = meter->hops++;
    float *now = meter->cues[hops % ACCENT_RING];
    for (int i = 0; i < ACCENT_CUES; i++)
        now[i] = standardise(&meter->cue[i], i < ONSET_GROUPS ? onsets->flux[i] : onsets->loud,
                             LEAST_SPREAD, hops);
    float notes = standardise(&meter->notes, onsets->new_notes, .01F, hops);
    float chord = standardise(&meter->chord, onsets->new_chord, .01F, hops);

    float then[ACCENT_CUES]; // smoothed, since players and registers are never exactly together
    for (int i = 0; i < ACCENT_CUES; i++) {
        unsigned at = hops - ACCENT_DELAY;
        then[i] = .3F * meter->cues[(at - 1) % ACCENT_RING][i] +
                  .4F * meter->cues[at % ACCENT_RING][i] +
                  .3F * meter->cues[(at + 1) % ACCENT_RING][i];
    }
    float beat = LOW_WEIGHT * then[0] + LOW_MID_WEIGHT * then[1] + MID_WEIGHT * then[2] +
                 HIGH_MID_WEIGHT * then[3] + HIGH_WEIGHT * then[4] + LOUD_WEIGHT * then[5] +
                 NOTES_WEIGHT * notes + CHORD_WEIGHT * chord;
    return (Accent){
        .rhythm = {soften(now[0]), soften((now[1] + now[2] + now[5]) / 2),
                   soften((now[3] + now[4]) / 2)},
        .beat = soften(standardise(&meter->beat, beat, .3F, hops)),
        .bar = chord + .5F * notes + .3F * then[0] - .15F * then[3],
    };
}
