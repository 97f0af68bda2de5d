// The ffmpeg program as a child: no shell, raw frames on its standard input, and its complaints
// kept for the error message. It does not see Ctrl+C, and ends when this process does.
#pragma once

#include "export/encoder.h"

typedef struct Ffmpeg Ffmpeg;

// `arguments` ends with NULL. `name`, which is borrowed, is the output as errors call it.
Ffmpeg *ffmpeg_start(const char *const *arguments, const char *name, GError **error);

// Sends the rows, top first. Blocks while ffmpeg is busy. False: it has ended, and ffmpeg_wait
// tells why.
bool ffmpeg_send(Ffmpeg *ffmpeg, const PixelRows *band);

// Ends its input and waits. Fails unless it took every band and succeeded.
bool ffmpeg_wait(Ffmpeg *ffmpeg, GError **error);

// Also ends an ffmpeg_send that another thread is blocked in.
void ffmpeg_kill(Ffmpeg *ffmpeg);

void ffmpeg_destroy(Ffmpeg *ffmpeg);
