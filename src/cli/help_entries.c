#include "cli/help_entries.h"

#include "cli/options.h"
#include "settings/number.h"
#include "settings/preset.h"

char *help_palette_names(const char *separator) {
    GString *names = g_string_new(NULL);
    for (int i = 0; palette_name(i); i++)
        g_string_append_printf(names, "%s%s", i ? separator : "", palette_name(i));
    return g_string_free(names, false);
}

static char *words_of(const char *choices) {
    return g_strdelimit(g_strdup(choices), "|", ' ');
}

static HelpEntry describe_flag(const Flag *flag) {
    HelpEntry entry = {
        .heading = flag->heading,
        .name = flag->name,
        .summary = flag->help,
        .value = g_strdup(flag->value),
        .words = flag->type == FLAG_WORD ? words_of(flag->value) : NULL,
        .takes_file = flag->type == FLAG_PATH,
    };
    g_autofree char *built_in = NULL;
    if (flag->offset == offsetof(Options, preset)) {
        g_auto(GStrv) names = preset_built_in_names();
        entry.words = g_strjoinv(" ", names);
        built_in = g_strjoinv(", ", names);
    }
    entry.help = g_strjoin(". Built in: ", flag->help, built_in, NULL);
    return entry;
}

static HelpEntry describe_setting(const Setting *setting) {
    static const char *const placeholders[] = {
        [SETTING_NUMBER] = "N",      [SETTING_INTEGER] = "N",       [SETTING_SWITCH] = "on|off",
        [SETTING_COLOUR] = "COLOUR", [SETTING_PALETTE] = "PALETTE", [SETTING_TEXT] = "TEXT",
        [SETTING_DRIVES] = "DRIVE",
    };
    HelpEntry entry = {.name = setting->name,
                       .summary = setting->help,
                       .takes_file = setting->flags & SETTING_FILE};
    const char *placeholder = setting->choices ? setting->choices : placeholders[setting->type];
    entry.value = g_strdup(entry.takes_file ? "FILE" : placeholder);
    if (strchr(entry.value, '|')) entry.words = words_of(entry.value);

    GString *help = g_string_new(setting->help);
    if (setting->type == SETTING_PALETTE) {
        g_autofree char *names = help_palette_names(", ");
        g_string_append_printf(help, ". Built in: %s", names);
        entry.words = help_palette_names(" ");
    }
    if (setting->type == SETTING_NUMBER || setting->type == SETTING_INTEGER) {
        g_autofree char *min = number_format(setting->min);
        g_autofree char *max = number_format(setting->max);
        g_string_append_printf(help, " (%s to %s%s%s; default %s)", min, max,
                               *setting->unit ? " " : "", setting->unit, setting->default_text);
    } else if (*setting->default_text) {
        g_string_append_printf(help, " (default %s)", setting->default_text);
    }
    entry.help = g_string_free(help, false);
    return entry;
}

static void clear_entry(void *item) {
    HelpEntry *entry = item;
    g_free(entry->value);
    g_free(entry->words);
    g_free(entry->help);
}

static void append(GArray *entries, HelpEntry entry) {
    entry.letter = options_letter(entry.name);
    g_array_append_val(entries, entry);
}

GArray *help_entries(void) {
    GArray *entries = g_array_new(false, false, sizeof(HelpEntry));
    g_array_set_clear_func(entries, clear_entry);
    for (const Flag *flag = flag_table; flag->name; flag++) append(entries, describe_flag(flag));
    SettingGroup group;
    for (int i = 0; setting_group(i, &group); i++) {
        for (SettingId id = group.first; id < group.end; id++) {
            HelpEntry entry = describe_setting(&setting_table[id]);
            entry.heading = id == group.first ? group.title : NULL;
            append(entries, entry);
        }
    }
    return entries;
}
