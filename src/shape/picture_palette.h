// The colours of a picture, as a palette.
#pragma once

#include "base/colour.h"
#include "shape/load.h"

// Writes the picture's main colours, from dark to light, and returns how many there are: up to
// `most`, fewer if it has fewer, 0 if it is wholly transparent. Takes about a millisecond for a
// picture from load_palette_picture.
int picture_palette(const Picture *picture, Colour *colours, int most);

// Loads a picture at a size that is enough for its palette.
static inline Load *load_palette_picture(const char *path) {
    return load_picture(path, (Size){128, 128});
}
