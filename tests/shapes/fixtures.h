// Files that the tests of shapes make for themselves, and what they load from them.
#pragma once

#include "shape/load.h"
#include "support/test.h"

// The colours of a test picture: top left, top right, bottom left, bottom right.
extern const Rgba quarter_colours[4];

Picture quarters_picture(Size size);

void assert_colour_near(Rgba colour, Rgba expected, int tolerance);

// The path of `name` in this test program's own folder under the build directory. Free with g_free.
char *scratch_path(const char *name);

// These write into that folder and return the path. A `size` of -1 is the length of the text.
char *scratch_file(const char *name, const void *data, gssize size);
char *scratch_png(const char *name, Picture picture);          // and frees the pixels
char *scratch_plain(const char *name, Size size, Rgba colour); // a PNG of one colour

// Both finish the load. The first fails the test on an error, the second on anything else.
Loaded loaded_from(Load *load);
void assert_refused(Load *load, const char *name, const char *cause);

Load *load_file(const char *path, uint32_t sites);

// A coordinate of a Place, from -1 to 1.
static inline double coordinate_of(uint16_t coordinate) {
    return coordinate / 32767.5 - 1;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Loaded, loaded_destroy)
