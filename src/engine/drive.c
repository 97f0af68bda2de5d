#include "engine/drive.h"

#include "settings/scale.h"

#include <math.h>

static const float CALMED = .4F; // what reduced motion leaves of the dance

// The share of a slider's travel that may change the picture by a tenth of its range of light:
// directly, or by way of the particles' motion.
static const float FLASH_OF_LOOK = .025F, FLASH_OF_MOTION = .12F;

static const double MEMORY = 1.15;  // a second, and time for the fall before it
static const double TOGETHER = .07; // rises this close make one flash

static float amount_of(const Drive *drive, const Settings *settings) {
    float dance = drive->signal == SIGNAL_WAVE ? 1 : settings->dance;
    return drive->amount * dance * (settings->reduce_motion ? CALMED : 1);
}

void drive_settings(Settings *settings, const Signals *signals) {
    float shifts[SETTING_COUNT] = {0};
    const Drives *drives = &settings->drive;
    for (const Drive *drive = drives->each; drive < drives->each + drives->count; drive++) {
        // While there is sound it never quite rests, so an effect is not switched off and on.
        float least = signals->value[SIGNAL_LEVEL] > 0 ? 1e-3F : 0;
        shifts[drive->setting] +=
            amount_of(drive, settings) * fmaxf(signals->value[drive->signal], least);
    }
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        if (shifts[id] == 0) continue;
        Scale scale = scale_of_setting(&setting_table[id]);
        float *value = settings_field(settings, id);
        *value = (float)scale_exact_value(&scale, scale_position(&scale, *value) + shifts[id]);
    }
}

// For each signal, the rise that could be a flash.
static void find_thresholds(const Settings *settings, float thresholds[SIGNAL_COUNT]) {
    float flashes[SIGNAL_COUNT] = {0};
    const Drives *drives = &settings->drive;
    for (const Drive *drive = drives->each; drive < drives->each + drives->count; drive++) {
        if (!setting_matters((SettingId)drive->setting, settings->scene)) continue;
        bool is_look = setting_table[drive->setting].flags & ON_LOOK;
        flashes[drive->signal] +=
            fabsf(amount_of(drive, settings)) / (is_look ? FLASH_OF_LOOK : FLASH_OF_MOTION);
    }
    for (Signal signal = 0; signal < SIGNAL_COUNT; signal++)
        thresholds[signal] =
            settings->flash_limit && flashes[signal] > 0 ? 1 / flashes[signal] : INFINITY;
}

static bool may_swing(FlashLimit *limit) {
    if (limit->recent[0] > MEMORY - TOGETHER) return true;
    if (limit->recent[MOST_SWINGS - 1] > 0) return false;
    memmove(limit->recent + 1, limit->recent, (MOST_SWINGS - 1) * sizeof(double));
    limit->recent[0] = MEMORY;
    return true;
}

static float pass(FlashLimit *limit, struct Swing *swing, float heard, float threshold) {
    bool is_rising = heard > swing->heard; // one that was held must not jump later, off the beat
    swing->heard = heard;
    if (swing->is_up) {
        swing->is_up = heard > swing->extreme - threshold;
        swing->extreme = swing->is_up ? fmaxf(swing->extreme, heard) : heard;
        return heard;
    }
    swing->extreme = fminf(swing->extreme, heard);
    if (heard <= swing->extreme + threshold) return heard;
    if (!is_rising || !may_swing(limit)) return swing->extreme + threshold;
    swing->is_up = true;
    return swing->extreme = heard;
}

void flash_limit_advance(FlashLimit *limit, const Settings *settings, const Signals *heard,
                         double seconds) {
    for (int i = 0; i < MOST_SWINGS; i++) limit->recent[i] = fmax(limit->recent[i] - seconds, 0);
    float thresholds[SIGNAL_COUNT];
    find_thresholds(settings, thresholds);
    limit->passed = *heard;
    for (int i = 0; i < HEARD_SIGNALS; i++)
        limit->passed.value[i] = pass(limit, &limit->each[i], heard->value[i], thresholds[i]);
}
