#include "engine/drive.h"

#include "settings/scale.h"

#include <math.h>

static const float CALMED = .4F; // what reduced motion leaves of the dance

// The share of a slider's travel that may change the picture by a tenth of its range of light:
// directly, or by way of the particles' motion.
static const float FLASH_OF_LOOK = .025F, FLASH_OF_MOTION = .22F;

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

typedef struct {
    float threshold; // the rise that could be a flash
    bool may_join;   // a swing that has just begun, and be one flash with it
} Danger;

static void find_dangers(const Settings *settings, Danger dangers[SIGNAL_COUNT]) {
    float look[SIGNAL_COUNT] = {0}, motion[SIGNAL_COUNT] = {0}, looks = 0;
    bool has_sign[2] = {false, false};
    const Drives *drives = &settings->drive;
    for (const Drive *drive = drives->each; drive < drives->each + drives->count; drive++) {
        float amount = amount_of(drive, settings);
        if (amount == 0 || drive->signal == SIGNAL_WAVE ||
            !setting_matters((SettingId)drive->setting, settings->scene))
            continue;
        bool is_look = setting_table[drive->setting].flags & ON_LOOK;
        looks += is_look && look[drive->signal] == 0 ? 1 : 0; // their small swings add up
        has_sign[amount > 0] |= is_look;
        (is_look ? look : motion)[drive->signal] += fabsf(amount);
    }
    for (Signal signal = 0; signal < SIGNAL_COUNT; signal++) {
        float flashes = look[signal] * looks / FLASH_OF_LOOK + motion[signal] / FLASH_OF_MOTION;
        dangers[signal] = (Danger){settings->flash_limit && flashes > 0 ? 1 / flashes : INFINITY,
                                   look[signal] == 0 || !has_sign[0] || !has_sign[1]};
    }
}

static bool is_swing_young(const FlashLimit *limit) {
    return limit->recent[0] > MEMORY - TOGETHER;
}

static bool may_swing(FlashLimit *limit, Danger danger) {
    if (danger.may_join && is_swing_young(limit)) return true;
    if (limit->recent[MOST_SWINGS - 1] > 0) return false;
    memmove(limit->recent + 1, limit->recent, (MOST_SWINGS - 1) * sizeof(double));
    limit->recent[0] = MEMORY;
    return true;
}

static float pass(FlashLimit *limit, struct Swing *swing, float heard, Danger danger) {
    bool is_rising = heard > swing->heard; // one that was held must not jump later, off the beat
    swing->heard = heard;
    if (swing->is_up) {
        float least = swing->extreme - danger.threshold;
        if (is_swing_young(limit)) heard = fmaxf(heard, least); // others may still join
        swing->is_up = heard >= least && isfinite(least);
        swing->extreme = swing->is_up ? fmaxf(swing->extreme, heard) : heard;
        return heard;
    }
    swing->extreme = fminf(swing->extreme, heard);
    float most = swing->extreme + danger.threshold;
    if (heard <= most) return heard;
    if (!is_rising || !may_swing(limit, danger)) return most;
    swing->is_up = true;
    return swing->extreme = heard;
}

void flash_limit_advance(FlashLimit *limit, const Settings *settings, const Signals *heard,
                         double seconds) {
    for (int i = 0; i < MOST_SWINGS; i++) limit->recent[i] = fmax(limit->recent[i] - seconds, 0);
    Danger dangers[SIGNAL_COUNT];
    find_dangers(settings, dangers);
    limit->passed = *heard;
    for (int i = 0; i < HEARD_SIGNALS; i++)
        limit->passed.value[i] = pass(limit, &limit->each[i], heard->value[i], dangers[i]);
}
