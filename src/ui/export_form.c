#include "ui/export_form.h"

#include "settings/number.h"
#include "settings/scale.h"
#include "ui/rows.h"

static const char *const FORMAT_WORDS[] = {"MP4 video",   "WebM video",      "ProRes MOV", "GIF",
                                           "PNG picture", "PLY point cloud", NULL};
static const struct {
    const char *extension;
    bool moves, has_alpha;
} FORMATS[] = {{"mp4", true, false}, {"webm", true, true}, {"mov", true, true},
               {"gif", true, false}, {"png", false, true}, {"ply", false, false}};

static const char *const SIZE_WORDS[] = {"1080p",         "4K", "8K", "720p", "Square", "Portrait",
                                         "As the window", NULL};
static const Size SIZES[] = {{1920, 1080}, {3840, 2160}, {7680, 4320}, {1280, 720},
                             {2160, 2160}, {1080, 1920}, {0, 0}};

static const char *const COUNT_WORDS[] = {"Auto", "As set", "1M", "10M", "30M", "100M", NULL};
static const char *const COUNTS[] = {"auto", NULL, "1M", "10M", "30M", "100M"};

static const char *const RATE_WORDS[] = {"Usual",       "24 a second", "25 a second", "30 a second",
                                         "50 a second", "60 a second", NULL};
static const double RATES[] = {0, 24, 25, 30, 50, 60};

static void choose(const char *label, const char *const *words, int *chosen) {
    int clicked = widget_dropdown(label, row_with_label(label), words, *chosen);
    if (clicked >= 0) *chosen = clicked;
}

static bool toggle(const char *label, bool *is_on) {
    return *is_on ^= widget_switch(label, row_with_label(label), *is_on);
}

static double choose_length(ExportForm *form) {
    static const Scale SECONDS = {.min = 1, .max = 600, .is_logarithmic = true};
    if (form->seconds == 0) form->seconds = 10;
    Box row = row_with_label("Length");
    g_autofree char *value = number_format(form->seconds), *shown = g_strconcat(value, " s", NULL);
    double typed = 0, position = scale_position(&SECONDS, form->seconds);
    gui_begin_scope("length");
    if (widget_value(box_cut_right(&row, 56), &form->length, value, shown, true) &&
        number_parse(g_strdelimit(form->length.text, "s", '\0'), &typed, NULL) && typed > 0)
        form->seconds = typed;
    if (widget_slider("slider", row, &position)) form->seconds = scale_value(&SECONDS, position);
    gui_end_scope();
    return form->seconds;
}

// While it is on, the window shows the export's own frame.
static void offer_guide(const UiView *view, Size size) {
    bool is_on = view->guide.width;
    Size guide = toggle("Show its frame", &is_on) ? size : (Size){0};
    if (!size_equal(guide, view->guide))
        command_send(view->sink, &(Command){.kind = COMMAND_FRAME, .size = guide});
}

void export_form_show(ExportForm *form, const UiView *view) {
    choose("Format", FORMAT_WORDS, &form->format);
    choose("Size", SIZE_WORDS, &form->size);
    choose("Particles", COUNT_WORDS, &form->count);
    ExportOrder order = {
        .extension = FORMATS[form->format].extension,
        .moves = FORMATS[form->format].moves,
        .size = SIZES[form->size].width ? SIZES[form->size] : view->pixels,
        .particles = COUNTS[form->count],
    };
    offer_guide(view, order.size);
    if (order.moves) choose("Frames", RATE_WORDS, &form->rate);
    order.fps = order.moves ? RATES[form->rate] : 0;
    bool wants_take = !form->ignores_take;
    order.of_take = view->has_take && toggle("The last take", &wants_take);
    form->ignores_take = !wants_take;
    bool wants_song = !form->ignores_song;
    bool of_song =
        order.moves && !order.of_take && view->song[0] && toggle("The whole song", &wants_song);
    form->ignores_song = !wants_song;
    if (of_song) order.seconds = -1;
    if (order.moves && !order.of_take && !of_song) {
        order.seconds = choose_length(form);
        order.loop = toggle("Seamless loop", &form->loop);
    }
    order.transparent =
        FORMATS[form->format].has_alpha && toggle("Transparent", &form->transparent);

    order.is_deep = g_str_equal(order.extension, "png") && toggle("16 bits", &form->is_deep);
    // A point cloud has no grain to get rid of.
    if (g_str_equal(order.extension, "ply") && form->count == 0) order.particles = NULL;
    widget_field(row_with_label("Name"), &form->name, "The date and time");
    order.name = form->name.text;

    gui_row(GAP);
    if (view->is_exporting) {
        if (widget_button(gui_row(ROW_HEIGHT + 2), "Cancel the export", false))
            view_command(view, COMMAND_CANCEL_EXPORT, NULL);
    } else if (widget_button(gui_row(ROW_HEIGHT + 2), "Export", true)) {
        command_send(view->sink, &(Command){.kind = COMMAND_EXPORT, .order = &order});
    }
    if (view->has_take) return;
    gui_row(8);
    widget_paragraph(FONT_SMALL, INK_MUTED, "To export your own strokes, record a take first (T).");
}
