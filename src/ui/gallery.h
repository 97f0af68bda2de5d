// The presets as tiles in their own colours, and the box that saves a new one.
#pragma once

#include "ui/view.h"
#include "ui/widgets.h"

// Zero is the initial state.
typedef struct {
    GPtrArray *tiles; // the built-in ones first; NULL until they are read
    guint built_in;
    TextEdit name;
} Gallery;

void gallery_show(Gallery *gallery, const UiView *view);

// Frees the tiles, which are read anew when they are next shown.
void gallery_clear(Gallery *gallery);
