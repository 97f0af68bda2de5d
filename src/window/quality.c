#include "window/quality.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>

static const double TOO_SLOW = .034, FITS = .031; // seconds a frame
static const double SLOW_SPELL = 2, FIRST_PATIENCE = 3, SAMPLE_SECONDS = .25;
// Shares of the display's period: what a boosted frame aims for, and what it may take for a while.
static const double AIM = .7, LIMIT = .9, LATE_SPELL = .5;
enum { SETTLING_FRAMES = 3, LEAST_SAMPLE = 3 };

// From one level to the next, particles fall by about a quarter and pixels by a sixth.
static const struct {
    double resolution, share;
} LEVELS[] = {
    {1, 1},     {.92, .78}, {.85, .6},  {.78, .46}, {.72, .35},  {.66, .26}, {.61, .2},
    {.55, .15}, {.5, .115}, {.44, .09}, {.38, .07}, {.33, .052}, {.29, .04}, {.25, .03},
};
enum {
    LAST_LEVEL = G_N_ELEMENTS(LEVELS) - 1,
    // With the count fixed, a picture softer than this gains too little to be worth it.
    LAST_LEVEL_AT_FULL_COUNT = 8,
};

static double pixels_at(int level) {
    return LEVELS[level].resolution * LEVELS[level].resolution;
}

// The most that a frame's cost can be multiplied by on going from one level to another.
static double worst_ratio(int from, int to) {
    return fmax(pixels_at(to) / pixels_at(from), LEVELS[to].share / LEVELS[from].share);
}

static double likely_ratio(int from, int to) {
    return sqrt(pixels_at(to) / pixels_at(from) * LEVELS[to].share / LEVELS[from].share);
}

static int level_that_fits(int from, double cost, int last) {
    int level = from;
    while (level < last && cost * likely_ratio(from, level) > FITS) level++;
    return level;
}

int quality_level_for(double full_cost) {
    return level_that_fits(0, full_cost, LAST_LEVEL);
}

static QualityChange settle(Quality *quality, QualityChange change) {
    quality->sample = (struct QualitySample){0};
    quality->frames_to_skip = SETTLING_FRAMES;
    quality->slow_for = quality->fast_for = 0;
    return change;
}

Quality quality_start(RendererKind renderer, int level) {
    Quality quality = {.renderer = renderer,
                       .level = level,
                       .boost = 1,
                       .failed_boost = INFINITY,
                       .patience = FIRST_PATIENCE,
                       .since_climb = INFINITY};
    settle(&quality, QUALITY_SAME);
    return quality;
}

void quality_reconsider(Quality *quality) {
    double boost = quality->boost;
    *quality = quality_start(quality->renderer, quality->level);
    quality->boost = boost;
}

static int compare_costs(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// The median, so that one stall changes nothing.
static double typical_cost(struct QualitySample *sample) {
    qsort(sample->costs, (size_t)sample->count, sizeof sample->costs[0], compare_costs);
    return sample->costs[sample->count / 2];
}

static QualityChange swap_renderer(Quality *quality) {
    quality->renderer = quality->renderer == RENDERER_SPRITES ? RENDERER_SPLAT : RENDERER_SPRITES;
    double slow_for = quality->slow_for;
    settle(quality, QUALITY_RENDERER);
    quality->slow_for = slow_for;
    return QUALITY_RENDERER;
}

static QualityChange choose_renderer(Quality *quality, double cost, double display_period) {
    bool has_sprites = quality->renderer == RENDERER_SPRITES;
    bool holds_rate = cost < display_period;
    if (quality->trial == TRIAL_RUNNING) {
        quality->trial = TRIAL_DONE;
        bool wins = cost < quality->rival_cost || (has_sprites && holds_rate);
        return wins ? QUALITY_SAME : swap_renderer(quality);
    }
    // Splats that take most of a frame would only lose to sprites, slowly and in plain sight.
    bool wants_trial = has_sprites ? !holds_rate : cost < display_period / 8;
    if (quality->trial == TRIAL_DONE && has_sprites && cost > quality->rival_cost)
        quality->trial = TRIAL_AHEAD;
    if (quality->trial != TRIAL_AHEAD || !wants_trial) return QUALITY_SAME;
    quality->trial = TRIAL_RUNNING;
    quality->rival_cost = cost;
    return swap_renderer(quality);
}

static QualityChange choose_level(Quality *quality, double cost, int last) {
    if (quality->slow_for >= SLOW_SPELL && quality->level < last) {
        // A climb that did not hold makes the next one wait longer.
        if (quality->since_climb < 30) quality->patience *= 4;
        quality->since_climb = INFINITY;
        quality->level = level_that_fits(quality->level, cost, last);
        return settle(quality, QUALITY_LOWERED);
    }
    if (quality->fast_for < quality->patience) return QUALITY_SAME;
    int from = quality->level;
    while (quality->level > 0 && cost * worst_ratio(from, quality->level - 1) < FITS)
        quality->level--;
    quality->since_climb = 0;
    return settle(quality, QUALITY_RAISED);
}

// A frame's cost grows at most as its particles do, so a rise to the aim cannot overshoot.
static QualityChange choose_boost(Quality *quality, const QualityLimits *limits, double cost,
                                  double seconds) {
    double fitting = quality->boost * AIM * limits->display_period / cost, boost = quality->boost;
    double most = fmin(limits->most_share, .8 * quality->failed_boost);
    quality->slow_for = cost > LIMIT * limits->display_period ? quality->slow_for + seconds : 0;
    if (quality->slow_for >= LATE_SPELL) {
        quality->failed_boost = boost;
        boost = fmax(fitting, 1);
    } else if (fmin(fitting, most) > 1.15 * boost) {
        boost = fmin(fmin(fitting, most), 8 * boost);
    }
    if (boost == quality->boost) return QUALITY_SAME;
    quality->boost = boost;
    return settle(quality, QUALITY_RECOUNTED);
}

QualityChange quality_observe(Quality *quality, const QualityLimits *limits, double cost,
                              double seconds) {
    int last = limits->may_lower_count ? LAST_LEVEL : LAST_LEVEL_AT_FULL_COUNT;
    if (!limits->may_lower) last = 0;
    if (quality->level > last) {
        quality->level = last;
        return settle(quality, QUALITY_RAISED);
    }
    if (quality->boost > fmax(limits->most_share, 1)) {
        quality->boost = fmax(limits->most_share, 1);
        return settle(quality, QUALITY_RECOUNTED);
    }
    // Splats hold far more.
    bool may_boost = limits->most_share > 1;
    if (may_boost && limits->may_choose_renderer && quality->renderer == RENDERER_SPRITES)
        return swap_renderer(quality);
    if (quality->frames_to_skip > 0) {
        quality->frames_to_skip = seconds < SAMPLE_SECONDS ? quality->frames_to_skip - 1 : 0;
        return QUALITY_SAME;
    }
    struct QualitySample *sample = &quality->sample;
    if (sample->count < (int)G_N_ELEMENTS(sample->costs)) sample->costs[sample->count++] = cost;
    sample->seconds += seconds;
    if (sample->count < LEAST_SAMPLE || sample->seconds < SAMPLE_SECONDS) return QUALITY_SAME;

    double measured = typical_cost(sample);
    if (may_boost && quality->level == 0 &&
        (quality->boost > 1 || measured < AIM * limits->display_period)) {
        double sampled = sample->seconds;
        *sample = (struct QualitySample){0};
        return choose_boost(quality, limits, measured, sampled);
    }
    double typical = measured / fmax(30 * limits->display_period, 1);
    bool has_headroom =
        quality->level > 0 && typical * worst_ratio(quality->level, quality->level - 1) < FITS;
    quality->slow_for = typical > TOO_SLOW ? quality->slow_for + sample->seconds : 0;
    quality->fast_for = has_headroom ? quality->fast_for + sample->seconds : 0;
    quality->since_climb += sample->seconds;
    *sample = (struct QualitySample){0};

    if (limits->may_choose_renderer && !may_boost &&
        choose_renderer(quality, measured, limits->display_period))
        return QUALITY_RENDERER;
    return choose_level(quality, typical, last);
}

double quality_resolution(const Quality *quality) {
    return LEVELS[quality->level].resolution;
}

double quality_share(const Quality *quality) {
    return LEVELS[quality->level].share * quality->boost;
}

Size quality_size(const Quality *quality, Size window) {
    double resolution = quality_resolution(quality);
    return (Size){(int)ceil(window.width * resolution), (int)ceil(window.height * resolution)};
}
