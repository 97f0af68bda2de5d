#include "export/blend.h"

#include "base/colour.h"

#include <errno.h>
#include <math.h>
#include <unistd.h>

enum { LIGHT_LEVELS = 1 << 14 };

typedef struct {
    Encoder encoder;
    Encoder *inner;
    Size size;
    int64_t frames, lead_in;
    int64_t frame; // from -lead_in
    AtomicFile spool;
    float to_light[256];
    uint8_t to_code[LIGHT_LEVELS + 1];
} BlendEncoder;

// The renderer's own band is held as long as the blended one, which keeps it from running ahead.
typedef struct {
    GBytes *source;
    uint8_t pixels[];
} Blended;

static void free_blended(void *blended) {
    g_bytes_unref(((Blended *)blended)->source);
    g_free(blended);
}

// Mixes light, not sRGB codes, which would dim the picture halfway.
static void mix(const BlendEncoder *blend, const uint8_t *from, uint8_t *to, size_t bytes,
                float part) {
    for (size_t i = 0; i < bytes; i += 4) {
        float from_alpha = (1 - part) * (float)from[i + 3], to_alpha = part * (float)to[i + 3];
        float alpha = from_alpha + to_alpha, share = alpha > 0 ? to_alpha / alpha : part;
        for (size_t c = i; c < i + 3; c++) {
            float start = blend->to_light[from[c]], end = blend->to_light[to[c]];
            to[c] = blend->to_code[(int)((start + (end - start) * share) * LIGHT_LEVELS + 0.5F)];
        }
        to[i + 3] = (uint8_t)(alpha + 0.5F);
    }
}

// The same for 16 bits, where squares stand for light.
static void mix_deep(const uint16_t *from, uint16_t *to, size_t values, float part) {
    for (size_t i = 0; i < values; i += 4) {
        float to_alpha = part * (float)to[i + 3],
              alpha = (1 - part) * (float)from[i + 3] + to_alpha;
        float share = alpha > 0 ? to_alpha / alpha : part;
        for (size_t c = i; c < i + 3; c++)
            to[c] = (uint16_t)fminf(
                hypotf((float)from[c] * sqrtf(1 - share), (float)to[c] * sqrtf(share)) + 0.5F,
                UINT16_MAX);
        to[i + 3] = (uint16_t)(alpha + 0.5F);
    }
}

// A band's place in the spool, which holds frames bottom row first as bands do.
static bool seek(const BlendEncoder *blend, int64_t frame, const PixelRows *band) {
    int64_t row = (frame + 1) * blend->size.height - band->top - band->size.height;
    return lseek(blend->spool.descriptor, row * (int64_t)row_bytes(band), SEEK_SET) >= 0;
}

static bool add_blended(BlendEncoder *blend, int64_t index, const PixelRows *band, GError **error) {
    size_t bytes = 0;
    const uint8_t *pixels = g_bytes_get_data(band->pixels, &bytes);
    Blended *blended = g_malloc(sizeof *blended + bytes);
    blended->source = g_bytes_ref(band->pixels);
    g_autoptr(GBytes) result =
        g_bytes_new_with_free_func(blended->pixels, bytes, free_blended, blended);
    if (!seek(blend, index, band) ||
        read(blend->spool.descriptor, blended->pixels, (unsigned)bytes) != (ssize_t)bytes)
        return error_fail(error, "cannot read back the start of %s: %s", blend->spool.name,
                          g_strerror(errno));
    float part = (float)(index + 1) / (float)(blend->lead_in + 1);
    part = part * part * (3 - 2 * part);
    if (band->is_deep)
        mix_deep((const uint16_t *)pixels, (uint16_t *)blended->pixels, bytes / 2, part);
    else
        mix(blend, pixels, blended->pixels, bytes, part);
    return blend->inner->add(blend->inner,
                             &(PixelRows){result, band->size, band->top, band->is_deep}, error);
}

static bool add(Encoder *encoder, const PixelRows *band, GError **error) {
    BlendEncoder *blend = (BlendEncoder *)encoder;
    int64_t frame = blend->frame, first_blended = blend->frames - blend->lead_in;
    blend->frame += band->top + band->size.height == blend->size.height;
    if (frame >= first_blended) return add_blended(blend, frame - first_blended, band, error);
    if (frame >= 0) return blend->inner->add(blend->inner, band, error);
    seek(blend, frame + blend->lead_in, band);
    return atomic_file_write(&blend->spool, g_bytes_get_data(band->pixels, NULL),
                             g_bytes_get_size(band->pixels), error);
}

static bool finish(Encoder *encoder, GError **error) {
    BlendEncoder *blend = (BlendEncoder *)encoder;
    atomic_file_discard(&blend->spool);
    return blend->inner->finish(blend->inner, error);
}

static void destroy(Encoder *encoder) {
    atomic_file_discard(&((BlendEncoder *)encoder)->spool);
    g_free(encoder);
}

static void fill_tables(BlendEncoder *blend) {
    for (int code = 0; code < 256; code++) {
        float linear[3];
        colour_to_linear((Colour){.red = (uint8_t)code}, linear);
        blend->to_light[code] = MIN(linear[0], 1);
    }
    const float *light = blend->to_light;
    for (int level = 0, code = 0; level <= LIGHT_LEVELS; level++) {
        if (code < 255 && (float)level > (light[code] + light[code + 1]) / 2 * LIGHT_LEVELS) code++;
        blend->to_code[level] = (uint8_t)code;
    }
}

Encoder *blend_encoder_create(Encoder *inner, const EncoderParams *params, int64_t frames,
                              int64_t lead_in, GError **error) {
    AtomicFile spool;
    if (!atomic_file_open(&spool, params->files, params->path, error)) return NULL;
    BlendEncoder *blend = g_new(BlendEncoder, 1);
    *blend = (BlendEncoder){.encoder = {add, finish, destroy},
                            .inner = inner,
                            .size = params->size,
                            .frames = frames,
                            .lead_in = lead_in,
                            .frame = -lead_in,
                            .spool = spool};
    fill_tables(blend);
    return &blend->encoder;
}
