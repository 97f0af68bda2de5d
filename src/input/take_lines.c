#include "input/take_lines.h"

#include "input/take_format.h"
#include "settings/number.h"
#include "settings/text_file.h"

static void add_number(GString *line, float value, double most) {
    g_autofree char *number = number_format_float(CLAMP(value, (float)-most, (float)most));
    g_string_append_printf(line, " %s", number);
}

static void add_text(GString *line, const char *text) {
    g_autofree char *quoted = text_file_quote(text);
    if (*text) g_string_append_printf(line, " %s", quoted);
}

static void add_settings(GPtrArray *lines, const SettingsPatch *patch, const char *folder) {
    // Settings on consecutive lines change as one, so two changes need a line between them.
    if (lines->len && g_str_has_prefix(lines->pdata[lines->len - 1], "set "))
        g_ptr_array_add(lines, g_strdup("wait"));
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        if (!patch->has[id]) continue;
        g_autofree char *value = text_file_format_setting(&patch->values, id, folder);
        g_ptr_array_add(lines,
                        g_strchomp(g_strdup_printf("set %s %s", setting_table[id].name, value)));
    }
}

static void add_eases(GPtrArray *lines, const Event *event) {
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        if (!event->patch->has[id]) continue;
        g_autofree char *value = settings_format(&event->patch->values, id);
        g_autofree char *seconds = number_format_float(event->x);
        g_ptr_array_add(lines, g_strdup_printf("ease %s %s %s %s", setting_table[id].name, value,
                                               seconds, take_curve_words[event->curve]));
    }
}

void take_lines_add(GPtrArray *lines, const Event *event, const char *folder) {
    if (event->kind == EVENT_SET) {
        add_settings(lines, event->patch, folder);
        return;
    }
    if (event->kind == EVENT_EASE) {
        add_eases(lines, event);
        return;
    }
    GString *line = g_string_new(take_event_words[event->kind]);
    switch (event->kind) {
    case EVENT_POINTER:
        add_number(line, event->x, MOST_POSITION);
        add_number(line, event->y, MOST_POSITION);
        g_string_append_printf(line, " %s", take_state_words[event->state]);
        if (event->pointer) g_string_append_printf(line, " %d", event->pointer);
        break;
    case EVENT_ORBIT:
        add_number(line, event->x, TAKE_MOST_TURN);
        add_number(line, event->y, TAKE_MOST_TURN);
        break;
    case EVENT_ZOOM: add_number(line, event->x, TAKE_MOST_ZOOM); break;
    case EVENT_BLACKOUT:
        g_string_append_printf(line, " %s", take_switch_words[event->x > 0]);
        break;
    case EVENT_LAG:
    case EVENT_LIST: g_string_append_printf(line, " %.0f", event->x); break;
    case EVENT_FADE:
    case EVENT_PAUSE: add_number(line, event->x, TAKE_MOST_SECONDS); break;
    case EVENT_SIZE:
        g_string_append_printf(line, " %d %d", event->size.width, event->size.height);
        break;
    case EVENT_TEXT:
    case EVENT_MOVEMENT:
    case EVENT_FIELD: add_text(line, event->text); break;
    case EVENT_SIGNALS:
        for (int i = 0; i < HEARD_SIGNALS; i++)
            add_number(line, signals_unpack(event->signals).value[i], 1);
        break;
    case EVENT_AUDIO:
    case EVENT_FILE:
    case EVENT_FAILED: {
        g_autofree char *path = text_file_shorten_path(event->text, folder);
        add_text(line, path);
        if (event->kind == EVENT_AUDIO && *path) add_number(line, event->x, TAKE_MOST_SECONDS);
        break;
    }
    default: break;
    }
    g_ptr_array_add(lines, g_string_free(line, false));
}
