// Picture files to upright sRGB.
#pragma once

#include "shape/helper/file.h"
#include "shape/helper/progress.h"
#include "shape/shape.h"

// Pixels with less alpha than this count as transparent.
enum { LEAST_ALPHA = 8 };

// How large a picture is wanted. A member that is zero sets no bound.
typedef struct {
    Size largest;
    size_t most_visible; // pixels that are not transparent
} PictureWish;

// A picture that is larger than the wish is reduced, and `is_reduced` (optional) says so.
bool picture_decode(Bytes file, PictureWish wish, Progress progress, Picture *picture,
                    bool *is_reduced, GError **error);

// Averages the light of the pixels down until the wish is met. False if it already was.
bool picture_reduce(Picture *picture, PictureWish wish);

// The factor that takes a picture of `size` with `visible` pixels to the wish. It may exceed 1.
double picture_wish_scale(PictureWish wish, Size size, double visible);

size_t picture_count_visible(const Picture *picture);

static inline size_t pixels_in(Size size) {
    return (size_t)size.width * (size_t)size.height;
}

// Rounded down, but never to nothing.
static inline Size size_scaled(Size size, double scale) {
    return (Size){MAX((int)(size.width * scale + 1e-6), 1),
                  MAX((int)(size.height * scale + 1e-6), 1)};
}

// From premultiplied alpha.
static inline Rgba rgba_straightened(Rgba pixel) {
    int alpha = pixel.alpha;
    if (alpha == 0 || alpha == 255) return pixel;
    return (Rgba){(uint8_t)MIN(pixel.red * 255 / alpha, 255),
                  (uint8_t)MIN(pixel.green * 255 / alpha, 255),
                  (uint8_t)MIN(pixel.blue * 255 / alpha, 255), pixel.alpha};
}
