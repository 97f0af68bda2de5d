#include "hands/shrink.h"

#include <glib.h>

typedef struct {
    size_t first, end;
} Span;

// Part `index` of `parts`, which holds at least one of the `length` pixels.
static Span span_of(int index, int parts, int length) {
    size_t first = (size_t)(index * length / parts), end = (size_t)((index + 1) * length / parts);
    return (Span){first, MAX(end, first + 1)};
}

static uint8_t mean_of(const VideoPicture *picture, Span columns, Span rows) {
    size_t sum = 0, count = (columns.end - columns.first) * (rows.end - rows.first);
    for (size_t y = rows.first; y < rows.end; y++)
        for (size_t x = columns.first; x < columns.end; x++)
            sum += picture->planes[y * (size_t)picture->size.width + x];
    return (uint8_t)((sum + count / 2) / MAX(count, 1));
}

void shrink_picture(const VideoPicture *picture, Glimpse *glimpse) {
    for (int y = 0; y < GLIMPSE_HEIGHT; y++)
        for (int x = 0; x < GLIMPSE_WIDTH; x++)
            glimpse->pixels[y][x] = mean_of(picture, span_of(x, GLIMPSE_WIDTH, picture->size.width),
                                            span_of(y, GLIMPSE_HEIGHT, picture->size.height));
}
