// Turns the SOURCE that a user typed into the ffmpeg command that reads it, and nothing else: never
// a URL, nor a file that the source merely names.
#pragma once

#include "base/error.h"

typedef enum { SOURCE_FILE, SOURCE_PIPE, SOURCE_CAMERA } SourceKind;

typedef struct {
    SourceKind kind;
    char *path;
} VideoSource;

// `name` is a path, a camera's number, or "camera" for the first one. Free `path` with g_free.
bool source_find(const char *name, VideoSource *source, GError **error);

// Writes full-range 4:4:4 YUV4MPEG2 to standard output. Unless the source is a camera, it must be
// the command's standard input. `is_paced` plays a file at its own speed. Free with g_strfreev.
char **source_command(const VideoSource *source, bool is_paced);

// Sets `error` from what ffmpeg has written to standard error, and returns false.
bool source_fail(const VideoSource *source, const char *complaints, GError **error);
