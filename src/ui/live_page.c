#include "ui/live_page.h"

#include "ui/rows.h"
#include "ui/shot_form.h"

static void send(const UiView *view, CommandKind kind, int index, const char *text) {
    command_send(view->sink, &(Command){.kind = kind, .index = index, .text = text});
}

static void show_projector(const UiView *view) {
    g_autoptr(GPtrArray) words = g_ptr_array_new_null_terminated(0, g_free, true);
    g_ptr_array_add(words, g_strdup("Off"));
    // One that is not plugged in yet can be chosen too.
    for (int i = 0; i < MAX(MAX(view->displays->count, 2), view->projector + 1); i++) {
        const SDL_Rect *bounds = i < view->displays->count ? &view->displays->bounds[i] : NULL;
        g_ptr_array_add(words, bounds
                                   ? g_strdup_printf("Display %d, %d×%d", i, bounds->w, bounds->h)
                                   : g_strdup_printf("Display %d, unplugged", i));
    }
    int clicked = widget_dropdown("projector", row_with_label("Projector"),
                                  (const char *const *)words->pdata, view->projector + 1);
    if (clicked >= 0) send(view, COMMAND_PROJECTOR, clicked - 1, NULL);
    if (widget_switch("blackout", row_with_label("Blackout (0)"), view->is_black))
        send(view, COMMAND_BLACKOUT, 0, NULL);
}

static void show_crossfader(Gallery *gallery, const UiView *view) {
    g_auto(GStrv) names = gallery_names(gallery);
    Box row = box_inset(gui_row(ROW_HEIGHT), 0, 2);
    for (int side = 0; side < 2; side++) {
        int chosen = 0;
        for (int i = 0; names[i]; i++)
            if (g_ascii_strcasecmp(names[i], view->crossfader->names[side]) == 0) chosen = i;
        int clicked = widget_dropdown(side ? "right" : "left", box_column(row, side, 2, GAP),
                                      (const char *const *)names, chosen);
        if (clicked >= 0) send(view, COMMAND_LOAD_FADER, side, names[clicked]);
    }
    double position = view->crossfader->position;
    if (widget_slider("crossfader", gui_row(ROW_HEIGHT), &position))
        command_send(view->sink,
                     &(Command){.kind = COMMAND_CROSSFADE, .amount = position, .has_amount = true});
}

static void show_bindings(const UiView *view) {
    const GArray *all = view->bindings->all;
    for (guint i = 0; all && i < all->len; i++) {
        const Binding *binding = &g_array_index(all, Binding, i);
        Box row = gui_row(ROW_HEIGHT - 4);
        gui_begin_scope(binding->control);
        bool is_removed = widget_icon_button(box_cut_right(&row, 22), ICON_CLOSE, "Unbind it");
        gui_end_scope();
        widget_label(box_cut_right(&row, 124), ALIGN_RIGHT, FONT_SMALL, INK_MUTED,
                     binding->control);
        g_autofree char *title = binding_title(binding), *label = name_to_label(title);
        widget_label(row, ALIGN_LEFT, FONT_BODY, INK_LABEL, label);
        if (is_removed) send(view, COMMAND_UNBIND, (int)i, NULL);
    }
}

static void show_controllers(const UiView *view) {
    Box row = row_with_label("MIDI");
    if (widget_switch("midi", box_cut_right(&row, 40), view->midi_inputs >= 0))
        send(view, COMMAND_MIDI, 0, NULL);
    if (view->midi_inputs >= 0) {
        g_autofree char *inputs =
            g_strdup_printf(view->midi_inputs == 1 ? "%d input" : "%d inputs", view->midi_inputs);
        widget_label(row, ALIGN_RIGHT, FONT_SMALL, INK_MUTED, inputs);
        show_bindings(view);
        if (widget_button(box_inset(gui_row(ROW_HEIGHT + GAP), 0, GAP / 2.F),
                          view->learning[0] ? "Done" : "Bind knobs and pads", view->learning[0]))
            send(view, COMMAND_LEARN, 0, NULL);
    }
    row = row_with_label("OSC");
    if (widget_switch("osc", box_cut_right(&row, 40), view->osc.address[0]))
        send(view, COMMAND_OSC, 0, NULL);
    if (!view->osc.address[0]) return;
    g_autofree char *counts =
        g_strdup_printf("%" G_GINT64_FORMAT " taken, %" G_GINT64_FORMAT " dropped", view->osc.taken,
                        view->osc.dropped);
    widget_label(box_inset(row, -8, 0), ALIGN_CENTRE, FONT_SMALL, INK_MUTED, counts);
    if (view->osc.dropped) widget_paragraph(FONT_SMALL, INK_MUTED, view->osc.last_fault);
}

void live_page_show(Gallery *gallery, const UiView *view) {
    gui_row(8);
    show_projector(view);
    widget_heading("Crossfader");
    show_crossfader(gallery, view);
    widget_heading("Controllers");
    show_controllers(view);
    shot_form_show(view, BOARD_SHOW);
    gui_row(8);
    if (widget_button(gui_row(ROW_HEIGHT + 2), "Lock as a kiosk (Ctrl+Shift+K)", false))
        send(view, COMMAND_KIOSK, 0, NULL);
    gui_row(12);
}
