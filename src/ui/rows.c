#include "ui/rows.h"

#include "settings/scale.h"
#include "ui/colours.h"
#include "ui/drive_rows.h"

enum {
    LABEL_WIDTH = 112,
    VALUE_WIDTH = 46,
    DRIVE_WIDTH = 18,
    AUTO_WIDTH = 38,
    LONGEST_SHOWN_UNIT = 3
};

// `value` is of the type that the setting's field has.
static void set(const RowParams *params, SettingId id, const void *value) {
    SettingsPatch patch = {0};
    memcpy(settings_field(&patch.values, id), value, setting_table[id].size);
    patch.has[id] = true;
    if (!settings_agree(&patch.values, params->settings, id))
        event_send_patch(params->sink.events, &patch);
}

static void set_number(const RowParams *params, SettingId id, double value) {
    if (setting_table[id].type == SETTING_INTEGER)
        set(params, id, &(int64_t){(int64_t)value});
    else
        set(params, id, &(float){(float)value});
}

static void set_typed(const RowParams *params, SettingId id, const char *text) {
    command_send(params->sink,
                 &(Command){.kind = COMMAND_TYPE_SETTING, .setting = id, .text = text});
}

static void ask_for_file(const RowParams *params, SettingId id) {
    command_send(params->sink, &(Command){.kind = COMMAND_CHOOSE_SETTING, .setting = id});
}

Box row_with_label(const char *label) {
    Box row = box_inset(gui_row(ROW_HEIGHT), 0, 2);
    widget_label(box_cut_left(&row, LABEL_WIDTH), ALIGN_LEFT, FONT_BODY, INK_LABEL, label);
    return row;
}

// The range with its unit, the default and the flag. Free with g_free.
static char *describe(const Setting *setting) {
    GString *text = g_string_new(NULL);
    if (setting->type == SETTING_NUMBER || setting->type == SETTING_INTEGER) {
        g_autofree char *min = scale_format(setting->min);
        g_autofree char *max = scale_format(setting->max);
        g_string_append_printf(text, "%s to %s%s%s\n", min, max, setting->unit[0] ? " " : "",
                               setting->unit);
    }
    g_string_append_printf(text, "Double-click its name for the default: %s\n--%s",
                           setting->default_text[0] ? setting->default_text : "none",
                           setting->name);
    return g_string_free(text, false);
}

static void explain(const RowParams *params, SettingId id, Box control) {
    const Setting *setting = &setting_table[id];
    Box row = {control.x - LABEL_WIDTH, control.y, LABEL_WIDTH, control.height};
    Box name = row;
    if (id == SETTING_particles) name.width -= AUTO_WIDTH + 6;
    if (gui_touch("label", name).was_double_clicked) set_typed(params, id, setting->default_text);
    row.width += control.width;
    g_autofree char *detail = gui_wants_tooltip(row) ? describe(setting) : NULL;
    widget_tooltip(row, setting->help, detail);
}

static void edit_value(const RowParams *params, SettingId id, Box box, const char *shown,
                       bool is_quiet) {
    g_autofree char *value = settings_format(params->settings, id);
    TextEdit *edit = &params->rows->edits[id];
    if (widget_value(box, edit, value, shown ? shown : value, is_quiet))
        set_typed(params, id, edit->text);
}

// A switch between an automatic count and the one that is shown, which it returns.
static double edit_auto_count(const RowParams *params, Box box) {
    int64_t set_count = params->settings->particles;
    bool is_auto = set_count == AUTO_COUNT;
    double count = (double)(is_auto && params->view ? params->view->particles : set_count);
    Touch touch = widget_plate("auto", box, is_auto ? INK_CONTROL : 0);
    widget_label(box, ALIGN_CENTRE, FONT_SMALL, is_auto ? INK_ACCENT : INK_LABEL, "Auto");
    if (touch.was_clicked) set_number(params, SETTING_particles, is_auto ? count : AUTO_COUNT);
    return count;
}

static void edit_number(const RowParams *params, SettingId id, Box box, double value) {
    const Setting *setting = &setting_table[id];
    Scale scale = scale_of_setting(setting);
    if (id == SETTING_particles) {
        scale.min = 1000;
        scale.max = params->most_particles;
        value =
            edit_auto_count(params, (Box){box.x - AUTO_WIDTH - 6, box.y, AUTO_WIDTH, box.height});
    }
    if (scale.is_whole && !scale.is_logarithmic && scale.max > 1e6) { // such as a seed
        if (widget_icon_button(box_cut_right(&box, 26), ICON_RIGHT, "Try the next"))
            set_number(params, id, value < scale.max ? value + 1 : scale.min);
        edit_value(params, id, box, NULL, false);
        return;
    }
    g_autofree char *digits = scale_format(value);
    const char *unit = strlen(setting->unit) <= LONGEST_SHOWN_UNIT ? setting->unit : "";
    if (g_str_has_prefix(unit, "1/")) unit++;
    if (g_str_equal(unit, "x")) unit = "×";
    if (g_str_has_prefix(setting->unit, "deg")) unit = "°";
    g_autofree char *shown = g_strconcat(digits, g_ascii_isalpha(unit[0]) ? " " : "", unit, NULL);
    bool is_typed = params->rows->edits[id].is_active;
    Box number = box_cut_right(&box, is_typed ? box.width : VALUE_WIDTH);
    bool has_drives = !is_typed && params->view && setting_can_be_driven((int)id);
    Box button = box_cut_right(&box, is_typed ? 0 : DRIVE_WIDTH);
    if (has_drives) drive_button(params->view, id, button);
    double position = scale_position(&scale, value);
    if (!is_typed && widget_slider("slider", box, &position))
        set_number(params, id, scale_value(&scale, position));
    if (has_drives) drive_show_movement(params->view, id, box);
    edit_value(params, id, number, shown, true);
}

static void edit_choice(const RowParams *params, SettingId id, Box box, bool as_segments) {
    g_auto(GStrv) words = g_strsplit(setting_table[id].choices, "|", -1);
    g_autoptr(GPtrArray) labels = g_ptr_array_new_null_terminated(0, g_free, true);
    for (char **word = words; *word; word++) g_ptr_array_add(labels, name_to_label(*word));
    const char *const *shown = (const char *const *)labels->pdata;
    int chosen = *(int *)settings_field((Settings *)params->settings, id);
    int clicked = as_segments ? widget_segments(box, shown, chosen)
                              : widget_dropdown("choice", box, shown, chosen);
    if (clicked >= 0) set(params, id, &clicked);
}

static void edit_colour(const RowParams *params, SettingId id, Box box, Colour colour) {
    TextEdit *edit = &params->rows->edits[id];
    bool is_optional = setting_table[id].flags & SETTING_OPTIONAL;
    g_autofree char *value = settings_format(params->settings, id);
    Pick pick = pick_colour(box, &colour, value, is_optional, edit);
    // The brush changes colour often, so its swatches are always at hand.
    bool is_brush = id == SETTING_dye_colour;
    if (is_brush && pick_swatch(box_inset(gui_row(ROW_HEIGHT + 4), 0, 4), &colour, value[0] == '#'))
        pick = PICK_CHANGED;
    if (is_brush && pick) set(params, SETTING_rainbow, &(bool){false});
    if (pick == PICK_TYPED)
        set_typed(params, id, edit->text);
    else if (pick) // a plain colour is the start of an optional one
        set(params, id,
            pick == PICK_CHANGED ? &(OptionalColour){colour, true} : &(OptionalColour){0});
}

static void edit_palette(const RowParams *params, SettingId id, Box box, Palette palette) {
    TextEdit *edit = &params->rows->edits[id];
    Pick pick = pick_palette(box, &palette, edit, &params->rows->stop);
    if (pick == PICK_FROM_PICTURE)
        ask_for_file(params, id);
    else if (pick == PICK_TYPED)
        set_typed(params, id, edit->text);
    else if (pick)
        set(params, id, &palette);
}

static void edit_text(const RowParams *params, SettingId id, Box box, const char *text) {
    bool is_file = setting_table[id].flags & SETTING_FILE;
    if (is_file && widget_icon_button(box_cut_right(&box, 26), ICON_FOLDER, "Choose a file"))
        ask_for_file(params, id);
    g_autofree char *shown = is_file ? g_filename_display_basename(text) : g_strdup(text);
    // The help of a setting that is typed ends in an example.
    const char *example = strstr(setting_table[id].help, "such as ");
    g_autofree char *blank = is_file   ? g_strdup("None")
                             : example ? g_strconcat("e.g. ", example + strlen("such as "), NULL)
                                       : g_strdup("Default");
    edit_value(params, id, box, text[0] ? shown : blank, false);
}

void row_of_setting(const RowParams *params, SettingId id) {
    const Setting *setting = &setting_table[id];
    if (setting->type == SETTING_DRIVES) {
        drive_list(params->view);
        return;
    }
    const void *field = settings_field((Settings *)params->settings, id);
    g_autofree char *label = name_to_label(setting->name);
    gui_begin_scope(setting->name);
    Box box = row_with_label(label);
    explain(params, id, box);
    switch (setting->type) {
    case SETTING_NUMBER: edit_number(params, id, box, *(const float *)field); break;
    case SETTING_INTEGER: edit_number(params, id, box, (double)*(const int64_t *)field); break;
    case SETTING_CHOICE: edit_choice(params, id, box, false); break;
    case SETTING_SWITCH:
        if (widget_switch("switch", box, *(const bool *)field))
            set(params, id, &(bool){!*(const bool *)field});
        break;
    case SETTING_COLOUR: edit_colour(params, id, box, *(const Colour *)field); break;
    case SETTING_PALETTE: edit_palette(params, id, box, *(const Palette *)field); break;
    case SETTING_TEXT: edit_text(params, id, box, field); break;
    case SETTING_DRIVES: break;
    }
    gui_end_scope();
}

void row_of_segments(const RowParams *params, SettingId id) {
    edit_choice(params, id, gui_row(32), true);
}

void row_greyed_out(SettingId id, const char *reason) {
    g_autofree char *label = name_to_label(setting_table[id].name);
    widget_label(row_with_label(label), ALIGN_RIGHT, FONT_SMALL, INK_MUTED, reason);
}
