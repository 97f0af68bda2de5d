// Swatches that open into pickers.
#pragma once

#include "ui/widgets.h"

typedef enum { PICK_NONE, PICK_CHANGED, PICK_TYPED, PICK_AUTOMATIC, PICK_FROM_PICTURE } Pick;

// PICK_CHANGED has edited the value in place; PICK_TYPED leaves unchecked text in `edit`.
// `text` is how the value reads, and `is_optional` offers PICK_AUTOMATIC.
Pick pick_colour(Box box, Colour *colour, const char *text, bool is_optional, TextEdit *edit);

// `*stop` is the colour under the picker.
Pick pick_palette(Box box, Palette *palette, TextEdit *edit, int *stop);

// A row of ready colours. True when one was clicked into `*colour`, which is marked if `is_set`.
bool pick_swatch(Box box, Colour *colour, bool is_set);
