// The bytes of a PNG file, made in strips of rows that do not depend on each other, so that each
// core can compress one. A file is its head, its strips from the top down, and its tail.
#pragma once

#include "export/encoder.h"

typedef struct {
    GBytes *chunk;
    uint32_t adler; // the checksum of what was compressed...
    size_t length;  // ...and its length
} PngStrip;

// The checksum before the first strip.
enum { PNG_FIRST_ADLER = 1 };

// Tagged as sRGB.
GBytes *png_head(Size size, bool has_alpha, bool is_deep);

// `count` rows of `band`, from row `first`.
PngStrip png_strip(const PixelRows *band, int first, int count, bool has_alpha);

// The checksum of the strips so far, and one more.
uint32_t png_adler_after(uint32_t adler, const PngStrip *strip);

GBytes *png_tail(uint32_t adler);
