#include "input/movement.h"

// The word is Base64 of a bit for each cell, and then the speeds of those whose bit is set.
enum { MASK_BYTES = MOVEMENT_CELLS / 8, CELL_BYTES = 2 };

char *movement_format(const Movement *movement) {
    uint8_t bytes[MASK_BYTES + sizeof *movement] = {0};
    size_t length = MASK_BYTES;
    for (int i = 0; i < MOVEMENT_CELLS; i++) {
        if (!movement->cells[i][0] && !movement->cells[i][1]) continue;
        bytes[i / 8] |= (uint8_t)(1U << i % 8);
        memcpy(bytes + length, movement->cells[i], CELL_BYTES);
        length += CELL_BYTES;
    }
    return g_base64_encode(bytes, length > MASK_BYTES ? length : 0);
}

bool movement_parse(const char *word, Movement *movement, GError **error) {
    *movement = (Movement){0};
    if (!*word) return true;
    size_t length = 0, wanted = MASK_BYTES;
    g_autofree uint8_t *bytes = g_base64_decode(word, &length);
    for (int i = 0; i < MOVEMENT_CELLS && wanted <= length; i++) {
        if (!(bytes[i / 8] >> i % 8 & 1)) continue;
        if (wanted + CELL_BYTES <= length) memcpy(movement->cells[i], bytes + wanted, CELL_BYTES);
        wanted += CELL_BYTES;
    }
    return wanted == length ||
           error_usage(error, "the movement is damaged; remove the line, or record the take again");
}
