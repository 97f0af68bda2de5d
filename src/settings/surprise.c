#include "settings/surprise.h"

#include "settings/preset.h"

#include <math.h>

// What may stray from the preset, and by what ratio at most, before the picture falls apart.
static const struct {
    SettingId id;
    double ratio;
} VARIED[] = {
    {SETTING_noise_scale, 1.4}, {SETTING_speed, 1.2},       {SETTING_emitter_size, 1.15},
    {SETTING_threads, 2},       {SETTING_inertia, 1.5},     {SETTING_roughness, 1.25},
    {SETTING_bloom, 1.4},       {SETTING_swarm_tempo, 1.5}, {SETTING_swarm_easing, 1.5},
};

enum { STOPS = 6 };

static Colour colour_of_hue(double degrees, double saturation, double value) {
    uint8_t channels[3];
    for (int i = 0; i < 3; i++) {
        double sector = fmod(5 - 2 * i + degrees / 60, 6);
        double lack = CLAMP(fmin(sector, 4 - sector), 0, 1);
        channels[i] = (uint8_t)lround(255 * value * (1 - saturation * lack));
    }
    return (Colour){channels[0], channels[1], channels[2]};
}

// Blues, violets and reds stay rich when they are dark, and yellow is the lightest hue. So a
// palette starts among the first and heads for yellow, by way of red or of green, as it brightens.
static Palette new_palette(Random *random, bool is_ink, double saturation) {
    bool is_warm = random_bits(random) % 5 < 3;
    double from = is_warm ? random_between(random, 215, 350) : random_between(random, 205, 300);
    double to = from + ((is_warm ? 410 : 55) - from) * random_between(random, .55, 1);
    Palette palette = {.count = STOPS};
    for (int i = 0; i < STOPS; i++) {
        double part = (double)i / (STOPS - 1), hue = from + (to - from) * part;
        palette.colours[i] =
            is_ink ? colour_of_hue(hue, .9, .2 + .7 * part)
                   : colour_of_hue(hue, saturation * (1 - .7 * pow(part, 3)), fmin(.7 + part, 1));
    }
    return palette;
}

static Settings varied_preset(Random *random) {
    g_auto(GStrv) names = preset_built_in_names();
    SettingsPatch preset = {0};
    Settings look;
    do { // jets that collide are worth seeing only in their own timing and colours
        preset_load(names[random_bits(random) % g_strv_length(names)], &preset, NULL);
        look = preset_look(&preset).values;
    } while (look.emitter == EMITTER_JETS);
    look.seed = random_bits(random) % 10000;
    // A field's attractor holds only at its own settings.
    for (size_t i = 0; i < G_N_ELEMENTS(VARIED) && !*look.field; i++) {
        const Setting *setting = &setting_table[VARIED[i].id];
        float *value = settings_field(&look, VARIED[i].id);
        double varied = *value * pow(VARIED[i].ratio, random_between(random, -1, 1));
        *value = (float)CLAMP(round(varied * 100) / 100, setting->min, setting->max);
    }
    return look;
}

SettingsPatch surprise_look(Random *random, const Settings *present, bool keeps_shapes) {
    Settings look = keeps_shapes ? *present : varied_preset(random);
    bool is_ink = colour_is_pale(look.background);
    // Smoke shows its colours at full strength, where light adds up toward white.
    Palette palette = new_palette(random, is_ink, look.medium == MEDIUM_SMOKE ? .62 : .93);
    // Fire, for one, begins with its brightest colour.
    const Palette *old = &look.palette;
    bool runs_back =
        colour_brightness(old->colours[0]) > 2 * colour_brightness(old->colours[old->count - 1]);
    look.palette.count = STOPS;
    for (int i = 0; i < STOPS; i++)
        look.palette.colours[i] = palette.colours[runs_back ? STOPS - 1 - i : i];
    look.slow_colour = look.fast_colour = (OptionalColour){0};
    Colour darkest = palette.colours[0];
    if (!is_ink && colour_brightness(look.background) < 100)
        look.background = (Colour){darkest.red / 24, darkest.green / 24, darkest.blue / 24};
    return patch_of_all(&look, SETTING_MACHINE);
}
