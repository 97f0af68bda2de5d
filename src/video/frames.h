// A video file's frames, decoded by the `ffmpeg` program: upright, with square pixels, and at one
// even rate whatever the file's.
#pragma once

#include "platform/child.h"
#include "shape/shape.h"

enum { FRAMES_A_SECOND = 30 };

// By its ending. A GIF is not among them, since it may be a still.
bool frames_is_video_name(const char *path);

// It reads that local file and no other. If `repeats`, the frames never end.
Child *frames_start(const char *path, bool repeats, GError **error);

// Waits for the next. `picture` is zero or an earlier frame, whose memory is used again.
bool frames_read(Child *ffmpeg, Picture *picture);

// The error gives the cause, and leaves the name out.
bool frames_read_first(const char *path, Picture *picture, GError **error);
