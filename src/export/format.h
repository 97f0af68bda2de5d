// The kinds of output, told apart by the file's name.
#pragma once

#include "base/error.h"

#include <stdint.h>

typedef enum {
    FORMAT_CLOUD,   // .ply
    FORMAT_SIGNALS, // .csv
    FORMAT_STILL,   // .png
    FORMAT_FRAMES,  // name%04d.png
    FORMAT_MP4,
    FORMAT_WEBM,
    FORMAT_MOV,
    FORMAT_GIF,
    FORMAT_STREAM, // "-"
} OutputFormat;

// A GIF counts time in hundredths of a second, and browsers slow down a delay of one.
enum { GIF_MOST_FPS = 50 };

// Failure is a usage error.
bool format_of_path(const char *path, OutputFormat *format, GError **error);

static inline bool format_has_every_frame(OutputFormat format) {
    return format >= FORMAT_FRAMES;
}

static inline bool format_has_alpha(OutputFormat format) {
    return format >= FORMAT_STILL && format != FORMAT_MP4 && format < FORMAT_GIF;
}

// `path` with its %d or %04d, if it has one, replaced by `frame`. Free with g_free.
char *format_frame_path(const char *path, int64_t frame);

// The frame that a file called `name` would be in the sequence `path`, in any letter case; else
// below 0.
int64_t format_frame_of_name(const char *path, const char *name);
