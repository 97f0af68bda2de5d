// MP4, WebM, MOV and GIF through ffmpeg, which is told only the file's path and never the user's.
#pragma once

#include "export/encoder.h"

// Fails at once without ffmpeg, or if the file could not be written.
Encoder *video_encoder_create(OutputFormat format, const EncoderParams *params, GError **error);
