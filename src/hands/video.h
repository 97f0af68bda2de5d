// Pictures from a camera or a file, decoded by the `ffmpeg` program. They exist only in memory.
#pragma once

#include "hands/crop.h"
#include "hands/source.h"

typedef struct Video Video;

// `source` must outlive the video. A camera or a pipe is live: pictures that the caller is too slow
// for are dropped. `as_camera` plays a file in the same way. ffmpeg dies with the calling thread.
Video *video_open(const VideoSource *source, bool as_camera, GError **error);
void video_close(Video *video);

// Waits for the next picture, which is valid until the next call, and gives its time in seconds
// from the first. NULL at the end, with `error` set unless a file or pipe simply ran out.
const VideoPicture *video_read(Video *video, double *time, GError **error);
