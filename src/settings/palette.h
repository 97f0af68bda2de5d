// Colours and palettes as text. Failures are usage errors and leave the result as it was.
#pragma once

#include "base/colour.h"
#include "base/error.h"

enum { PALETTE_MOST_COLOURS = 16 };

typedef struct {
    Colour colour;
    bool is_set;
} OptionalColour;

// Evenly spaced colours, from slow to fast.
typedef struct {
    int count;
    Colour colours[PALETTE_MOST_COLOURS];
} Palette;

// "#rrggbb" or "#rgb", with or without the '#'; "black" or "white".
bool colour_parse(const char *text, Colour *colour, GError **error);
char *colour_format(Colour colour);

// A built-in palette's name, or colours separated by commas, semicolons or spaces.
bool palette_parse(const char *text, Palette *palette, GError **error);

// The name of a built-in palette, else the list of colours. Free with g_free.
char *palette_format(const Palette *palette);

bool palette_equal(const Palette *a, const Palette *b);

// The name of a built-in palette, or NULL past the last.
const char *palette_name(int index);
