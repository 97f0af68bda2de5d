// The sound of a file, or of standard input, as floats from the ffmpeg program.
#pragma once

#include "platform/child.h"

// The name of standard input.
#define SOUND_STREAM "-"

// Sound begins at time 0 and keeps its timestamps, wherever ffmpeg reads it.
#define SOUND_TIMING "aresample=async=1:first_pts=0"

typedef struct {
    int rate, channels;
    double start; // seconds
} DecoderParams;

// Read the samples with child_read.
Child *decoder_start(const char *path, DecoderParams params, GError **error);

// After the last sample: what went wrong, as a message that names the file, or NULL. Free with
// g_free.
char *decoder_complaint(Child *decoder, const char *path);

// Adds the options with which ffmpeg reads `path` as a local file, and nothing but local files.
void decoder_add_input(GStrvBuilder *arguments, const char *path, double start);

// Whether the name ends as a sound file's does.
bool decoder_is_sound_name(const char *path);
