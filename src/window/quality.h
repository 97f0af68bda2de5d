// Automatic quality: from the cost of past frames, chooses the renderer, the resolution and the
// share of the particles for the next. It knows no clock and no GPU.
//
// Sprites stay while they hold the display's rate; else both renderers are timed and the faster is
// kept. When frames still take over 34 ms for two seconds, it descends a ladder of levels. It
// climbs only when the level above would fit even if the whole cost grew with it, so it settles.
//
// With room for more particles, it multiplies them for as long as frames hold the display's rate.
#pragma once

#include "base/size.h"
#include "settings/choices.h"

#include <stdbool.h>

// What it may change just now.
typedef struct {
    double display_period; // seconds; a cap under 30 frames a second allows slower frames too
    double most_share;     // above 1 where the count is automatic
    bool may_choose_renderer, may_lower, may_lower_count;
} QualityLimits;

typedef enum {
    QUALITY_SAME,
    QUALITY_RENDERER,
    QUALITY_LOWERED,
    QUALITY_RAISED,
    QUALITY_RECOUNTED
} QualityChange;

typedef struct {
    RendererKind renderer;
    int level;    // 0 is full quality
    double boost; // multiplies the particles, from 1

    // Private.
    double failed_boost; // the last that was too slow
    enum { TRIAL_AHEAD, TRIAL_RUNNING, TRIAL_DONE } trial;
    double rival_cost; // of the other renderer, while the trial runs
    struct QualitySample {
        double costs[15], seconds;
        int count;
    } sample;
    int frames_to_skip;        // the first after a change compile and allocate
    double slow_for, fast_for; // seconds
    double patience;           // seconds of headroom that a climb needs
    double since_climb;        // seconds
} Quality;

Quality quality_start(RendererKind renderer, int level);

// The level at which a frame that costs `full_cost` seconds at full quality holds the rate.
int quality_level_for(double full_cost);

// Takes in one frame, which cost `cost` seconds and was shown for `seconds`.
QualityChange quality_observe(Quality *quality, const QualityLimits *limits, double cost,
                              double seconds);

// The work has changed, by a new scene, count or size: the renderers may be compared again.
void quality_reconsider(Quality *quality);

double quality_resolution(const Quality *quality); // of the window's, along each side
double quality_share(const Quality *quality);      // of the particles
Size quality_size(const Quality *quality, Size window);
