// Files as bytes. Like all errors of the helper, these give the cause and leave the name out.
#pragma once

#include "base/error.h"

#include <stdint.h>
#include <string.h>

// For messages.
#define MODEL_FORMATS "glTF, GLB, FBX, OBJ, STL, PLY, 3MF, a scan and others"

// Borrowed.
typedef struct {
    const uint8_t *data;
    size_t size;
} Bytes;

// Refuses what is missing, empty, too large or not a plain file.
GMappedFile *file_open(const char *path, GError **error);

// The absolute path of `name`, which is relative to the folder of the file at `path`.
char *file_path_beside(const char *path, const char *name);

// Look for a file that the one at `path` names, and note each place. NULL if there is none.
char *file_find_linked(const char *path, const char *name);
GMappedFile *file_open_linked(const char *path, const char *name);

// Without a leading byte-order mark.
Bytes file_bytes(GMappedFile *file);

// `extension` is in lower case, with its dot; the path may be in any case.
bool file_has_extension(const char *path, const char *extension);

// Sets the error for a file that ends too early, and yields false.
bool file_is_cut_off(GError **error);

// The part of `bytes` at `offset`, as much of `size` as there is.
static inline Bytes bytes_part(Bytes bytes, size_t offset, size_t size) {
    if (offset >= bytes.size) return (Bytes){0};
    return (Bytes){bytes.data + offset, MIN(size, bytes.size - offset)};
}

static inline bool bytes_match(Bytes bytes, size_t offset, const char *text) {
    Bytes part = bytes_part(bytes, offset, strlen(text));
    return part.data && part.size == strlen(text) && memcmp(part.data, text, part.size) == 0;
}

// In either letter case.
static inline bool bytes_contain(Bytes bytes, const char *word) {
    for (size_t at = 0; at + strlen(word) <= bytes.size; at++)
        if (g_ascii_strncasecmp((const char *)bytes.data + at, word, strlen(word)) == 0)
            return true;
    return false;
}

// The unsigned number of `size` bytes at `offset`, or 0 if it is not all there.
static inline uint64_t bytes_number(Bytes bytes, size_t offset, size_t size, bool is_big_endian) {
    Bytes part = bytes_part(bytes, offset, size);
    uint64_t number = 0;
    for (size_t i = 0; part.size == size && i < size; i++)
        number = number << 8 | part.data[is_big_endian ? i : size - 1 - i];
    return number;
}
