#include "audio/hits.h"

#include <glib.h>

// A stroke must pass a fixed least, plus parts of the recent mean and of the recent peak.
static const float HIT_LEAST = .12F;
static const float HIT_OVER_MEAN = .3F;
static const float HIT_OF_PEAK = .03F;
static const float MEAN_RATE = .1F;
static const float KICK_LEAST = .16F, KICK_OVER_MEAN = 1.5F, KICK_OF_PEAK = .35F;
static const float PEAK_DECAY = .995F;

enum { HIT_GAP = 7, KICK_GAP = 14, KICK_GROWS = 3 };

static bool fires(Trigger *trigger, float value, float threshold, int gap) {
    bool fire = !trigger->wait && value > threshold && value > trigger->last;
    trigger->wait = fire ? gap : MAX(trigger->wait - 1, 0);
    trigger->mean += MEAN_RATE * (value + 1e-9F - trigger->mean);
    trigger->peak = MAX(trigger->peak * PEAK_DECAY, value + 1e-9F);
    trigger->last = value;
    return fire;
}

static float decayed(float value, float factor) {
    return value > 1e-4F ? value * factor : 0;
}

void hits_update(Hits *hits, const Onsets *onsets, bool present, Signals *signals) {
    float *hit = &signals->value[SIGNAL_HIT], *kick = &signals->value[SIGNAL_KICK];
    *hit = decayed(*hit, .9F);
    *kick = decayed(*kick, .93F);

    float threshold = HIT_LEAST + HIT_OVER_MEAN * hits->hit.mean + HIT_OF_PEAK * hits->hit.peak;
    if (fires(&hits->hit, onsets->sharp, threshold, HIT_GAP) && present) *hit = 1;

    threshold = KICK_LEAST + KICK_OVER_MEAN * hits->kick.mean + KICK_OF_PEAK * hits->kick.peak;
    fires(&hits->kick, onsets->low, threshold, KICK_GAP);
    // Its height is its strength beside the other kicks, which takes a few hops to show.
    if (present && hits->kick.wait >= KICK_GAP - KICK_GROWS)
        *kick = MAX(*kick, onsets->low / hits->kick.peak);
}
