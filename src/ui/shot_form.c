#include "ui/shot_form.h"

#include "settings/scale.h"
#include "ui/widgets.h"

static void send(const UiView *view, const Storyboard *board, CommandKind kind, int moment,
                 double seconds) {
    command_send(
        view->sink,
        &(Command){.kind = kind, .board = (int)board->kind, .index = moment, .amount = seconds});
}

static void show_moment(const UiView *view, const Storyboard *board, int index) {
    bool is_show = board->kind == BOARD_SHOW;
    const Scale scale = {
        .min = is_show ? 3 : .5, .max = is_show ? 3600 : 120, .is_logarithmic = true};
    const struct Moment *moment = &board->each[index];
    g_autofree char *number = g_strdup_printf("%d", index + 1);
    gui_begin_scope(number);
    Box row = box_inset(gui_row(ROW_HEIGHT), 0, 2), button = box_cut_left(&row, is_show ? 116 : 76);
    if (widget_plate("show", button, INK_CONTROL).was_clicked)
        send(view, board, COMMAND_SHOW_MOMENT, index, 0);
    g_autofree char *title = is_show && moment->shape.text ? shape_title(&moment->shape) : NULL;
    widget_tooltip(button, "Go back to this moment", title);
    widget_label(box_cut_left(&button, 26), ALIGN_CENTRE, FONT_BODY, INK_TEXT, number);
    if (title)
        widget_label(button, ALIGN_LEFT, FONT_SMALL, INK_LABEL, title);
    else
        widget_palette(box_inset(button, 6, 7), 3, &moment->settings.palette);
    bool is_removed = widget_icon_button(box_cut_right(&row, 24), ICON_CLOSE, "Remove this moment");

    g_autofree char *seconds = scale_format(moment->seconds);
    g_autofree char *text = is_show || index
                                ? g_strconcat(seconds, is_show ? " s" : " s later", NULL)
                                : g_strdup("Start");
    widget_label(box_cut_right(&row, is_show ? 44 : 64), ALIGN_RIGHT, FONT_SMALL, INK_LABEL, text);
    double position = scale_position(&scale, moment->seconds);
    if ((is_show || index) && widget_slider("seconds", box_inset(row, 4, 0), &position))
        send(view, board, COMMAND_TIME_MOMENT, index, scale_value(&scale, position));
    if (is_removed) send(view, board, COMMAND_REMOVE_MOMENT, index, 0);
    gui_end_scope();
}

void shot_form_show(const UiView *view, BoardKind kind) {
    static const struct {
        const char *title, *play, *before, *after;
    } WORDS[] = {
        [BOARD_SHOT] = {"Make a shot", "Play the shot",
                        "Keep a moment, change the look or the camera, and keep another.",
                        "Playing saves the shot as the last take, ready to export."},
        [BOARD_SHOW] = {"Make a show", "Play the show",
                        "Keep each look, with the words or file that it shows.",
                        "Playing saves the show as a take that repeats. Esc stops it."},
    };
    const Storyboard *board = &view->boards[kind];
    widget_heading(WORDS[kind].title);
    for (int i = 0; i < board->count; i++) show_moment(view, board, i);
    gui_row(board->count ? GAP : 0);
    Box row = gui_row(ROW_HEIGHT + 2);
    bool can_play = board->count >= 2;
    if (can_play && widget_button(box_cut_right(&row, 116), WORDS[kind].play, false))
        send(view, board, COMMAND_PLAY_BOARD, 0, 0);
    box_cut_right(&row, can_play ? GAP : 0);
    if (widget_button(row, "Keep this moment", false)) send(view, board, COMMAND_KEEP_MOMENT, 0, 0);
    gui_row(8);
    widget_paragraph(FONT_SMALL, INK_MUTED, can_play ? WORDS[kind].after : WORDS[kind].before);
}
