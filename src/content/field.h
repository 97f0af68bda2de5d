// A user's GLSL field: follows the field setting, and reads its file again when that is saved.
#pragma once

#include "content/fetch.h"

// Zero holds no field.
typedef struct {
    char *path, *text;
    bool is_built_in;
} Field;

// Notices when a field's file is saved. Zero is the initial state.
typedef struct {
    gint64 next_look; // microseconds
    char *last_seen;  // the text of the latest look, whether it compiled or not
} FieldWatch;

// Makes a field of `text` or, if that is NULL, of the file or built-in example at `path`. It must
// compile and give numbers; if it gives none in places, the host gets a notice.
bool field_open(Field *field, const char *path, const char *text, const ContentHost *host,
                GError **error);
void field_clear(Field *field);

// Takes the file as it is now for seen. `path` may be NULL.
void field_watch_reset(FieldWatch *watch, const char *path);

// The file's text, if it has changed since the last call, else NULL. Looks a few times a second.
const char *field_watch_poll(FieldWatch *watch, const char *path);
