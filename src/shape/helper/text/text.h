// Text in any script as a picture. The words are never read as markup.
#pragma once

#include "base/error.h"
#include "shape/shape.h"

// Letters are black and emoji have their colours, on a transparent ground. Lines are centred, and
// a long one wraps. An empty `font` is the default. About `visible` pixels or more are inked.
bool text_draw(const char *words, const char *font, size_t visible, Picture *picture,
               GError **error);
