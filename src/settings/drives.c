#include "settings/drives.h"

#include "settings/number.h"
#include "settings/settings.h"

bool setting_can_be_driven(int setting) {
    return setting_table[setting].type == SETTING_NUMBER &&
           !(setting_table[setting].flags & (SETTING_MACHINE | SETTING_RESTARTS));
}

static bool refuse_signal(const char *word, GError **error) {
    g_autoptr(GString) list = g_string_new(NULL);
    for (Signal signal = 0; signal < SIGNAL_COUNT; signal++)
        g_string_append_printf(list, "%s%s", signal ? ", " : "", signal_name(signal));
    return error_usage(error, "unknown signal '%s'; use one of %s", word, list->str);
}

static bool parse_drive(const char *text, Drive *drive, GError **error) {
    g_auto(GStrv) words = g_regex_split_simple("\\s+", text, G_REGEX_RAW, 0);
    if (g_strv_length(words) != 3)
        return error_usage(
            error, "'%s' is not a setting, a signal and an amount, such as 'speed bass 0.2'", text);
    SettingId id = 0;
    double amount = 0;
    if (!setting_find(words[0], &id, error) || !number_parse(words[2], &amount, error))
        return false;
    if (!setting_can_be_driven((int)id))
        return error_usage(
            error, "%s cannot be driven; only numbers that glide and belong to the look can",
            words[0]);
    if (!signal_find(words[1], &drive->signal)) return refuse_signal(words[1], error);
    if (amount < -1 || amount > 1)
        return error_usage(error, "the amount '%s' is out of range; use -1 to 1", words[2]);
    drive->setting = (int)id;
    drive->amount = (float)amount;
    return true;
}

bool drives_parse(const char *text, Drives *drives, GError **error) {
    Drives parsed = {0};
    g_auto(GStrv) parts = g_strsplit(text, ";", -1);
    for (char **part = parts; *part; part++) {
        Drive drive = {0};
        if (!*g_strstrip(*part) || !g_ascii_strcasecmp(*part, NO_DRIVES)) continue;
        if (!parse_drive(*part, &drive, error) || !drives_put(&parsed, drive, error)) return false;
    }
    *drives = parsed;
    return true;
}

char *drives_format(const Drives *drives) {
    GString *text = g_string_new(drives->count ? NULL : NO_DRIVES);
    for (const Drive *drive = drives->each; drive < drives->each + drives->count; drive++) {
        g_autofree char *amount = number_format_float(drive->amount);
        g_string_append_printf(text, "%s%s %s %s", text->len ? "; " : "",
                               setting_table[drive->setting].name, signal_name(drive->signal),
                               amount);
    }
    return g_string_free(text, false);
}

// `count` if there is none.
static int find(const Drives *drives, int setting, Signal signal) {
    int i = 0;
    while (i < drives->count &&
           (drives->each[i].setting != setting || drives->each[i].signal != signal))
        i++;
    return i;
}

bool drives_put(Drives *drives, Drive drive, GError **error) {
    int i = find(drives, drive.setting, drive.signal);
    if (i == MOST_DRIVES) return error_usage(error, "there can be %d drives at most", MOST_DRIVES);
    drives->each[i] = drive;
    drives->count = MAX(drives->count, i + 1);
    return true;
}

bool drives_put_all(Drives *drives, const Drives *more, GError **error) {
    for (int i = 0; i < more->count; i++)
        if (!drives_put(drives, more->each[i], error)) return false;
    return true;
}

void drives_prune(Drives *drives) {
    Drives kept = {0};
    for (int i = 0; i < drives->count; i++)
        if (drives->each[i].amount != 0) kept.each[kept.count++] = drives->each[i];
    *drives = kept;
}

float drives_amount(const Drives *drives, int setting, Signal signal) {
    int i = find(drives, setting, signal);
    return i < drives->count ? drives->each[i].amount : 0;
}

bool drives_are_valid(const Drives *drives) {
    if (drives->count < 0 || drives->count > MOST_DRIVES) return false;
    for (const Drive *drive = drives->each; drive < drives->each + drives->count; drive++)
        if (drive->setting < 0 || drive->setting >= SETTING_COUNT ||
            !setting_can_be_driven(drive->setting) || (unsigned)drive->signal >= SIGNAL_COUNT ||
            !(drive->amount >= -1 && drive->amount <= 1))
            return false;
    return true;
}
