#include "audio/levels.h"

#include <glib.h>
#include <math.h>

enum { BLOCK_HOPS = 10, BREAK_HOPS = 3 * HOPS_PER_SECOND };

static const struct {
    Signal signal;
    int low, high; // hertz
    float least;   // share: a register that is fainter than this is not made to look full
    float release; // per hop
} REGISTER[REGISTERS] = {
    {SIGNAL_BASS, 40, 170, .25F, .07F},
    {SIGNAL_MID, 250, 2500, .12F, .08F},
    {SIGNAL_TREBLE, 4000, 11000, .004F, .12F},
};

static float power_between(const Spectrum *spectrum, int low, int high) {
    float sum = 0;
    for (int i = spectrum_bin_at(low); i < spectrum_bin_at(high); i++) sum += spectrum->bins[i];
    return sum;
}

static void follow(float *value, float target, float release) {
    *value += (target > *value ? .6F : release) * (target - *value);
    if (*value < 1e-4F) *value = 0;
}

// A sliding maximum forgets a change of volume entirely, where a running mean never would.
static void track_loudest(Levels *levels, float power) {
    float *block = &levels->blocks[levels->hops / BLOCK_HOPS % LOUDEST_BLOCKS];
    *block = levels->hops++ % BLOCK_HOPS ? MAX(*block, power) : power;
    levels->loudest = 0;
    for (int i = 0; i < LOUDEST_BLOCKS; i++)
        levels->loudest = MAX(levels->loudest, levels->blocks[i]);
}

// A break is music whose bass is far below what it was, and is also a small part of the whole: a
// turn of the volume knob is no break.
static bool is_drop(Levels *levels, float bass, float total, bool present) {
    levels->bass_peak = MAX(levels->bass_peak * .9995F, bass);
    bool strong = bass > .2F * levels->bass_peak && bass > .3F * levels->loudest;
    bool drop = present && strong && levels->hops_without_bass >= BREAK_HOPS;
    if (strong)
        levels->hops_without_bass = 0;
    else if (present && total > .02F * levels->loudest && bass < .15F * levels->loudest)
        levels->hops_without_bass = MIN(levels->hops_without_bass + 1, BREAK_HOPS);
    return drop;
}

void levels_update(Levels *levels, const Spectrum *spectrum, bool present, Signals *signals) {
    float total = power_between(spectrum, 40, 11000), powers[REGISTERS];
    track_loudest(levels, total);
    follow(&signals->value[SIGNAL_LEVEL], present ? sqrtf(total / levels->loudest) : 0, .06F);

    for (int i = 0; i < REGISTERS; i++) {
        powers[i] = power_between(spectrum, REGISTER[i].low, REGISTER[i].high);
        float share = present ? powers[i] / levels->loudest : 0, *usual = &levels->usual[i];
        *usual =
            fmaxf(*usual + (share > *usual ? .3F : .002F) * (share - *usual), REGISTER[i].least);
        follow(&signals->value[REGISTER[i].signal], fminf(sqrtf(share / *usual), 1),
               REGISTER[i].release);
    }
    follow(&signals->value[SIGNAL_DROP], 0, .009F);
    if (is_drop(levels, powers[0], total, present)) signals->value[SIGNAL_DROP] = 1;
}
