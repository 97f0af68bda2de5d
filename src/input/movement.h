// How things move before a camera, on a coarse grid over the frame. This is all that the scene, and
// a take, learn from the camera's pictures.
#pragma once

#include "base/error.h"

#include <stdint.h>

enum {
    MOVEMENT_COLUMNS = 32,
    MOVEMENT_ROWS = 18,
    MOVEMENT_CELLS = MOVEMENT_COLUMNS * MOVEMENT_ROWS
};

// One step of a cell's speed, in the frame's widths or heights a second.
#define MOVEMENT_UNIT (1.F / 48)

// Rows run from the bottom up. Zero is stillness.
typedef struct {
    int8_t cells[MOVEMENT_CELLS][2]; // speeds to the right and upward
} Movement;

// One word, which grows with the number of cells that move, and is empty if none does. Free with
// g_free.
char *movement_format(const Movement *movement);
bool movement_parse(const char *word, Movement *movement, GError **error);
