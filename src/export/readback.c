#include "export/readback.h"

enum { SLOT_COUNT = 4 };

typedef struct {
    Buffer buffer;
    PixelRows band;
    bool is_mapped;
    GAsyncQueue *receipt; // gets an item when the encoder has let go of the pixels
} Slot;

struct Readback {
    Gpu *gpu;
    Encoder *encoder;
    Slot slots[SLOT_COUNT];
    int next;
    Slot *copying;
    GError *failure;
};

Readback *readback_create(Gpu *gpu, Encoder *encoder) {
    Readback *readback = g_new(Readback, 1);
    *readback = (Readback){.gpu = gpu, .encoder = encoder};
    for (int i = 0; i < SLOT_COUNT; i++) readback->slots[i].receipt = g_async_queue_new();
    return readback;
}

static size_t bytes_of(const PixelRows *band) {
    return row_bytes(band) * (size_t)band->size.height;
}

static void give_back(void *slot) {
    g_async_queue_push(((Slot *)slot)->receipt, slot);
}

static void lend(Readback *readback, Slot *slot) {
    if (!slot || readback->failure) return;
    size_t bytes = bytes_of(&slot->band);
    glBindBuffer(GL_COPY_READ_BUFFER, slot->buffer.id);
    const void *pixels =
        glMapBufferRange(GL_COPY_READ_BUFFER, 0, (GLsizeiptr)bytes, GL_MAP_READ_BIT);
    if (!pixels) {
        g_set_error(&readback->failure, CURLFIELD_ERROR, ERROR_FAILED,
                    "%s has no memory left for the picture; use a smaller size",
                    readback->gpu->name);
        return;
    }
    slot->is_mapped = true;
    slot->band.pixels = g_bytes_new_with_free_func(pixels, bytes, give_back, slot);
    readback->encoder->add(readback->encoder, &slot->band, &readback->failure);
    g_bytes_unref(slot->band.pixels);
}

static void reclaim(Slot *slot) {
    if (!slot->is_mapped) return;
    g_async_queue_pop(slot->receipt);
    glBindBuffer(GL_COPY_READ_BUFFER, slot->buffer.id);
    glUnmapBuffer(GL_COPY_READ_BUFFER);
    slot->is_mapped = false;
}

static void start_copy(Gpu *gpu, Slot *slot, const Texture *band) {
    size_t bytes = bytes_of(&slot->band);
    if (slot->buffer.bytes < bytes) {
        buffer_destroy(gpu, &slot->buffer);
        slot->buffer = (Buffer){.bytes = bytes};
        gpu->bytes += bytes;
        glGenBuffers(1, &slot->buffer.id);
        glBindBuffer(GL_PIXEL_PACK_BUFFER, slot->buffer.id);
        glBufferData(GL_PIXEL_PACK_BUFFER, (GLsizeiptr)bytes, NULL, GL_STREAM_READ);
    }
    glBindBuffer(GL_PIXEL_PACK_BUFFER, slot->buffer.id);
    texture_read(gpu, band, slot->band.is_deep ? GL_UNSIGNED_SHORT : GL_UNSIGNED_BYTE, NULL);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    glFlush();
}

void readback_receive(void *context, const Texture *band, int top) {
    Readback *readback = context;
    if (readback->failure) return;
    Slot *slot = &readback->slots[readback->next];
    readback->next = (readback->next + 1) % SLOT_COUNT;
    reclaim(slot);
    slot->band = (PixelRows){.size = band->size, .top = top, .is_deep = band->format == GL_RGBA16};
    start_copy(readback->gpu, slot, band);
    lend(readback, readback->copying);
    readback->copying = slot;
}

bool readback_check(Readback *readback, GError **error) {
    if (readback->failure) g_propagate_error(error, g_error_copy(readback->failure));
    return !readback->failure && gpu_check(readback->gpu, error);
}

bool readback_finish(Readback *readback, GError **error) {
    if (!readback_check(readback, error)) return false;
    lend(readback, g_steal_pointer(&readback->copying));
    return readback_check(readback, error) && readback->encoder->finish(readback->encoder, error);
}

void readback_destroy(Readback *readback) {
    if (!readback) return;
    for (Slot *slot = readback->slots; slot < readback->slots + SLOT_COUNT; slot++) {
        reclaim(slot);
        buffer_destroy(readback->gpu, &slot->buffer);
        g_async_queue_unref(slot->receipt);
    }
    g_clear_error(&readback->failure);
    g_free(readback);
}
