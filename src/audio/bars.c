#include "audio/bars.h"

#include <glib.h>

static const float MEMORY = .975F; // per beat
static const float LOYALTY = .15F; // to the present choice
static const float RARITY_OF_THREE = .3F;

static const struct {
    int metre, first;
} CHOICES[] = {{4, 0}, {4, 1}, {4, 2}, {4, 3}, {3, 0}, {3, 1}, {3, 2}};

// How far the choice's first beats stand out from all beats.
static float contrast(const Bars *bars, int choice) {
    int metre = CHOICES[choice].metre;
    float sum = 0;
    for (int slot = 0; slot < BAR_SLOTS; slot++)
        sum += bars->votes[slot] * (float)(slot % metre == CHOICES[choice].first ? metre - 1 : -1);
    return sum / BAR_SLOTS - (metre == 3 ? RARITY_OF_THREE : 0);
}

void bars_vote(Bars *bars, int64_t beat, float accent) {
    for (int slot = 0; slot < BAR_SLOTS; slot++) bars->votes[slot] *= MEMORY;
    bars->votes[beat % BAR_SLOTS] += accent;
    float best = contrast(bars, bars->choice) + LOYALTY;
    for (int choice = 0; choice < (int)G_N_ELEMENTS(CHOICES); choice++)
        if (contrast(bars, choice) > best) best = contrast(bars, bars->choice = choice);
}

void bars_place(const Bars *bars, int64_t beat, BarPosition *position) {
    position->metre = CHOICES[bars->choice].metre;
    position->place = (int)((beat + BAR_SLOTS - CHOICES[bars->choice].first) % position->metre);
}
