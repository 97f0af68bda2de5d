#include "ui/sound_page.h"

#include "ui/widgets.h"

#include <math.h>

void sound_sources_show(const UiView *view) {
    static const char *const words[] = {"Off", "Song", "System", "Mic", NULL};
    static const char *const sources[] = {[HEARS_SYSTEM] = "system", [HEARS_MICROPHONE] = "mic"};
    Box row = gui_row(30);
    int clicked = widget_segments(row, words, (int)view->hears);
    widget_tooltip(row, "Dance to a song, to what the computer is playing, or to the microphone",
                   NULL);
    if (clicked == HEARS_SONG)
        view_command(view, COMMAND_CHOOSE_SONG, NULL);
    else if (clicked >= 0)
        view_command(view, COMMAND_HEAR, sources[clicked]);
}

static void show_song(SoundPage *page, const UiView *view) {
    if (!page->is_seeking) page->position = fmin(view->song_time / view->song_seconds, 1);
    double time = page->position * view->song_seconds;
    Box row = gui_row(ROW_HEIGHT);
    g_autofree char *now = clock_text(time);
    g_autofree char *end = clock_text(view->song_seconds);
    g_autofree char *times = g_strdup_printf("%s / %s", now, end);
    widget_label(box_cut_right(&row, 92), ALIGN_RIGHT, FONT_SMALL, INK_MUTED, times);
    widget_label(row, ALIGN_LEFT, FONT_BODY, INK_TEXT, view->song);
    bool was_seeking = page->is_seeking;
    page->is_seeking =
        widget_slider("seek", box_inset(gui_row(18), -SLIDER_INSET, 0), &page->position);
    if (was_seeking && !page->is_seeking)
        command_send(view->sink, &(Command){.kind = COMMAND_SEEK, .amount = time});
}

static void show_meter(const UiView *view) {
    enum { COLUMNS = 2, ROWS = (HEARD_SIGNALS + 1) / COLUMNS, HEIGHT = 18 };
    Box all = gui_row(ROWS * HEIGHT);
    for (int i = 0; i < HEARD_SIGNALS; i++) {
        Box row = box_column(all, i / ROWS, COLUMNS, 16);
        row.y += (float)(i % ROWS * HEIGHT);
        row.height = HEIGHT;
        gui_touch(signal_name((Signal)i), row);
        widget_tooltip(row, signal_meaning((Signal)i), NULL);
        widget_label(box_cut_left(&row, 42), ALIGN_LEFT, FONT_SMALL, INK_LABEL,
                     signal_name((Signal)i));
        widget_progress(row, view->signals.value[i]);
    }
}

static void show_tempo(const UiView *view) {
    Box row = gui_row(ROW_HEIGHT);
    if (view->tapped_tempo > 0) {
        if (widget_icon_button(box_cut_right(&row, 26), ICON_CLOSE, "Follow the music's own beat"))
            view_command(view, COMMAND_FORGET_TAPS, NULL);
        g_autofree char *tempo = g_strdup_printf("%.0f bpm", view->tapped_tempo);
        widget_label(box_cut_right(&row, 64), ALIGN_RIGHT, FONT_BODY, INK_TEXT, tempo);
    }
    if (widget_button(row, "Tap the tempo (B)", false)) view_command(view, COMMAND_TAP, NULL);
}

void sound_page_show(SoundPage *page, const UiView *view) {
    gui_row(10);
    sound_sources_show(view);
    if (view->song[0]) show_song(page, view);
    gui_row(10);
    show_meter(view);
    gui_row(10);
    show_tempo(view);
    gui_row(12);
    widget_rule();
}
