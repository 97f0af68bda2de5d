#include "export/png_chunks.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

enum { COLOUR_RGB = 2, COLOUR_RGBA = 6, FILTER_LEFT = 1 };
enum { CHUNK_HEAD = 8, CHUNK_TAIL = 4, ADLER_BASE = 65521 };
enum { SAMPLE_BYTES = 4000, SAMPLE_SPACING = 33000 };

static void put_number(uint8_t *at, uint32_t number) {
    number = GUINT32_TO_BE(number);
    memcpy(at, &number, sizeof number);
}

// Puts a chunk's length, type and CRC around its data, which is in place. Returns its whole size.
static size_t frame_chunk(uint8_t *chunk, const char type[4], size_t length) {
    put_number(chunk, (uint32_t)length);
    memcpy(chunk + 4, type, 4);
    put_number(chunk + CHUNK_HEAD + length, crc32_gzip_refl(0, chunk + 4, 4 + length));
    return CHUNK_HEAD + length + CHUNK_TAIL;
}

static void append_chunk(GByteArray *file, const char type[4], const void *data, guint length) {
    guint start = file->len;
    g_byte_array_set_size(file, start + CHUNK_HEAD + length + CHUNK_TAIL);
    memcpy(file->data + start + CHUNK_HEAD, data, length);
    frame_chunk(file->data + start, type, length);
}

GBytes *png_head(Size size, bool has_alpha, bool is_deep) {
    uint8_t header[13] = {[8] = is_deep ? 16 : 8, [9] = has_alpha ? COLOUR_RGBA : COLOUR_RGB},
            gamma[4];
    put_number(header, (uint32_t)size.width);
    put_number(header + 4, (uint32_t)size.height);
    put_number(gamma, 45455); // for readers that do not know the sRGB chunk

    GByteArray *file = g_byte_array_new();
    g_byte_array_append(file, (const uint8_t *)"\x89PNG\r\n\x1a\n", 8);
    append_chunk(file, "IHDR", header, sizeof header);
    append_chunk(file, "sRGB", "\0", 1); // the perceptual intent
    append_chunk(file, "gAMA", gamma, sizeof gamma);
    append_chunk(file, "IDAT", "\x78\x01", 2); // opens the zlib stream
    return g_byte_array_free_to_bytes(file);
}

// Each pixel less the one to its left. On fine grain the dearer filters save under 1%.
static void filter_row(const uint8_t *restrict row, size_t bytes, uint8_t *restrict into) {
    memcpy(into, row, 4);
    for (size_t i = 4; i < bytes; i++) into[i] = (uint8_t)(row[i] - row[i - 4]);
}

// Each pixel's fourth byte is overwritten by the next, and the last one's falls beyond the row.
static void drop_alpha(const uint8_t *restrict row, size_t width, uint8_t *restrict into) {
    for (size_t x = 0; x < width; x++) memcpy(into + 3 * x, row + 4 * x, 4);
}

// The same for 16 bits, which a PNG holds high byte first.
static void filter_deep_row(const uint16_t *row, size_t width, size_t channels, uint8_t *into) {
    for (size_t x = 0; x < width; x++) {
        for (size_t c = 0; c < channels; c++) {
            unsigned value = row[4 * x + c], left = x ? row[4 * (x - 1) + c] : 0;
            *into++ = (uint8_t)((value >> 8) - (left >> 8));
            *into++ = (uint8_t)(value - left);
        }
    }
}

static uint8_t *filter_rows(const PixelRows *band, int first, int count, bool has_alpha,
                            size_t *length) {
    size_t width = (size_t)band->size.width, channels = has_alpha ? 4 : 3;
    size_t stride = 1 + width * channels * (band->is_deep ? 2 : 1);
    *length = stride * (size_t)count;
    uint8_t *rows = g_malloc(*length + 1), *into = rows;
    uint8_t *scratch = g_malloc(4 * width);
    for (int y = first; y < first + count; y++, into += stride) {
        *into = FILTER_LEFT;
        if (band->is_deep) {
            filter_deep_row((const uint16_t *)pixel_row(band, y), width, channels, into + 1);
            continue;
        }
        filter_row(pixel_row(band, y), 4 * width, has_alpha ? into + 1 : scratch);
        if (!has_alpha) drop_alpha(scratch, width, into + 1);
    }
    g_free(scratch);
    return rows;
}

// Huffman codes that suit a sample of the rows. ISA-L's levels 1 and 2 would choose their own, but
// their bytes vary with the address of the stream, and so from one run to the next.
static struct isal_hufftables *choose_codes(uint8_t *rows, size_t length) {
    struct isal_huff_histogram *counts = g_new0(struct isal_huff_histogram, 1);
    for (size_t start = 0; start < length; start += SAMPLE_SPACING)
        isal_update_histogram(rows + start, (int)MIN(SAMPLE_BYTES, length - start), counts);
    struct isal_hufftables *codes = g_new0(struct isal_hufftables, 1);
    isal_create_hufftables(codes, counts);
    g_free(counts);
    return codes;
}

PngStrip png_strip(const PixelRows *band, int first, int count, bool has_alpha) {
    PngStrip strip = {0};
    uint8_t *rows = filter_rows(band, first, count, has_alpha, &strip.length);
    strip.adler = isal_adler32(PNG_FIRST_ADLER, rows, strip.length);

    size_t room = strip.length + strip.length / 64 + 1024; // enough to store it as it is
    uint8_t *chunk = g_malloc(CHUNK_HEAD + room + CHUNK_TAIL);
    struct isal_hufftables *codes = choose_codes(rows, strip.length);
    struct isal_zstream *stream = g_new0(struct isal_zstream, 1);
    isal_deflate_stateless_init(stream);
    stream->hufftables = codes;
    stream->flush = FULL_FLUSH; // ends on a byte, and leaves the stream open for the next strip
    stream->next_in = rows;
    stream->avail_in = (uint32_t)strip.length;
    stream->next_out = chunk + CHUNK_HEAD;
    stream->avail_out = (uint32_t)room;
    if (isal_deflate_stateless(stream) != COMP_OK) g_error("a PNG strip outgrew its bound");
    strip.chunk = g_bytes_new_take(chunk, frame_chunk(chunk, "IDAT", stream->total_out));
    g_free(stream);
    g_free(codes);
    g_free(rows);
    return strip;
}

uint32_t png_adler_after(uint32_t adler, const PngStrip *strip) {
    // The low half is 1 plus the sum of the bytes; the high half adds up the low at every byte.
    uint64_t sum_before = (adler & 0xffff) + ADLER_BASE - 1;
    uint64_t low = sum_before + (strip->adler & 0xffff);
    uint64_t high = (adler >> 16) + (strip->adler >> 16) + sum_before * strip->length;
    return (uint32_t)(high % ADLER_BASE << 16 | low % ADLER_BASE);
}

GBytes *png_tail(uint32_t adler) {
    uint8_t last_block[9] = {1, 0, 0, 0xff, 0xff}; // stored and empty
    put_number(last_block + 5, adler);
    GByteArray *file = g_byte_array_new();
    append_chunk(file, "IDAT", last_block, sizeof last_block);
    append_chunk(file, "IEND", "", 0);
    return g_byte_array_free_to_bytes(file);
}
