// Makes a loop of a scene that does not repeat. It takes `lead_in` frames more than it passes on:
// the first ones wait on disk, and the last ones dissolve into them. So the last frame is followed,
// on looping, by the frame that really came next.
#pragma once

#include "export/encoder.h"

// `inner` gets `frames` frames, at least `lead_in`, and stays the caller's to destroy.
Encoder *blend_encoder_create(Encoder *inner, const EncoderParams *params, int64_t frames,
                              int64_t lead_in, GError **error);
