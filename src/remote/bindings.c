#include "remote/bindings.h"

#include "settings/number.h"
#include "settings/scale.h"
#include "settings/text_file.h"

#include <glib/gstdio.h>
#include <math.h>

#define OPTIONS "midi"
#define CONTROLS "bindings"

enum { NOTE_ON = 0x90, CONTROL_CHANGE = 0xb0, PITCH_BEND = 0xe0, MOST_MEGABYTES = 1 };

static const double NEAR = .02; // of a knob's travel

static void clear_binding(void *data) {
    Binding *binding = data;
    g_free(binding->control);
    g_free(binding->name);
    g_free(binding->argument);
    *binding = (Binding){0};
}

static Binding *find(const Bindings *bindings, const char *control) {
    for (guint i = 0; bindings->all && i < bindings->all->len; i++)
        if (g_ascii_strcasecmp(g_array_index(bindings->all, Binding, i).control, control) == 0)
            return &g_array_index(bindings->all, Binding, i);
    return NULL;
}

static Binding *bind_target(Bindings *bindings, const char *control) {
    if (!bindings->all) {
        bindings->all = g_array_new(false, true, sizeof(Binding));
        g_array_set_clear_func(bindings->all, clear_binding);
    }
    Binding *binding = find(bindings, control);
    if (!binding) {
        g_array_set_size(bindings->all, bindings->all->len + 1);
        binding = &g_array_index(bindings->all, Binding, bindings->all->len - 1);
    }
    clear_binding(binding);
    *binding = bindings->target;
    binding->control = g_strdup(control);
    bindings->target = (Binding){0};
    return binding;
}

void bindings_await(Bindings *bindings, const char *name, const char *argument) {
    clear_binding(&bindings->target);
    if (name)
        bindings->target =
            (Binding){NULL, g_strdup(name), g_strdup(argument ? argument : ""), -1, -1};
}

void bindings_remove(Bindings *bindings, int index) {
    g_array_remove_index(bindings->all, (guint)index);
}

void bindings_clear(Bindings *bindings) {
    clear_binding(&bindings->target);
    g_clear_pointer(&bindings->all, g_array_unref);
}

bool bindings_load(Bindings *bindings, const char *path, GError **error) {
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) return true;
    g_autofree char *text = text_file_load(path, MOST_MEGABYTES, error);
    g_autoptr(GKeyFile) file = g_key_file_new();
    if (!text || !g_key_file_load_from_data(file, text, strlen(text), G_KEY_FILE_NONE, error)) {
        g_autofree char *aside = g_strconcat(path, ".failed", NULL);
        g_rename(path, aside);
        g_prefix_error(error, "the MIDI bindings were not read, and are kept in %s: ", aside);
        return false;
    }
    bindings->listens = g_key_file_get_boolean(file, OPTIONS, "listen", NULL);
    g_auto(GStrv) controls = g_key_file_get_keys(file, CONTROLS, NULL, NULL);
    for (char **control = controls; control && *control; control++) {
        g_autofree char *line = g_key_file_get_string(file, CONTROLS, *control, NULL);
        if (!line || !*line) continue;
        g_auto(GStrv) words = g_strsplit(line, " ", 2);
        bindings_await(bindings, words[0], words[1]);
        bind_target(bindings, *control);
    }
    return true;
}

bool bindings_save(const Bindings *bindings, const char *path, GError **error) {
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_key_file_set_boolean(file, OPTIONS, "listen", bindings->listens);
    for (guint i = 0; bindings->all && i < bindings->all->len; i++) {
        const Binding *binding = &g_array_index(bindings->all, Binding, i);
        g_autofree char *line = g_strjoin(" ", binding->name, binding->argument, NULL);
        g_key_file_set_string(file, CONTROLS, binding->control, g_strchomp(line));
    }
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0700); // the save tells if there is none
    return g_key_file_save_to_file(file, path, error);
}

// NULL for a message that is no move of a knob and no press of a pad. Free with g_free.
static char *control_of(const MidiMessage *message, double *position) {
    int kind = message->status & 0xf0, channel = (message->status & 0x0f) + 1;
    *position = kind == PITCH_BEND ? (message->data[1] << 7 | message->data[0]) / 16383.
                                   : message->data[1] / 127.;
    if (kind == PITCH_BEND) return g_strdup_printf("bend, channel %d", channel);
    if (kind != CONTROL_CHANGE && (kind != NOTE_ON || *position == 0)) return NULL;
    return g_strdup_printf("%s %d, channel %d", kind == NOTE_ON ? "pad" : "knob", message->data[0],
                           channel);
}

// Whether the knob, on its way from `before`, has met a control that stands at `present`.
static bool takes_over(const Binding *binding, double before, double present) {
    double now = binding->position;
    return present == binding->left_at || fabs(now - present) <= NEAR ||
           (before >= 0 && (before - present) * (now - present) <= 0);
}

static Scale scale_of_knob(SettingId id, const Desk *desk) {
    Scale scale = scale_of_setting(&setting_table[id]);
    if (id == SETTING_particles) scale.min = 1000, scale.max = desk->most_particles;
    return scale;
}

static double position_of(SettingId id, Desk *desk) {
    Scale scale = scale_of_knob(id, desk);
    const void *field = settings_field(&desk->settings, id);
    return scale_position(&scale,
                          scale.is_whole ? (double)*(const int64_t *)field : *(const float *)field);
}

static bool is_number(SettingId id) {
    return setting_table[id].type == SETTING_NUMBER || setting_table[id].type == SETTING_INTEGER;
}

char *binding_title(const Binding *binding) {
    SettingId id = 0;
    bool is_pad = binding->control && g_str_has_prefix(binding->control, "pad");
    bool ignores_argument =
        setting_find(binding->name, &id, NULL) &&
        ((is_number(id) && !is_pad) || setting_table[id].type == SETTING_SWITCH);
    return g_strchomp(
        g_strjoin(" ", binding->name, ignores_argument ? "" : binding->argument, NULL));
}

// The argument that the control asks for, or NULL if it asks for nothing. Free with g_free.
static char *argument_of(Binding *binding, double before, bool is_pad, Desk *desk) {
    double now = binding->position;
    SettingId id = 0;
    bool is_setting = setting_find(binding->name, &id, NULL);
    if (g_str_equal(binding->name, "crossfade")) {
        if (is_pad) now = desk->crossfade < .5;
        if (!is_pad && !takes_over(binding, before, desk->crossfade)) return NULL;
        desk->crossfade = binding->left_at = (float)now;
        return number_format_float((float)now);
    }
    if (is_setting && is_number(id) && !is_pad) {
        Scale scale = scale_of_knob(id, desk);
        if (!takes_over(binding, before, position_of(id, desk))) return NULL;
        return number_format(scale_value(&scale, now));
    }
    if (is_setting && setting_table[id].type == SETTING_SWITCH) {
        bool is_on = *(bool *)settings_field(&desk->settings, id);
        return g_strdup((is_pad ? !is_on : now >= .5) ? "on" : "off");
    }
    // Many buttons are knobs with two positions.
    return is_pad || (now >= .5 && before < .5) ? g_strdup(binding->argument) : NULL;
}

Heard bindings_hear(Bindings *bindings, const MidiMessage *message, Desk *desk, Request *request) {
    double position = 0;
    g_autofree char *control = control_of(message, &position);
    if (control && bindings->target.name) {
        bind_target(bindings, control)->position = position;
        return HEARD_BINDING;
    }
    Binding *binding = control ? find(bindings, control) : NULL;
    if (!binding) return HEARD_NOTHING;
    double before = binding->position;
    binding->position = position;
    g_autofree char *argument =
        argument_of(binding, before, (message->status & 0xf0) == NOTE_ON, desk);
    const char *words[] = {argument && *argument ? argument : NULL, NULL};
    if (!argument || !request_parse(request, binding->name, words, NULL)) return HEARD_NOTHING;
    if (request->verb) return HEARD_REQUEST;
    settings_parse(&desk->settings, request->setting, request->text, NULL);
    if (is_number(request->setting)) binding->left_at = position_of(request->setting, desk);
    return HEARD_REQUEST;
}
