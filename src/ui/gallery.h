// The presets as pictures, with what renames, deletes and saves them and puts them on keys.
#pragma once

#include "ui/view.h"
#include "ui/widgets.h"

// Zero is the initial state.
typedef struct {
    GPtrArray *tiles; // the built-in ones first; NULL until they are read
    bool is_stale;
    TextEdit name, new_name;
} Gallery;

void gallery_show(Gallery *gallery, const UiView *view);

// Free with g_strfreev.
char **gallery_names(Gallery *gallery);

// Frees the tiles, which are read anew when they are next shown.
void gallery_clear(Gallery *gallery);
