#include "ui/drive_rows.h"

#include "settings/scale.h"

#include <math.h>

enum { POPUP_WIDTH = 250, AMOUNT_WIDTH = 38 };

static const float FIRST_AMOUNT = .2F;

// One whose slider passes 0 stays in the list.
static void set_drive(const UiView *view, Drive drive, bool prunes) {
    SettingsPatch patch = {.values.drive = view->settings->drive, .has[SETTING_drive] = true};
    drives_put(&patch.values.drive, drive, NULL);
    if (prunes) drives_prune(&patch.values.drive);
    event_send_patch(view->sink.events, &patch);
}

static void edit_amount(const UiView *view, Drive drive, Box box) {
    g_autofree char *text =
        drive.amount != 0 ? g_strdup_printf("%+.0f%%", drive.amount * 100) : g_strdup("");
    widget_label(box_cut_right(&box, AMOUNT_WIDTH), ALIGN_RIGHT, FONT_SMALL, INK_TEXT, text);
    // Small amounts are the useful ones, and get most of the slider.
    double position = (1 + copysignf(sqrtf(fabsf(drive.amount)), drive.amount)) / 2;
    if (!widget_slider_from("amount", box, .5, &position)) return;
    drive.amount = (float)(round(100 * (2 * position - 1) * fabs(2 * position - 1)) / 100);
    set_drive(view, drive, false);
}

static void show_signal(const UiView *view, Drive drive) {
    const char *name = signal_name(drive.signal);
    gui_begin_scope(name);
    Box row = gui_row(24), button = box_cut_left(&row, 84);
    if (widget_plate("signal", button, drive.amount != 0 ? INK_CHOSEN : 0).was_clicked)
        set_drive(view, (Drive){drive.setting, drive.signal, drive.amount != 0 ? 0 : FIRST_AMOUNT},
                  true);
    button = box_inset(button, 6, 0);
    widget_progress(box_cut_right(&button, 26), view->signals.value[drive.signal]);
    widget_label(button, ALIGN_LEFT, FONT_BODY, drive.amount != 0 ? INK_TEXT : INK_LABEL, name);
    edit_amount(view, drive, row);
    gui_end_scope();
}

void drive_button(const UiView *view, SettingId id, Box box) {
    const Drives *drives = &view->settings->drive;
    bool is_driven = false;
    for (Signal signal = 0; signal < SIGNAL_COUNT; signal++)
        is_driven |= drives_amount(drives, (int)id, signal) != 0;
    Touch touch = widget_plate("drive", box, 0);
    icon_draw(ICON_WAVE, box, is_driven ? INK_LIVE : touch.is_hovered ? INK_TEXT : INK_MUTED);
    widget_tooltip(box, "Tie it to the music", NULL);
    if (touch.was_clicked) gui_open_popup("signals");
    if (!gui_begin_popup("signals", (Point){box.x, box.y + box.height + 4}, POPUP_WIDTH)) return;
    g_autofree char *name = name_to_label(setting_table[id].name);
    g_autofree char *title = g_strconcat(name, " follows", NULL);
    widget_label(box_inset(gui_row(24), 6, 0), ALIGN_LEFT, FONT_STRONG, INK_TEXT, title);
    for (Signal signal = 0; signal < SIGNAL_COUNT; signal++)
        show_signal(view, (Drive){(int)id, signal, drives_amount(drives, (int)id, signal)});
    gui_end_popup();
}

void drive_show_movement(const UiView *view, SettingId id, Box slider) {
    Scale scale = scale_of_setting(&setting_table[id]);
    Box track = box_inset(slider, SLIDER_INSET, (slider.height - 4) / 2);
    float base =
        (float)scale_position(&scale, *(float *)settings_field((Settings *)view->settings, id));
    float now = (float)scale_position(
        &scale, *(float *)settings_field((Settings *)view->frame_settings, id));
    if (now == base) return;
    gui_fill((Box){track.x + track.width * fminf(base, now), track.y,
                   track.width * fabsf(now - base), 4},
             0, INK_LIVE);
    gui_fill((Box){track.x + track.width * now - 1, track.y - 4, 2, 12}, 1, INK_LIVE);
}

void drive_list(const UiView *view) {
    Drives drives = view->settings->drive; // a row may change them
    for (const Drive *drive = drives.each; drive < drives.each + drives.count; drive++) {
        if (!setting_matters((SettingId)drive->setting, view->settings->scene)) continue;
        g_autofree char *setting = name_to_label(setting_table[drive->setting].name);
        g_autofree char *label = g_strdup_printf("%s · %s", setting, signal_name(drive->signal));
        gui_begin_scope(label);
        Box row = gui_row(24);
        widget_label(box_cut_left(&row, 118), ALIGN_LEFT, FONT_SMALL, INK_LABEL, label);
        if (widget_icon_button(box_cut_right(&row, 22), ICON_CLOSE, "Remove this drive"))
            set_drive(view, (Drive){drive->setting, drive->signal, 0}, true);
        edit_amount(view, *drive, row);
        gui_end_scope();
    }
    gui_row(GAP);
    widget_paragraph(FONT_SMALL, INK_MUTED, "To add a drive, click the wave beside any slider.");
    gui_row(GAP);
}
