#include "shape/helper/text/text.h"

#include "shape/helper/pictures/picture.h"

#include <math.h>
#include <pango/pangocairo.h>

enum { EM = 128, LEAST_LINE_EMS = 16, LONGEST_SIDE = 16384 };
enum { BOX_PER_INK = 4, LEAST_PIXELS = 1 << 18, MOST_PIXELS = 1 << 25 };

// Pango would fall back to another family without a word.
static bool is_installed(PangoFontMap *fonts, const char *family_list) {
    g_auto(GStrv) wanted = g_strsplit(family_list, ",", -1);
    g_autofree PangoFontFamily **families = NULL;
    int count = 0;
    pango_font_map_list_families(fonts, &families, &count);
    for (char **name = wanted; *name; name++) {
        if (g_ascii_strcasecmp(g_strstrip(*name), "sans-serif") == 0) return true;
        for (int i = 0; i < count; i++)
            if (g_ascii_strcasecmp(*name, pango_font_family_get_name(families[i])) == 0)
                return true;
    }
    return false;
}

static bool choose_font(PangoLayout *layout, const char *font, GError **error) {
    PangoFontDescription *description =
        pango_font_description_from_string(*font ? font : "Inter, Sans Bold");
    const char *family = pango_font_description_get_family(description);
    bool is_there =
        !*font || !family || is_installed(pango_cairo_font_map_get_default(), family) ||
        error_fail(error, "the font \"%.80s\" is not installed; fc-list names those that are",
                   family);
    if (!family) pango_font_description_set_family(description, "Inter, Sans");
    pango_font_description_set_absolute_size(description, EM * PANGO_SCALE);
    pango_layout_set_font_description(layout, description);
    pango_font_description_free(description);
    return is_there;
}

static void lay_out(PangoLayout *layout, const char *words) {
    g_autofree char *valid = g_utf8_make_valid(words, -1);
    double line_ems = fmax(LEAST_LINE_EMS, 1.2 * sqrt((double)g_utf8_strlen(valid, -1)));
    pango_layout_set_text(layout, valid, -1);
    pango_layout_set_alignment(layout, PANGO_ALIGN_CENTER);
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    pango_layout_set_width(layout, (int)(line_ems * EM * PANGO_SCALE));
}

// Cairo's pixels are premultiplied words; they become Rgba where they lie.
static void straighten(Picture *picture) {
    for (size_t i = 0; i < pixels_in(picture->size); i++) {
        uint32_t word = 0;
        memcpy(&word, &picture->pixels[i], sizeof word);
        picture->pixels[i] = rgba_straightened((Rgba){(uint8_t)(word >> 16), (uint8_t)(word >> 8),
                                                      (uint8_t)word, (uint8_t)(word >> 24)});
    }
}

static Picture paint(PangoLayout *layout, size_t visible) {
    enum { MARGIN = 4 };
    PangoRectangle ink;
    pango_layout_get_pixel_extents(layout, &ink, NULL);
    Size box = {ink.width + 2 * MARGIN, ink.height + 2 * MARGIN};
    double pixels = CLAMP((double)visible * BOX_PER_INK, LEAST_PIXELS, MOST_PIXELS);
    double scale = fmin(sqrt(pixels / (double)pixels_in(box)),
                        (double)LONGEST_SIDE / MAX(box.width, box.height));
    Size size = size_scaled(box, scale);
    Picture picture = {size, g_new0(Rgba, pixels_in(size))};
    cairo_surface_t *surface =
        cairo_image_surface_create_for_data((unsigned char *)picture.pixels, CAIRO_FORMAT_ARGB32,
                                            size.width, size.height, 4 * size.width);
    cairo_t *cairo = cairo_create(surface);
    cairo_scale(cairo, scale, scale);
    cairo_move_to(cairo, MARGIN - ink.x, MARGIN - ink.y);
    pango_cairo_show_layout(cairo, layout);
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
    straighten(&picture);
    return picture;
}

bool text_draw(const char *words, const char *font, size_t visible, Picture *picture,
               GError **error) {
    PangoContext *context = pango_font_map_create_context(pango_cairo_font_map_get_default());
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(context, false);

    PangoLayout *layout = pango_layout_new(context);
    bool has_font = choose_font(layout, font, error);
    if (has_font) {
        lay_out(layout, words);
        *picture = paint(layout, visible);
    }
    g_object_unref(layout);
    g_object_unref(context);
    return has_font;
}
