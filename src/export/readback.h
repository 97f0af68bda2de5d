// Brings bands from the GPU to an encoder without stalling either: a band is copied into one of a
// few pixel buffers while the next is drawn, and the encoder reads that buffer in place. When all
// are in use, the renderer waits, so memory does not grow.
#pragma once

#include "export/encoder.h"
#include "gpu/memory.h"

typedef struct Readback Readback;

Readback *readback_create(Gpu *gpu, Encoder *encoder);

// Destroy the encoder first.
void readback_destroy(Readback *readback);

// A PictureSink for a Readback. The encoder gets this band during the next call, or in
// readback_finish.
void readback_receive(void *context, const Texture *band, int top);

// Reports the first failure so far.
bool readback_check(Readback *readback, GError **error);

// Sends the last band, and finishes the encoder.
bool readback_finish(Readback *readback, GError **error);
