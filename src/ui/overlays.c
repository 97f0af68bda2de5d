#include "ui/overlays.h"

#include "ui/widgets.h"

#include <math.h>

enum { ACTIVITY_WIDTH = 220 };

static bool is_pale(Colour colour) {
    return colour_brightness(colour) > 1400;
}

// With a faint halo in the opposite tone, to be read over any picture.
static void show_title(Box row, bool is_dark) {
    enum { HALO_COPIES = 5 };
    for (int i = 0; i < HALO_COPIES; i++) {
        float angle = 2 * (float)G_PI * (float)i / HALO_COPIES, reach = 1.6F;
        Box copy = {row.x + reach * cosf(angle), row.y + reach * sinf(angle), row.width,
                    row.height};
        widget_label(copy, ALIGN_CENTRE, FONT_TITLE, is_dark ? 0xffffff30 : 0x00000030,
                     "curlfield");
    }
    widget_label(row, ALIGN_CENTRE, FONT_TITLE, is_dark ? INK_ON_ACCENT : INK_TEXT, "curlfield");
}

void overlay_welcome(const UiView *view, Box free, float opacity) {
    g_autofree char *hint =
        g_strconcat(view->hint, "   ·   Tab for the panel   ·   H for help", NULL);
    float hint_width = fminf(gui_measure(FONT_BODY, hint, 0).x + 2 * PADDING, free.width);
    gui_begin_card(&(CardParams){.id = "welcome",
                                 .at = {free.x + free.width / 2, free.y + free.height * .94F},
                                 .pivot = {.5F, 1},
                                 .width = ceilf(hint_width),
                                 .opacity = opacity,
                                 .is_passive = true,
                                 .is_bare = true});
    if (free.height > 400) show_title(gui_row(84), is_pale(view->settings->background));
    Box row = gui_row(32);
    gui_fill(row, 15, INK_CARD & 0xffffffd0);
    widget_label(box_inset(row, 8, 0), ALIGN_CENTRE, FONT_BODY, INK_TEXT, hint);
    gui_end_card();
}

// Keys, with '|' between them, and what they do.
typedef const char *const HelpLine[2];

static void help_column(Box box, const char *title, HelpLine *lines, size_t count) {
    widget_label(box_cut_top(&box, 26), ALIGN_LEFT, FONT_SMALL, INK_MUTED, title);
    for (size_t i = 0; i < count; i++) {
        Box row = box_inset(box_cut_top(&box, 26), 0, 3);
        g_auto(GStrv) keys = g_strsplit(lines[i][0], "|", -1);
        for (guint k = g_strv_length(keys); k-- > 0;) {
            Box cap =
                box_cut_right(&row, fmaxf(ceilf(gui_measure(FONT_SMALL, keys[k], 0).x) + 12, 21));
            gui_fill(cap, 5, INK_HOVER);
            widget_label(cap, ALIGN_CENTRE, FONT_SMALL, INK_TEXT, keys[k]);
            box_cut_right(&row, 4);
        }
        widget_label(row, ALIGN_LEFT, FONT_BODY, INK_LABEL, lines[i][1]);
    }
}

void overlay_help(const UiView *view, Box free, float opacity) {
    static HelpLine pointer[] = {
        {"Move", "Lead the flow"},
        {"Drag|One finger", "Attract, or stir"},
        {"Right drag|Shift+drag", "Repel"},
        {"Second finger", "Repel, by touch"},
        {"Middle drag|Ctrl+drag", "Orbit"},
        {"Wheel|Ctrl+wheel", "Zoom"},
        {"Wheel|Left|Right", "Other shapes"},
        {"Drop a file|Ctrl+O", "Open"},
        {"Double-click its name", "Reset a setting"},
        {"Click its number", "Type a setting"},
        {"Ctrl+Z|Ctrl+Shift+Z", "Undo, redo"},
        {"Ctrl+S", "Save the piece"},
        {"Ctrl+Shift+K", "Kiosk on and off"},
    };
    static HelpLine keys[] = {
        {"1 to 9", "Presets"},    {"Space", "Pause"},       {"R", "Reset"},
        {"C", "Clear the fluid"}, {"S", "Save a picture"},  {"T", "Record a take"},
        {"Tab", "Panel"},         {"F|F11", "Full screen"}, {"H|Esc", "Close this help"},
        {"B", "Tap the tempo"},   {"N", "Surprise"},        {"0", "Blackout"},
        {"Ctrl+Q", "Quit"},
    };
    gui_begin_card(&(CardParams){.id = "help",
                                 .at = {free.x + free.width / 2, free.y + free.height / 2},
                                 .pivot = {.5F, .5F},
                                 .padding = {22, 12},
                                 .width = fminf(580, free.width),
                                 .opacity = opacity});
    Box row = gui_row(26);
    if (widget_icon_button(box_cut_right(&row, 26), ICON_CLOSE, "Close (H)"))
        view_command(view, COMMAND_HELP, NULL);
    widget_label(row, ALIGN_LEFT, FONT_STRONG, INK_TEXT, "Controls");
    Box columns = gui_row(26 * (G_N_ELEMENTS(keys) + 1) + GAP);
    help_column(box_cut_right(&columns, roundf(columns.width * .38F)), "Keyboard", keys,
                G_N_ELEMENTS(keys));
    box_cut_right(&columns, 32);
    help_column(columns, "Mouse, touch and chords", pointer, G_N_ELEMENTS(pointer));
    gui_end_card();
}

Answer overlay_question(const char *question, const char *verb, Box free) {
    gui_begin_card(&(CardParams){.id = "question",
                                 .at = {free.x + free.width / 2, free.y + free.height / 2},
                                 .pivot = {.5F, .5F},
                                 .padding = {22, 18},
                                 .width = fminf(340, free.width),
                                 .opacity = 1});
    widget_paragraph(FONT_BODY, INK_TEXT, question);
    gui_row(2 * GAP);
    Box row = gui_row(ROW_HEIGHT + 2);
    Answer answer = ANSWER_NONE;
    if (widget_button(box_column(row, 0, 2, GAP), "Cancel", false)) answer = ANSWER_NO;
    if (widget_button(box_column(row, 1, 2, GAP), verb, true)) answer = ANSWER_YES;
    gui_end_card();
    return answer;
}

static void dot(Box *row, Ink ink) {
    Box place = box_cut_left(row, 16);
    gui_fill((Box){place.x, place.y + place.height / 2 - 4, 8, 8}, 4, ink);
}

void overlay_notice(int place, const char *text, bool is_error, Box free, float *top,
                    float opacity) {
    enum { PADDING_Y = 10, DOT = 16 };
    float wrap = fmaxf(fminf(620, free.width - 2 * PADDING - DOT), 40);
    Point size = gui_measure(FONT_BODY, text, wrap);
    g_autofree char *id = g_strdup_printf("notice %d", place);
    gui_begin_card(&(CardParams){.id = id,
                                 .at = {free.x + free.width / 2, *top},
                                 .pivot = {.5F, 0},
                                 .padding = {PADDING, PADDING_Y},
                                 .width = ceilf(size.x) + 2 * PADDING + DOT,
                                 .opacity = opacity,
                                 .is_passive = true});
    Box row = gui_row(ceilf(size.y));
    row.height = 16;
    dot(&row, is_error ? INK_ALERT : INK_ACCENT);
    gui_text((Point){row.x, row.y}, FONT_BODY, INK_TEXT, text, wrap);
    gui_end_card();
    *top += ceilf(size.y) + 2 * PADDING_Y + GAP;
}

// Begins a card below `*corner`, and returns the rest of its first row.
static Box begin_activity(const char *id, Point corner, Ink ink, bool is_passive) {
    gui_begin_card(&(CardParams){.id = id,
                                 .at = corner,
                                 .pivot = {1, 0},
                                 .padding = {PADDING, GAP},
                                 .width = ACTIVITY_WIDTH,
                                 .opacity = 1,
                                 .is_passive = is_passive});
    Box row = gui_row(22);
    dot(&row, ink);
    return row;
}

static void end_activity(Point *corner) {
    corner->y = gui_row(0).y + 2 * GAP;
    gui_end_card();
}

static void show_skeletons(const HandFrame *frame) {
    Box box = box_inset(
        gui_row(gui_row_width() / (frame->aspect > 1 ? frame->aspect : 4.F / 3) + 12), 0, 6);
    gui_fill(box, CONTROL_RADIUS, INK_CONTROL);
    for (int i = 0; i < frame->count; i++) {
        Point joints[HAND_LANDMARKS];
        for (int j = 0; j < HAND_LANDMARKS; j++) {
            const float *landmark = frame->hands[i].landmarks[j];
            joints[j] = (Point){box.x + box.width * CLAMP(landmark[0], 0, 1),
                                box.y + box.height * CLAMP(landmark[1], 0, 1)};
        }
        for (int j = 0; j < HAND_BONES; j++)
            gui_line((Point[]){joints[hand_bones[j][0]], joints[hand_bones[j][1]]}, 2, 1.5F,
                     INK_LABEL);
        gui_fill((Box){joints[INDEX_TIP].x - 3, joints[INDEX_TIP].y - 3, 6, 6}, 3, INK_LIVE);
    }
}

static void show_export(const UiView *view, Point *corner) {
    Box row = begin_activity("export", *corner, INK_ACCENT, false);
    if (widget_icon_button(box_cut_right(&row, 22), ICON_CLOSE, "Cancel the export"))
        view_command(view, COMMAND_CANCEL_EXPORT, NULL);
    g_autofree char *done = g_strdup_printf("Exporting  %.0f%%", view->export_progress * 100);
    widget_label(row, ALIGN_LEFT, FONT_BODY, INK_TEXT, done);
    if (view->export_seconds_left >= 0) {
        g_autofree char *time = clock_text(view->export_seconds_left);
        g_autofree char *left = g_strconcat(time, " left", NULL);
        widget_label(box_inset(row, 4, 0), ALIGN_RIGHT, FONT_SMALL, INK_MUTED, left);
    }
    widget_progress(gui_row(14), (float)view->export_progress);
    end_activity(corner);
}

static void show_sign(const char *text, Ink ink, Point *corner) {
    widget_label(begin_activity(text, *corner, ink, true), ALIGN_LEFT, FONT_BODY, INK_TEXT, text);
    end_activity(corner);
}

static void show_watchers(const UiView *view, Point *corner) {
    if (view->osc.address[0]) {
        g_autofree char *text = g_strconcat("OSC on ", view->osc.address, NULL);
        show_sign(text, view->osc.is_public ? INK_ALERT : INK_LIVE, corner);
    }
    if (view->camera) {
        Box row = begin_activity("camera", *corner, INK_LIVE, true);
        widget_label(row, ALIGN_LEFT, FONT_BODY, INK_TEXT, view->camera);
        if (view->settings->hand_view && view->hands.count) show_skeletons(&view->hands);
        end_activity(corner);
    }
    if (view->listening) {
        widget_label(begin_activity("listening", *corner, INK_LIVE, true), ALIGN_LEFT, FONT_BODY,
                     INK_TEXT, view->listening);
        widget_progress(gui_row(14), view->signals.value[SIGNAL_LEVEL]);
        end_activity(corner);
    }
}

float overlay_activities(const UiView *view, Box free, bool is_bare) {
    Point corner = {free.x + free.width, free.y};
    show_watchers(view, &corner);
    if (is_bare) return 0;
    if (view->learning[0]) {
        begin_activity("learning", corner, INK_ACCENT, true);
        widget_paragraph(FONT_BODY, INK_TEXT, view->learning);
        end_activity(&corner);
    }
    if (view->is_black) show_sign("Blackout; 0 ends it", INK_ALERT, &corner);
    if (view->is_recording) {
        Box row = begin_activity("take", corner, INK_ALERT, true);
        g_autofree char *time = clock_text(view->take_seconds);
        widget_label(row, ALIGN_LEFT, FONT_BODY, INK_TEXT, "Recording");
        widget_label(row, ALIGN_RIGHT, FONT_BODY, INK_MUTED, time);
        end_activity(&corner);
    }
    if (view->is_exporting) show_export(view, &corner);
    if (view->loading[0]) {
        g_autofree char *name = g_utf8_make_valid(view->loading, -1);
        widget_label(begin_activity("loading", corner, INK_ACCENT, true), ALIGN_LEFT, FONT_BODY,
                     INK_TEXT, name);
        widget_progress(gui_row(14), view->loading_progress);
        end_activity(&corner);
    }
    return corner.y > free.y ? ACTIVITY_WIDTH + GAP : 0;
}
