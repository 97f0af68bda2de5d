// An SVG is drawn from its own bytes alone, so the pictures that it links to are left out.
#pragma once

#include "shape/helper/file.h"

// Notes each linked picture, and warns of it. Does nothing for a file that is no SVG.
void svg_note_links(const char *path, Bytes file);
