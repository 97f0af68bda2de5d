#include "ui/widgets.h"

#include <math.h>

Box box_cut_left(Box *box, float width) {
    box->x += width;
    box->width -= width;
    return (Box){box->x - width, box->y, width, box->height};
}

Box box_cut_right(Box *box, float width) {
    box->width -= width;
    return (Box){box->x + box->width, box->y, width, box->height};
}

Box box_cut_top(Box *box, float height) {
    box->y += height;
    box->height -= height;
    return (Box){box->x, box->y - height, box->width, height};
}

Box box_inset(Box box, float x, float y) {
    return (Box){box.x + x, box.y + y, box.width - 2 * x, box.height - 2 * y};
}

Box box_column(Box box, int index, int count, float gap) {
    float pitch = (box.width + gap) / (float)count;
    float left = roundf(pitch * (float)index), right = roundf(pitch * (float)(index + 1));
    return (Box){box.x + left, box.y, right - left - gap, box.height};
}

Ink ink_of(Colour colour) {
    return (Ink)colour.red << 24 | (Ink)colour.green << 16 | (Ink)colour.blue << 8 | 0xff;
}

char *name_to_label(const char *name) {
    char *label = g_strdelimit(g_strdup(name), "-", ' ');
    label[0] = g_ascii_toupper(label[0]);
    return label;
}

char *shape_title(const Event *shape) {
    if (shape->kind == EVENT_FILE) return g_filename_display_basename(shape->text);
    return g_strdelimit(g_strdup_printf("\u201c%s\u201d", shape->text), "\r\n", ' ');
}

char *clock_text(double seconds) {
    return g_strdup_printf("%d:%02d", (int)seconds / 60, (int)seconds % 60);
}

void widget_label(Box box, Align align, Font font, Ink ink, const char *text) {
    g_autoptr(GString) shown = g_string_new_len(text, -1);
    Point size = gui_measure(font, text, 0);
    for (const char *end = text + strlen(text); size.x > box.width + 1 && end > text;) {
        end = g_utf8_find_prev_char(text, end);
        if (!end) break;
        g_string_append(g_string_truncate(shown, (size_t)(end - text)), "…");
        size = gui_measure(font, shown->str, 0);
    }
    Point at = {box.x + (box.width - size.x) * (float)align / 2, box.y + (box.height - size.y) / 2};
    gui_text((Point){roundf(at.x), floorf(at.y)}, font, ink, shown->str, 0);
}

void widget_paragraph(Font font, Ink ink, const char *text) {
    Box row = gui_row(ceilf(gui_measure(font, text, gui_row_width()).y));
    gui_text((Point){row.x, row.y}, font, ink, text, row.width);
}

void widget_tooltip(Box box, const char *text, const char *detail) {
    enum { WIDEST = 260 };
    if (!gui_wants_tooltip(box)) return;
    float width = fmaxf(gui_measure(FONT_BODY, text, WIDEST).x,
                        detail ? gui_measure(FONT_SMALL, detail, WIDEST).x : 0);
    gui_begin_tooltip(ceilf(width) + 1);
    widget_paragraph(FONT_BODY, INK_TEXT, text);
    if (detail) {
        gui_row(GAP);
        widget_paragraph(FONT_SMALL, INK_MUTED, detail);
    }
    gui_end_tooltip();
}

void widget_rule(void) {
    gui_fill(gui_row(1), 0, INK_CONTROL);
}

Box widget_heading(const char *title) {
    gui_row(10);
    widget_rule();
    Box row = gui_row(32);
    widget_label(row, ALIGN_LEFT, FONT_STRONG, INK_TEXT, title);
    return row;
}

Touch widget_plate(const char *id, Box box, Ink resting) {
    Touch touch = gui_touch(id, box);
    gui_fill(box, CONTROL_RADIUS,
             touch.is_held      ? INK_CHOSEN
             : touch.is_hovered ? INK_HOVER
                                : resting);
    return touch;
}

bool widget_button(Box box, const char *label, bool is_primary) {
    if (is_primary) gui_fill(box, CONTROL_RADIUS, INK_ACCENT);
    Touch touch = widget_plate(label, box, is_primary ? 0 : INK_CONTROL);
    widget_label(box, ALIGN_CENTRE, is_primary ? FONT_STRONG : FONT_BODY,
                 is_primary ? INK_ON_ACCENT : INK_TEXT, label);
    return touch.was_clicked;
}

bool widget_icon_button(Box box, Icon icon, const char *tip) {
    Touch touch = widget_plate(tip, box, 0);
    icon_draw(icon, box, touch.is_hovered ? INK_TEXT : INK_LABEL);
    widget_tooltip(box, tip, NULL);
    return touch.was_clicked;
}

bool widget_section(const char *title, bool *is_folded) {
    Box row = gui_row(32);
    Touch touch = gui_touch(title, row);
    *is_folded ^= touch.was_clicked;
    icon_draw(*is_folded ? ICON_RIGHT : ICON_DOWN, box_cut_right(&row, 12),
              touch.is_hovered ? INK_TEXT : INK_MUTED);
    widget_label(row, ALIGN_LEFT, FONT_STRONG, INK_TEXT, title);
    return !*is_folded;
}

int widget_tabs(Box box, const char *const *words, int chosen) {
    int count = (int)g_strv_length((char **)words), clicked = chosen;
    float spare = box.width;
    for (int i = 0; i < count; i++) spare -= gui_measure(FONT_STRONG, words[i], 0).x;
    for (int i = 0; i < count; i++) {
        Box tab =
            box_cut_left(&box, gui_measure(FONT_STRONG, words[i], 0).x + spare / (float)count);
        Touch touch = gui_touch(words[i], tab);
        if (touch.was_clicked) clicked = i;
        widget_label(tab, ALIGN_CENTRE, i == chosen ? FONT_STRONG : FONT_BODY,
                     i == chosen || touch.is_hovered ? INK_TEXT : INK_MUTED, words[i]);
        if (i == chosen)
            gui_fill((Box){tab.x + 3, tab.y + tab.height - 2, tab.width - 6, 2}, 0, INK_ACCENT);
    }
    return clicked;
}

static Box disc_at(float x, Box row, float radius) {
    return (Box){x - radius, row.y + row.height / 2 - radius, 2 * radius, 2 * radius};
}

bool widget_switch(const char *id, Box box, bool is_on) {
    Touch touch = gui_touch(id, box);
    Box track = box_inset(box_cut_right(&box, 32), 0, (box.height - 18) / 2);
    gui_fill(track, 9, is_on ? INK_ACCENT : touch.is_hovered ? INK_CHOSEN : INK_HOVER);
    gui_fill(disc_at(track.x + (is_on ? track.width - 9 : 9), track, 6), 6,
             is_on ? INK_ON_ACCENT : INK_LABEL);
    return touch.was_clicked;
}

void widget_progress(Box box, float fraction) {
    Box track = box_inset(box, 0, (box.height - 4) / 2);
    gui_fill(track, 2, INK_HOVER);
    track.width *= CLAMP(fraction, 0, 1);
    if (track.width >= 4) gui_fill(track, 2, INK_ACCENT);
}

bool widget_slider(const char *id, Box box, double *position) {
    return widget_slider_from(id, box, 0, position);
}

bool widget_slider_from(const char *id, Box box, double origin, double *position) {
    Touch touch = gui_touch(id, box);
    Box track = box_inset(box, SLIDER_INSET, (box.height - 4) / 2);
    if (touch.is_held) *position = (touch.mouse.x - track.x) / track.width;
    *position = CLAMP(*position, 0, 1);
    gui_fill(track, 2, INK_HOVER);
    Box filled = {track.x + track.width * (float)fmin(origin, *position), track.y,
                  track.width * (float)fabs(*position - origin), track.height};
    if (filled.width >= 4) gui_fill(filled, 2, INK_ACCENT);
    float radius = touch.is_hovered || touch.is_held ? 7 : 5.5F;
    gui_fill(disc_at(track.x + track.width * (float)*position, track, radius), radius, INK_TEXT);
    return touch.is_held;
}

int widget_segments(Box box, const char *const *words, int chosen) {
    int count = (int)g_strv_length((char **)words), clicked = -1;
    gui_fill(box, CONTROL_RADIUS + 2, INK_CONTROL);
    for (int i = 0; i < count; i++) {
        Box segment = box_column(box_inset(box, 2, 2), i, count, 2);
        Touch touch = gui_touch(words[i], segment);
        if (touch.was_clicked) clicked = i;
        if (i == chosen || touch.is_hovered)
            gui_fill(segment, CONTROL_RADIUS, i == chosen ? INK_CHOSEN : INK_CONTROL);
        widget_label(segment, ALIGN_CENTRE, i == chosen ? FONT_STRONG : FONT_BODY,
                     i == chosen ? INK_TEXT : INK_LABEL, words[i]);
    }
    return clicked;
}

int widget_dropdown(const char *id, Box box, const char *const *words, int chosen) {
    if (widget_plate(id, box, INK_CONTROL).was_clicked) gui_open_popup(id);
    Box inside = box_inset(box, 8, 0);
    icon_draw(ICON_DOWN, box_cut_right(&inside, 12), INK_MUTED);
    widget_label(inside, ALIGN_LEFT, FONT_BODY, INK_TEXT, words[chosen]);

    int clicked = -1;
    if (!gui_begin_popup(id, (Point){box.x, box.y + box.height + 4}, box.width)) return clicked;
    for (int i = 0; words[i]; i++) {
        Box row = box_inset(gui_row(ROW_HEIGHT - 2), -4, 0);
        if (widget_plate(words[i], row, 0).was_clicked) clicked = i;
        widget_label(box_inset(row, 8, 0), ALIGN_LEFT, FONT_BODY,
                     i == chosen ? INK_ACCENT : INK_TEXT, words[i]);
    }
    if (clicked >= 0) gui_close_popup();
    gui_end_popup();
    return clicked;
}

void widget_palette(Box box, float radius, const Palette *palette) {
    Ink stops[PALETTE_MOST_COLOURS] = {0};
    for (int i = 0; i < palette->count; i++) stops[i] = ink_of(palette->colours[i]);
    gui_gradient(box, radius, stops, MAX(palette->count, 1));
}

static FieldTouch edit_field(const char *id, Box box, TextEdit *edit, bool is_shown) {
    FieldTouch touch = gui_text_field(id, box, edit->text, sizeof edit->text, is_shown);
    if (touch.is_active) gui_outline(box, CONTROL_RADIUS, 1, INK_ACCENT);
    edit->is_active = touch.is_active;
    return touch;
}

bool widget_field(Box box, TextEdit *edit, const char *hint) {
    gui_fill(box, CONTROL_RADIUS, INK_CONTROL);
    FieldTouch touch = edit_field(hint, box, edit, true);
    if (!edit->text[0]) widget_label(box_inset(box, 9, 0), ALIGN_LEFT, FONT_BODY, INK_MUTED, hint);
    return touch.was_entered;
}

bool widget_prompt(Box box, TextEdit *edit, const char *hint, const char *verb) {
    float width = fmaxf(56, ceilf(gui_measure(FONT_BODY, verb, 0).x) + 16);
    bool was_clicked = widget_button(box_cut_right(&box, width), verb, false);
    box_cut_right(&box, GAP);
    return widget_field(box, edit, hint) || was_clicked;
}

bool widget_value(Box box, TextEdit *edit, const char *value, const char *shown, bool is_quiet) {
    bool was_active = edit->is_active;
    if (!was_active) g_strlcpy(edit->text, value, sizeof edit->text);
    if (!is_quiet) gui_fill(box, CONTROL_RADIUS, INK_CONTROL);
    FieldTouch touch = edit_field("value", box, edit, was_active);
    if (touch.is_hovered && !touch.is_active) gui_fill(box, CONTROL_RADIUS, INK_CONTROL);
    if (!was_active)
        widget_label(box_inset(box, is_quiet ? 3 : 8, 0), is_quiet ? ALIGN_RIGHT : ALIGN_LEFT,
                     FONT_BODY, value[0] ? INK_TEXT : INK_MUTED, shown);
    return was_active && !touch.is_active && !g_str_equal(edit->text, value);
}
