// How much each part of a cut-out picture depends on the background to be seen.
#pragma once

#include "shape/shape.h"

// A part is a connected area of about one colour. Returns a byte for each pixel, to free with
// g_free: 255 for a part that only the background surrounds, less for one that other colours help
// to outline, and 0 for one that they surround, or that belongs to a photograph.
uint8_t *exposure_of_pixels(const Picture *picture);
