// H.264, by whichever encoder this ffmpeg has.
#pragma once

#include "export/encoder.h"

// ffmpeg's options for it, to be split at spaces. NULL if no such video can have this size and
// rate.
const char *h264_options(const EncoderParams *params, GError **error);

// "libx264", "libopenh264" or "none".
const char *h264_encoder_name(void);
