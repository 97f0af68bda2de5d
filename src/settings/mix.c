#include "settings/mix.h"

#include <math.h>

bool setting_can_move(SettingId id) {
    SettingType type = setting_table[id].type;
    return !(setting_table[id].flags & (SETTING_MACHINE | SETTING_RESTARTS)) &&
           (type == SETTING_NUMBER || type == SETTING_INTEGER || type == SETTING_COLOUR ||
            type == SETTING_PALETTE);
}

bool setting_check_can_move(SettingId id, GError **error) {
    return setting_can_move(id) ||
           error_usage(error, "%s cannot move bit by bit; use 'fade' and 'set'",
                       setting_table[id].name);
}

static uint8_t mix_channel(uint8_t from, uint8_t to, float part) {
    return (uint8_t)lroundf((float)from + (float)(to - from) * part);
}

static Colour mix_colours(Colour from, Colour to, float part) {
    return (Colour){mix_channel(from.red, to.red, part), mix_channel(from.green, to.green, part),
                    mix_channel(from.blue, to.blue, part)};
}

static Colour colour_along(const Palette *palette, float place) {
    float along = place * (float)(palette->count - 1);
    int stop = (int)along;
    return mix_colours(palette->colours[stop], palette->colours[MIN(stop + 1, palette->count - 1)],
                       along - (float)stop);
}

// With the fewest colours that hold the stops of both, if a palette can have so many.
static Palette mix_palettes(const Palette *from, const Palette *to, float part) {
    int gaps = 1;
    while (gaps < PALETTE_MOST_COLOURS - 1 &&
           (gaps % MAX(from->count - 1, 1) || gaps % MAX(to->count - 1, 1)))
        gaps++;
    Palette mixed = {.count = gaps + 1};
    for (int i = 0; i <= gaps; i++) {
        float place = (float)i / (float)gaps;
        mixed.colours[i] = mix_colours(colour_along(from, place), colour_along(to, place), part);
    }
    return mixed;
}

static const void *field_of(const Settings *settings, SettingId id) {
    return settings_field((Settings *)settings, id);
}

// A colour on auto stands for the end of the palette that it would replace.
static Colour colour_of(const Settings *settings, SettingId id) {
    const OptionalColour *field = field_of(settings, id);
    if (!(setting_table[id].flags & SETTING_OPTIONAL))
        return *(const Colour *)field_of(settings, id);
    return field->is_set ? field->colour
                         : colour_along(&settings->palette, id == SETTING_fast_colour ? 1 : 0);
}

void settings_mix(Settings *mixed, const Settings *from, const Settings *to, SettingId id,
                  float part) {
    if (part <= 0 || part >= 1) {
        settings_copy(mixed, part <= 0 ? from : to, id);
        return;
    }
    const void *first = field_of(from, id), *last = field_of(to, id);
    void *field = settings_field(mixed, id);
    SettingType type = setting_table[id].type;
    if (type == SETTING_NUMBER) {
        float start = *(const float *)first, end = *(const float *)last;
        *(float *)field = CLAMP(start + (end - start) * part, MIN(start, end), MAX(start, end));
    } else if (type == SETTING_INTEGER) {
        int64_t start = *(const int64_t *)first, end = *(const int64_t *)last;
        *(int64_t *)field = start + llround((double)(end - start) * part);
    } else if (type == SETTING_PALETTE) {
        *(Palette *)field = mix_palettes(first, last, part);
    } else {
        OptionalColour colour = {mix_colours(colour_of(from, id), colour_of(to, id), part), true};
        memcpy(field, &colour, setting_table[id].size); // a plain colour is its start
    }
}
