#include "ui/shot_form.h"

#include "settings/scale.h"
#include "ui/widgets.h"

static void send(const UiView *view, CommandKind kind, int moment, double seconds) {
    command_send(view->sink, &(Command){.kind = kind, .moment = moment, .seconds = seconds});
}

static void show_moment(const UiView *view, int index) {
    static const Scale SECONDS = {.min = .5, .max = 120, .is_logarithmic = true};
    const struct Moment *moment = &view->storyboard->each[index];
    g_autofree char *number = g_strdup_printf("%d", index + 1);
    gui_begin_scope(number);
    Box row = box_inset(gui_row(ROW_HEIGHT), 0, 2), button = box_cut_left(&row, 76);
    if (widget_plate("show", button, INK_CONTROL).was_clicked)
        send(view, COMMAND_SHOW_MOMENT, index, 0);
    widget_tooltip(button, "Go back to this moment", NULL);
    widget_label(box_cut_left(&button, 26), ALIGN_CENTRE, FONT_BODY, INK_TEXT, number);
    widget_palette(box_inset(button, 6, 7), 3, &moment->settings.palette);
    bool is_removed = widget_icon_button(box_cut_right(&row, 24), ICON_CLOSE, "Remove this moment");

    g_autofree char *seconds = scale_format(moment->seconds);
    g_autofree char *text = index ? g_strdup_printf("%s s later", seconds) : g_strdup("Start");
    widget_label(box_cut_right(&row, 64), ALIGN_RIGHT, FONT_SMALL, INK_LABEL, text);
    double position = scale_position(&SECONDS, moment->seconds);
    if (index && widget_slider("seconds", box_inset(row, 4, 0), &position))
        send(view, COMMAND_TIME_MOMENT, index, scale_value(&SECONDS, position));
    if (is_removed) send(view, COMMAND_REMOVE_MOMENT, index, 0);
    gui_end_scope();
}

void shot_form_show(const UiView *view) {
    widget_label(gui_row(32), ALIGN_LEFT, FONT_STRONG, INK_TEXT, "Make a shot");
    for (int i = 0; i < view->storyboard->count; i++) show_moment(view, i);
    gui_row(view->storyboard->count ? GAP : 0);
    Box row = gui_row(ROW_HEIGHT + 2);
    bool can_play = view->storyboard->count >= 2;
    if (can_play && widget_button(box_cut_right(&row, 112), "Play the shot", false))
        send(view, COMMAND_PLAY_SHOT, 0, 0);
    box_cut_right(&row, can_play ? GAP : 0);
    if (widget_button(row, "Keep this moment", false)) send(view, COMMAND_KEEP_MOMENT, 0, 0);
    gui_row(8);
    widget_paragraph(FONT_SMALL, INK_MUTED,
                     can_play ? "Playing saves the shot as the last take, ready to export."
                              : "Keep a moment, change the look or the camera, and keep another.");
}
