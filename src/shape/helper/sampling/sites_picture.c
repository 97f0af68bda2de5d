#include "shape/helper/pictures/picture.h"
#include "shape/helper/sampling/exposure.h"
#include "shape/helper/sampling/sites.h"

// The pixels from `left`, `top` up to `right`, `bottom` hold all `count` that are visible.
typedef struct {
    int left, top, right, bottom;
    uint32_t count;
} Bounds;

static Bounds find_bounds(const Picture *picture) {
    Bounds bounds = {.left = INT_MAX, .top = INT_MAX};
    const Rgba *pixel = picture->pixels;
    for (int y = 0; y < picture->size.height; y++) {
        for (int x = 0; x < picture->size.width; x++) {
            if (pixel++->alpha < LEAST_ALPHA) continue;
            bounds = (Bounds){MIN(bounds.left, x), MIN(bounds.top, y), MAX(bounds.right, x + 1),
                              y + 1, bounds.count + 1};
        }
    }
    return bounds;
}

bool sites_from_picture(const Picture *picture, Progress progress, Shape *shape, GError **error) {
    Bounds bounds = find_bounds(picture);
    if (bounds.count == 0) return error_fail(error, "there is nothing to see: all of it is blank");
    float width = (float)(bounds.right - bounds.left), height = (float)(bounds.bottom - bounds.top);
    float longest = MAX(width, height);
    *shape = (Shape){
        .form = SHAPE_FLAT,
        .extent = {width / longest, height / longest, 0},
        .spacing = 2 / longest,
        .places = g_new(Place, bounds.count),
        .colours = g_new(Rgba, bounds.count),
    };
    g_autofree uint8_t *exposure = exposure_of_pixels(picture);
    for (int y = bounds.top; y < bounds.bottom; y++) {
        size_t first = (size_t)y * (size_t)picture->size.width;
        const Rgba *row = picture->pixels + first;
        uint16_t up =
            place_coordinate(shape->extent[1] - ((float)(y - bounds.top) + 0.5f) * shape->spacing);
        for (int x = bounds.left; x < bounds.right; x++) {
            if (row[x].alpha < LEAST_ALPHA) continue;
            float across = ((float)(x - bounds.left) + 0.5f) * shape->spacing - shape->extent[0];
            shape->places[shape->count] = (Place){place_coordinate(across), up, place_coordinate(0),
                                                  exposure[first + (size_t)x]};
            shape->colours[shape->count++] = row[x];
        }
        progress_report(progress, shape->count, 2 * (size_t)bounds.count);
    }
    sites_sort(shape);
    return true;
}
