// Frames on standard output as YUV4MPEG2, which needs no flags to be read: 4:2:0, in the limited
// range and the BT.601 colours that its readers assume.
#pragma once

#include "export/encoder.h"

// The program ends, with status 0, when the reader does.
Encoder *stream_encoder_create(const EncoderParams *params, GError **error);
