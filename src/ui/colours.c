#include "ui/colours.h"

#include <math.h>

enum { POPUP_WIDTH = 236, PALETTE_POPUP_WIDTH = 300 };

static bool swatch(int index, Box box, Colour colour, bool is_chosen) {
    g_autofree char *id = g_strdup_printf("swatch %d", index);
    Touch touch = gui_touch(id, box);
    float radius = fminf(CONTROL_RADIUS, box.width / 3);
    Box inside = is_chosen ? box_inset(box, 3, 3) : box;
    gui_fill(inside, is_chosen ? radius / 2 : radius, ink_of(colour));
    gui_outline(box, radius, is_chosen ? 1.5F : 1,
                is_chosen || touch.is_hovered ? INK_TEXT : INK_EDGE);
    return touch.was_clicked;
}

bool pick_swatch(Box box, Colour *colour, bool is_set) {
    static const Colour ready[] = {
        {0, 0, 0},      {255, 255, 255}, {255, 59, 78},  {255, 138, 31}, {255, 214, 51},
        {46, 230, 130}, {31, 209, 255},  {56, 102, 255}, {166, 82, 255}, {255, 77, 184},
    };
    int count = G_N_ELEMENTS(ready), clicked = -1;
    for (int i = 0; i < count; i++)
        if (swatch(i, box_column(box, i, count, 4), ready[i],
                   is_set && ink_of(ready[i]) == ink_of(*colour)))
            clicked = i;
    if (clicked >= 0) *colour = ready[clicked];
    return clicked >= 0;
}

static bool picker(Colour *colour) {
    float rgb[] = {(float)colour->red / 255, (float)colour->green / 255, (float)colour->blue / 255};
    if (!gui_colour_picker("picker", rgb)) return false;
    *colour = (Colour){(uint8_t)lroundf(rgb[0] * 255), (uint8_t)lroundf(rgb[1] * 255),
                       (uint8_t)lroundf(rgb[2] * 255)};
    return true;
}

// Beside the panel, so that it hides no other setting.
static Point beside(Box box) {
    return (Point){box.x + box.width + PADDING + GAP, box.y - 10};
}

Pick pick_colour(Box box, Colour *colour, const char *text, bool is_optional, TextEdit *edit) {
    if (widget_plate("colour", box, INK_CONTROL).was_clicked) gui_open_popup("colour");
    Box inside = box_inset(box, 4, 4), chip = box_cut_left(&inside, 36);
    if (text[0] == '#') gui_fill(chip, 4, ink_of(*colour));
    gui_outline(chip, 4, 1, INK_HOVER);
    widget_label(box_inset(inside, 8, 0), ALIGN_LEFT, FONT_BODY, INK_TEXT, text);

    Pick pick = PICK_NONE;
    if (!gui_begin_popup("colour", beside(box), POPUP_WIDTH)) return pick;
    if (pick_swatch(gui_row(18), colour, text[0] == '#')) pick = PICK_CHANGED;
    gui_row(10);
    if (picker(colour)) pick = PICK_CHANGED;
    gui_row(10);
    Box row = gui_row(ROW_HEIGHT);
    if (is_optional && widget_button(box_column(row, 1, 2, GAP), "Auto", false))
        pick = PICK_AUTOMATIC;
    if (widget_value(is_optional ? box_column(row, 0, 2, GAP) : row, edit, text, text, false))
        pick = PICK_TYPED;
    gui_end_popup();
    return pick;
}

static bool choose_built_in(Palette *palette) {
    enum { COLUMNS = 3 };
    bool was_clicked = false;
    Box row = {0};
    for (int i = 0; palette_name(i); i++) {
        if (i % COLUMNS == 0) row = gui_row(44);
        Palette built_in;
        palette_parse(palette_name(i), &built_in, NULL);
        Box cell = box_inset(box_column(row, i % COLUMNS, COLUMNS, 2), 0, 1);
        bool is_chosen = palette_equal(&built_in, palette);
        if (widget_plate(palette_name(i), cell, is_chosen ? INK_HOVER : 0).was_clicked) {
            *palette = built_in;
            was_clicked = true;
        }
        g_autofree char *label = name_to_label(palette_name(i));
        cell = box_inset(cell, 5, 5);
        widget_palette(box_cut_top(&cell, 15), 4, &built_in);
        box_cut_top(&cell, 3);
        widget_label(cell, ALIGN_LEFT, FONT_SMALL, is_chosen ? INK_TEXT : INK_LABEL, label);
    }
    return was_clicked;
}

static bool edit_stops(Palette *palette, int *stop, bool *is_picking) {
    Box row = gui_row(ROW_HEIGHT - 2);
    bool adds = widget_icon_button(box_cut_right(&row, 26), ICON_PLUS, "Add a colour") &&
                palette->count < PALETTE_MOST_COLOURS;
    bool removes = widget_icon_button(box_cut_right(&row, 26), ICON_MINUS, "Remove the colour") &&
                   palette->count > 1;
    box_cut_right(&row, GAP);
    for (int i = 0; i < palette->count; i++)
        if (swatch(i, box_column(row, i, palette->count, 3), palette->colours[i], i == *stop))
            *stop = i, *is_picking = true;

    Colour *chosen = &palette->colours[*stop];
    size_t bytes_after = (size_t)(palette->count - *stop - 1) * sizeof *chosen;
    if (adds) memmove(chosen + 1, chosen, bytes_after + sizeof *chosen);
    if (removes) memmove(chosen, chosen + 1, bytes_after);
    palette->count += adds - removes;
    *stop = MIN(*stop + adds, palette->count - 1);
    return adds || removes;
}

// Every colour by its number, even of a built-in palette. Free with g_free.
static char *list_colours(const Palette *palette) {
    GString *list = g_string_new(NULL);
    for (int i = 0; i < palette->count; i++) {
        g_autofree char *hex = colour_format(palette->colours[i]);
        g_string_append_printf(list, "%s%s", i ? ", " : "", hex);
    }
    return g_string_free(list, false);
}

static Pick edit_own(Palette *palette, TextEdit *edit, int *stop) {
    Pick pick = PICK_NONE;
    bool is_picking = false;
    *stop = CLAMP(*stop, 0, palette->count - 1);
    widget_label(gui_row(ROW_HEIGHT), ALIGN_LEFT, FONT_SMALL, INK_MUTED,
                 "Your own, from slow to fast");
    if (edit_stops(palette, stop, &is_picking)) pick = PICK_CHANGED;
    Box below = gui_row(GAP);
    if (is_picking) gui_open_popup("stop");
    if (gui_begin_popup("stop", beside(below), POPUP_WIDTH)) {
        if (picker(&palette->colours[*stop])) pick = PICK_CHANGED;
        gui_end_popup();
    }
    g_autofree char *list = list_colours(palette);
    if (widget_value(gui_row(ROW_HEIGHT), edit, list, list, false)) pick = PICK_TYPED;
    gui_row(GAP);
    if (widget_button(gui_row(ROW_HEIGHT), "Take from a picture…", false)) pick = PICK_FROM_PICTURE;
    return pick;
}

Pick pick_palette(Box box, Palette *palette, TextEdit *edit, int *stop) {
    Touch touch = gui_touch("palette", box);
    if (touch.was_clicked) gui_open_popup("palette");
    Box bar = box_inset(box, 0, 2);
    widget_palette(bar, CONTROL_RADIUS, palette);
    gui_outline(bar, CONTROL_RADIUS, 1, touch.is_hovered ? INK_TEXT : INK_HOVER);

    if (!gui_begin_popup("palette", beside(box), PALETTE_POPUP_WIDTH)) return PICK_NONE;
    bool chose = choose_built_in(palette);
    gui_row(GAP);
    widget_rule();
    Pick pick = edit_own(palette, edit, stop);
    gui_end_popup();
    return chose ? PICK_CHANGED : pick;
}
