// The files of shaders/ and assets/, compiled into the program.
#pragma once

#include <stddef.h>

// The file at `path` ("shaders/lib/hash.glsl"), or NULL. It ends in a NUL, which `size` (optional)
// does not count, and lives as long as the program.
const char *embedded_file(const char *path, size_t *size);

// The names in a folder ("assets/presets"), sorted. Free with g_strfreev.
char **embedded_list(const char *folder);
