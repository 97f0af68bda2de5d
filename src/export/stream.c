#include "export/stream.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
    Encoder encoder;
    Size size, half;
    GThreadPool *writer; // of one thread, which keeps the bands in order
    uint8_t *planes;     // Y, then U, then V
    uint8_t *above;      // the latest even row, whose partner may be in the next band
    gint failure;        // an errno
} Stream;

static size_t area(Size size) {
    return (size_t)size.width * (size_t)size.height;
}

// The weights are in 65536ths.
static void add_luma(uint8_t *restrict luma, const uint8_t *restrict row, int width) {
    for (int x = 0; x < width; x++, row += 4)
        luma[x] = (uint8_t)((16829 * row[0] + 33039 * row[1] + 6416 * row[2] + (33 << 15)) >> 16);
}

static void add_chroma(Stream *stream, const uint8_t *row, int y) {
    uint8_t *u = stream->planes + area(stream->size) + (size_t)(y / 2) * (size_t)stream->half.width;
    uint8_t *v = u + area(stream->half);
    for (int x = 0; x < stream->half.width; x++) {
        int left = 8 * x, right = 4 * MIN(2 * x + 1, stream->size.width - 1), sum[3];
        for (int c = 0; c < 3; c++)
            sum[c] =
                row[left + c] + row[right + c] + stream->above[left + c] + stream->above[right + c];
        u[x] = (uint8_t)((-9714 * sum[0] - 19070 * sum[1] + 28784 * sum[2] + (257 << 17)) >> 18);
        v[x] = (uint8_t)((28784 * sum[0] - 24103 * sum[1] - 4681 * sum[2] + (257 << 17)) >> 18);
    }
}

static void write_frame(Stream *stream) {
    size_t bytes = area(stream->size) + 2 * area(stream->half);
    if (fputs("FRAME\n", stdout) >= 0 && fwrite(stream->planes, 1, bytes, stdout) == bytes &&
        fflush(stdout) == 0)
        return;
    if (errno == EPIPE || errno == EINVAL) _Exit(0); // the latter is Windows' word for it
    g_atomic_int_set(&stream->failure, errno);
}

static void write_band(void *data, void *context) {
    g_autofree PixelRows *band = data;
    Stream *stream = context;
    size_t width = (size_t)stream->size.width;
    for (int i = 0; i < band->size.height; i++) {
        int y = band->top + i;
        const uint8_t *row = pixel_row(band, i);
        add_luma(stream->planes + (size_t)y * width, row, stream->size.width);
        if (y % 2 == 0) memcpy(stream->above, row, width * 4);
        if (y % 2 || y == stream->size.height - 1) add_chroma(stream, row, y);
    }
    g_bytes_unref(band->pixels);
    if (band->top + band->size.height == stream->size.height) write_frame(stream);
}

static bool check(Stream *stream, GError **error) {
    int cause = g_atomic_int_get(&stream->failure);
    return !cause || error_fail(error, "cannot write to standard output: %s", g_strerror(cause));
}

static bool add(Encoder *encoder, const PixelRows *band, GError **error) {
    Stream *stream = (Stream *)encoder;
    g_bytes_ref(band->pixels);
    g_thread_pool_push(stream->writer, g_memdup2(band, sizeof *band), NULL);
    return check(stream, error);
}

static bool finish(Encoder *encoder, GError **error) {
    Stream *stream = (Stream *)encoder;
    if (stream->writer) g_thread_pool_free(g_steal_pointer(&stream->writer), false, true);
    return check(stream, error);
}

static void destroy(Encoder *encoder) {
    Stream *stream = (Stream *)encoder;
    finish(encoder, NULL);
    g_free(stream->planes);
    g_free(stream->above);
    g_free(stream);
}

Encoder *stream_encoder_create(const EncoderParams *params, GError **error) {
    if (isatty(STDOUT_FILENO)) {
        g_set_error(
            error, CURLFIELD_ERROR, ERROR_USAGE,
            "--output - writes video to standard output, which is a terminal; add '| ffplay -'");
        return NULL;
    }
    Size size = params->size, half = {(size.width + 1) / 2, (size.height + 1) / 2};
    Stream *stream = g_new(Stream, 1);
    *stream = (Stream){
        .encoder = {add, finish, destroy},
        .size = size,
        .half = half,
        .writer = g_thread_pool_new(write_band, stream, 1, false, NULL),
        .planes = g_malloc(area(size) + 2 * area(half)),
        .above = g_malloc((size_t)size.width * 4),
    };
    printf("YUV4MPEG2 W%d H%d F%ld:1000 Ip A1:1 C420jpeg XCOLORRANGE=LIMITED\n", size.width,
           size.height, lround(params->fps * 1000));
    return &stream->encoder;
}
