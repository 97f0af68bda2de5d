// Writes each frame as a PNG file, on all cores. Frames reach their names in order.
#pragma once

#include "export/encoder.h"

// A %d or %04d in the file's name stands for the frame's number. Fails at once if the first file
// could not be written.
Encoder *png_encoder_create(const EncoderParams *params, GError **error);
