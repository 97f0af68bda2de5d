// Frames leave the GPU as bands of rows, and an encoder turns them into files on other threads.
#pragma once

#include "base/atomic_file.h"
#include "base/size.h"
#include "export/soundtrack.h"

#include <stdint.h>

// Whole rows of a frame: sRGB with straight alpha, bottom row first.
typedef struct {
    GBytes *pixels;
    Size size;
    int top;      // the frame's row, counted from its top, at which the band begins
    bool is_deep; // 16 bits a channel, not 8
} PixelRows;

static inline size_t row_bytes(const PixelRows *band) {
    return (size_t)band->size.width * (band->is_deep ? 8 : 4);
}

// `y` counts from the band's top.
static inline const uint8_t *pixel_row(const PixelRows *band, int y) {
    const uint8_t *pixels = g_bytes_get_data(band->pixels, NULL);
    return pixels + (size_t)(band->size.height - 1 - y) * row_bytes(band);
}

typedef struct {
    const char *path; // borrowed for the encoder's life, as is `files`
    AtomicFiles *files;
    Size size;
    double fps;
    bool has_alpha;
    bool is_deep; // only for PNG
    Soundtrack sound;
} EncoderParams;

typedef struct Encoder Encoder;

// Each kind of encoder begins with this.
struct Encoder {
    // Takes the bands of each frame from the top down, and returns without waiting. It holds a
    // reference to the pixels for as long as it needs them. May report an earlier band's failure.
    bool (*add)(Encoder *encoder, const PixelRows *band, GError **error);

    // Waits for the work, and gives the file its name.
    bool (*finish)(Encoder *encoder, GError **error);

    // Discards what is unfinished.
    void (*destroy)(Encoder *encoder);
};

// For any format but FORMAT_CLOUD. Fails at once if the file could not be written.
Encoder *encoder_create(OutputFormat format, const EncoderParams *params, GError **error);
void encoder_destroy(Encoder *encoder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Encoder, encoder_destroy)
