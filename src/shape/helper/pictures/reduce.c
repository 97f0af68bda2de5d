// The half of picture.h that makes pictures smaller.
#include "shape/helper/pictures/picture.h"
#include "shape/helper/pictures/srgb.h"

#include <cglm/vec4.h>

// The stretch of the old pixels that one new pixel covers.
typedef struct {
    double from, to;
    int first, end;
} Span;

static Span span_of(int index, int old_count, int new_count) {
    double from = (double)index * old_count / new_count;
    double to = (index + 1.) * old_count / new_count;
    return (Span){from, to, (int)from, MIN((int)ceil(to), old_count)};
}

static float share_of(const Span *span, int old) {
    double low = MAX(span->from, old), high = MIN(span->to, old + 1);
    return (float)((high - low) / (span->to - span->from));
}

static Rgba encode(const SrgbCurve *curve, const vec4 premultiplied) {
    float alpha = premultiplied[3];
    if (alpha <= 0) return (Rgba){0};
    uint8_t codes[3];
    for (int c = 0; c < 3; c++) codes[c] = srgb_code(curve, premultiplied[c] / alpha);
    return (Rgba){codes[0], codes[1], codes[2], (uint8_t)MIN(alpha + 0.51f, 255)};
}

static void add_row(const SrgbCurve *curve, const Rgba *row, int width, float share, vec4 *sums) {
    for (int x = 0; x < width; x++) {
        vec4 light = {curve->light_of[row[x].red], curve->light_of[row[x].green],
                      curve->light_of[row[x].blue], 1};
        glm_vec4_muladds(light, share * (float)row[x].alpha, sums[x]);
    }
}

static void resize(Picture *picture, Size size) {
    Size old = picture->size;
    const SrgbCurve *curve = srgb_curve();
    g_autofree vec4 *sums = g_new(vec4, (size_t)old.width);
    g_autofree Span *columns = g_new0(Span, (size_t)size.width);
    for (int x = 0; x < size.width; x++) columns[x] = span_of(x, old.width, size.width);
    Rgba *next = picture->pixels; // in place: a new row never reaches an old one that is unread
    for (int y = 0; y < size.height; y++) {
        memset(sums, 0, sizeof(vec4) * (size_t)old.width);
        Span rows = span_of(y, old.height, size.height);
        for (int row = rows.first; row < rows.end; row++)
            add_row(curve, picture->pixels + (size_t)row * (size_t)old.width, old.width,
                    share_of(&rows, row), sums);
        for (const Span *span = columns; span < columns + size.width; span++) {
            vec4 sum = {0};
            for (int x = span->first; x < span->end; x++)
                glm_vec4_muladds(sums[x], share_of(span, x), sum);
            *next++ = encode(curve, sum);
        }
    }
    picture->pixels = g_realloc_n(picture->pixels, pixels_in(size), sizeof(Rgba));
    picture->size = size;
}

size_t picture_count_visible(const Picture *picture) {
    size_t visible = 0, count = pixels_in(picture->size);
    for (size_t i = 0; i < count; i++) visible += picture->pixels[i].alpha >= LEAST_ALPHA;
    return visible;
}

double picture_wish_scale(PictureWish wish, Size size, double visible) {
    double scale = INFINITY;
    if (wish.most_visible) scale = sqrt((double)wish.most_visible / MAX(visible, 1));
    if (wish.largest.width) scale = fmin(scale, (double)wish.largest.width / size.width);
    if (wish.largest.height) scale = fmin(scale, (double)wish.largest.height / size.height);
    return scale;
}

bool picture_reduce(Picture *picture, PictureWish wish) {
    // Outlines take a larger share of a smaller picture, so a cut-out aims a little low.
    static const double OUTLINE_ALLOWANCE = 1.04;
    for (bool is_reduced = false;; is_reduced = true) {
        size_t visible = picture_count_visible(picture);
        if (picture_wish_scale(wish, picture->size, (double)visible) >= 1) return is_reduced;
        double expected =
            fmin((double)visible * OUTLINE_ALLOWANCE, (double)pixels_in(picture->size));
        resize(picture,
               size_scaled(picture->size, picture_wish_scale(wish, picture->size, expected)));
    }
}
