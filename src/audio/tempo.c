#include "audio/tempo.h"

#include <glib.h>
#include <math.h>

static const float FORGETTING = .0016F; // per hop
// Beside the middle register.
static const float LOW_WEIGHT = .71F;
static const float HIGH_WEIGHT = .55F;
// What counts for a period: repeats at itself, at two and four beats, and at its parts.
static const float AT_ONE = .018F;
static const float AT_TWO = .022F;
static const float AT_FOUR = .012F;
static const float AT_PART = .015F;
static const float AT_QUARTER = .006F;
static const float FAVOURITE_PERIOD = 50; // 120 beats a minute
static const float COST_OF_AN_OCTAVE = .017F;

void tempo_update(Tempo *tempo, const Accent *accent) {
    tempo->newest = (tempo->newest + TEMPO_LAGS - 1) % TEMPO_LAGS;
    const float *past[3];
    for (int i = 0; i < 3; i++) {
        float *slot = &tempo->history[i][tempo->newest];
        slot[0] = slot[TEMPO_LAGS] = accent->rhythm[i];
        past[i] = slot;
    }
    float low = LOW_WEIGHT * past[0][0], middle = past[1][0], high = HIGH_WEIGHT * past[2][0];
    for (int lag = 0; lag < TEMPO_LAGS; lag++)
        tempo->correlation[lag] += low * past[0][lag] + middle * past[1][lag] +
                                   high * past[2][lag] + 1e-9F -
                                   FORGETTING * tempo->correlation[lag];
}

static float peak_near(const Tempo *tempo, int lag, int reach) {
    float peak = tempo->correlation[lag];
    for (int i = lag - reach; i <= lag + reach; i++) peak = MAX(peak, tempo->correlation[i]);
    return peak;
}

void tempo_rate(const Tempo *tempo, float gains[PERIODS]) {
    float fits[PERIODS], scale = 1;
    for (int lag = SHORTEST_BEAT / 2; lag < TEMPO_LAGS; lag++)
        scale = MAX(scale, tempo->correlation[lag]);
    for (int i = 0; i < PERIODS; i++) {
        int period = SHORTEST_BEAT + i;
        float part = MAX(peak_near(tempo, period / 2, 1), peak_near(tempo, (period + 1) / 3, 1));
        fits[i] = AT_ONE * tempo->correlation[period] + AT_TWO * peak_near(tempo, 2 * period, 1) +
                  AT_FOUR * peak_near(tempo, 4 * period, 2) + AT_PART * part +
                  AT_QUARTER * peak_near(tempo, (period + 2) / 4, 1);
        float octaves = log2f((float)period / FAVOURITE_PERIOD);
        gains[i] = fits[i] / scale - COST_OF_AN_OCTAVE * octaves * octaves;
    }
}
