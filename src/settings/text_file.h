// What presets and takes share: lines that a person may have typed, and values that name files.
#pragma once

#include "base/atomic_file.h"
#include "settings/migrations.h"

// A file's text as UTF-8, or NULL. Refuses more than `most_megabytes`, and what is not text.
char *text_file_load(const char *path, size_t most_megabytes, GError **error);

// False if a file that is not empty stands at `path`, and its text is not of the kind.
bool text_file_may_replace(const char *path, size_t most_megabytes, bool (*is_of_kind)(char *text));

// Replaces a file in one step.
bool text_file_save(AtomicFiles *owner, const char *path, const char *text, GError **error);

// Start as `Lines lines = {.rest = text};`. The text is cut up in place.
typedef struct {
    char *rest;
    int number;    // of the line last returned, from 1
    bool is_ended; // by a line break
} Lines;

// The next line that is neither blank nor a comment, trimmed, or NULL.
char *lines_next(Lines *lines);

// Makes `error` a failure that names the file and the line last returned. Returns false.
bool lines_blame(const Lines *lines, const char *name, GError **error);

// The value that ends a line, without its quotes or a " # comment". Free with g_free.
char *text_file_value(const char *text, GError **error);

// Text that text_file_value reads back as `value`. Free with g_free.
char *text_file_quote(const char *value);

// Refuses the version of a later release.
bool text_file_read_version(const char *text, StoredKind kind, int *version, GError **error);

// How a file in `folder` names the file at `path`, so that the two can move together.
char *text_file_shorten_path(const char *path, const char *folder);

// The reverse: the path to open. Devices and pipes are refused, since opening one can
// switch on a camera or wait for ever. A file that is missing is returned as `written`.
// The file is protected as an input.
char *text_file_find_path(const char *written, const char *folder, GError **error);

// patch_parse and settings_format for the rest of a line of a file in `folder`.
bool text_file_parse_setting(SettingsPatch *patch, SettingId id, const char *text,
                             const char *folder, GError **error);
char *text_file_format_setting(const Settings *settings, SettingId id, const char *folder);

// The absolute path of the folder that holds `path`. Free with g_free.
char *text_file_folder(const char *path);
