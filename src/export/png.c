#include "export/png.h"

#include "export/format.h"
#include "export/png_chunks.h"

// A strip's pixels, filtered rows and result fit in a core's own cache together.
enum { STRIP_PIXELS = 1 << 16 };

typedef struct {
    PixelRows band;
    int first, count;
    PngStrip strip;
    GAsyncQueue *receipt; // gets an item when `strip` is ready
} Job;

typedef struct {
    Encoder encoder;
    EncoderParams params;
    GThreadPool *compressors;
    GThreadPool *writer; // one thread, which takes the same jobs in order
    GError *failure;     // set once, atomically, by the writer

    // The writer's.
    AtomicFile file;
    int64_t frame;
    uint32_t adler;
} PngEncoder;

static void compress_job(void *item, void *context) {
    Job *job = item;
    const PngEncoder *png = context;
    job->strip = png_strip(&job->band, job->first, job->count, png->params.has_alpha);
    g_autoptr(GAsyncQueue) receipt = g_async_queue_ref(job->receipt); // the writer frees the job
    g_async_queue_push(receipt, job);
}

static bool write_bytes(const AtomicFile *file, GBytes *bytes, GError **error) {
    return atomic_file_write(file, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

static bool begin_file(PngEncoder *png, GError **error) {
    g_autofree char *path = format_frame_path(png->params.path, png->frame++);
    g_autoptr(GBytes) head = png_head(png->params.size, png->params.has_alpha, png->params.is_deep);
    png->adler = PNG_FIRST_ADLER;
    return atomic_file_open(&png->file, png->params.files, path, error) &&
           write_bytes(&png->file, head, error);
}

static bool write_strip(PngEncoder *png, const Job *job, GError **error) {
    int top = job->band.top + job->first;
    if (top == 0 && !begin_file(png, error)) return false;
    if (!write_bytes(&png->file, job->strip.chunk, error)) return false;
    png->adler = png_adler_after(png->adler, &job->strip);
    if (top + job->count < png->params.size.height) return true;
    g_autoptr(GBytes) tail = png_tail(png->adler);
    return write_bytes(&png->file, tail, error) && atomic_file_commit(&png->file, error);
}

static void write_job(void *item, void *context) {
    Job *job = item;
    PngEncoder *png = context;
    g_async_queue_pop(job->receipt);
    GError *failure = NULL;
    if (!png->failure && !write_strip(png, job, &failure))
        g_atomic_pointer_set(&png->failure, failure);
    g_bytes_unref(job->band.pixels);
    g_bytes_unref(job->strip.chunk);
    g_async_queue_unref(job->receipt);
    g_free(job);
}

static bool check(PngEncoder *png, GError **error) {
    const GError *failure = g_atomic_pointer_get(&png->failure);
    if (failure) g_propagate_error(error, g_error_copy(failure));
    return !failure;
}

static bool add(Encoder *encoder, const PixelRows *band, GError **error) {
    PngEncoder *png = (PngEncoder *)encoder;
    int rows = MAX(1, STRIP_PIXELS / band->size.width);
    for (int first = 0; first < band->size.height; first += rows) {
        Job *job = g_new(Job, 1);
        *job = (Job){*band, first, MIN(rows, band->size.height - first),
                     .receipt = g_async_queue_new()};
        g_bytes_ref(band->pixels);
        g_thread_pool_push(png->compressors, job, NULL);
        g_thread_pool_push(png->writer, job, NULL);
    }
    return check(png, error);
}

static bool finish(Encoder *encoder, GError **error) {
    PngEncoder *png = (PngEncoder *)encoder;
    if (png->writer) g_thread_pool_free(g_steal_pointer(&png->writer), false, true);
    return check(png, error);
}

static void destroy(Encoder *encoder) {
    PngEncoder *png = (PngEncoder *)encoder;
    finish(encoder, NULL);
    g_thread_pool_free(png->compressors, false, true);
    atomic_file_discard(&png->file);
    g_clear_error(&png->failure);
    g_free(png);
}

Encoder *png_encoder_create(const EncoderParams *params, GError **error) {
    g_autofree char *first = format_frame_path(params->path, 0);
    if (!atomic_file_check(params->files, first, error)) return NULL;
    PngEncoder *png = g_new(PngEncoder, 1);
    *png = (PngEncoder){
        .encoder = {add, finish, destroy},
        .params = *params,
        .compressors =
            g_thread_pool_new(compress_job, png, (int)g_get_num_processors(), true, NULL),
        .writer = g_thread_pool_new(write_job, png, 1, true, NULL),
    };
    return &png->encoder;
}
