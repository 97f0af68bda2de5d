#include "ui/shape_list.h"

#include "ui/widgets.h"

enum { MOST_ROWS = 40 }; // those around the one that shows

typedef enum { EDIT_NONE, EDIT_SHOW, EDIT_RAISE, EDIT_LOWER, EDIT_REMOVE } Edit;

static Edit show_row(const UiView *view, int index) {
    const Event *shape = &view->shapes.each[index];
    Box row = box_inset(gui_row(ROW_HEIGHT - 2), 0, 1);
    Edit edit = EDIT_NONE;
    if (widget_icon_button(box_cut_right(&row, 22), ICON_CLOSE, "Take it off the list"))
        edit = EDIT_REMOVE;
    Box lower = box_cut_right(&row, 22), raise = box_cut_right(&row, 22);
    if (index < view->shapes.count - 1 && widget_icon_button(lower, ICON_DOWN, "Play it later"))
        edit = EDIT_LOWER;
    if (index > 0 && widget_icon_button(raise, ICON_UP, "Play it sooner")) edit = EDIT_RAISE;
    if (widget_plate("show", row, index == view->turn ? INK_CONTROL : 0).was_clicked)
        edit = EDIT_SHOW;
    g_autofree char *title = shape_title(shape);
    widget_label(box_inset(row, 8, 0), ALIGN_LEFT, FONT_BODY,
                 index == view->turn ? INK_ACCENT : INK_LABEL, title);
    return edit;
}

static void send_edit(const UiView *view, Edit edit, int index) {
    int count = view->shapes.count, turn = edit == EDIT_SHOW ? index : view->turn;
    g_autofree Event *shapes = g_memdup2(view->shapes.each, (size_t)count * sizeof(Event));
    int other = index + (edit == EDIT_LOWER) - (edit == EDIT_RAISE);
    shapes[index] = view->shapes.each[other];
    shapes[other] = view->shapes.each[index];
    if (turn == index || turn == other) turn = index + other - turn;
    if (edit == EDIT_REMOVE) {
        memmove(shapes + index, shapes + index + 1, (size_t)(--count - index) * sizeof(Event));
        turn -= index < turn;
    }
    event_send_list(view->sink.events, (Events){shapes, count}, turn < count ? turn : 0);
}

void shape_list_show(const UiView *view) {
    int first = CLAMP(view->turn - MOST_ROWS / 2, 0, MAX(view->shapes.count - MOST_ROWS, 0));
    for (int i = first; i < MIN(view->shapes.count, first + MOST_ROWS); i++) {
        g_autofree char *id = g_strdup_printf("shape %d", i);
        gui_begin_scope(id);
        Edit edit = show_row(view, i);
        gui_end_scope();
        if (edit) send_edit(view, edit, i);
    }
}
