// A user's GLSL field: read from its file, and read again when that changes.
#pragma once

#include "base/error.h"

// Zero holds no field.
typedef struct {
    char *path, *text;
    gint64 next_look; // microseconds
    char *last_seen;  // the text of the latest look, whether it compiled or not
} FieldFile;

// The text of a file, whatever its line ends, or of the built-in example of that name. Free with
// g_free.
char *field_file_read(const char *path, GError **error);

// The text, if it has changed since the last call, else NULL. Looks a few times a second.
const char *field_file_poll(FieldFile *file);

void field_file_clear(FieldFile *file);
