// Times rendering alone, encoding alone and the two together, on the same frames, and prints JSON.
// It takes curlfield's own options:
//
//     bench_export -n 100M --duration 2 -o /tmp/frame%04d.png
//
// Encoding alone reads its frames from memory, so all of them must fit there.
#include "export/readback.h"
#include "offline/headless.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>

typedef struct {
    Headless headless;
    const Start *start;
    OutputFormat format;
    AtomicFiles files;
    EncoderParams file;
    int frames;
    GArray *bands;
} Bench;

static double milliseconds_each(const Bench *bench, gint64 since) {
    return (double)(g_get_monotonic_time() - since) / 1000 / bench->frames;
}

static bool draw(Bench *bench, int frames, PictureSink sink, GError **error) {
    FrameParams frame = {
        .seconds = 1 / bench->file.fps,
        .size = bench->file.size,
        .least_shutter = (float)(0.5 / bench->file.fps),
        .sink = sink,
    };
    for (int i = 0; i < frames; i++)
        if (!engine_frame(bench->headless.player.engine, &frame, error)) return false;
    glFinish();
    return true;
}

// A new engine, with its shaders compiled.
static bool restart(Bench *bench, GError **error) {
    headless_close(&bench->headless, NULL);
    return headless_open(
               &bench->headless, &(Options){0}, &(Start){.opening = bench->start->opening},
               (EngineParams){.size = bench->file.size, .transparent = bench->file.has_alpha},
               error) &&
           draw(bench, 2, (PictureSink){0}, error);
}

static bool time_rendering(Bench *bench, double *milliseconds, GError **error) {
    if (!restart(bench, error)) return false;
    gint64 start = g_get_monotonic_time();
    if (!draw(bench, bench->frames, (PictureSink){0}, error)) return false;
    *milliseconds = milliseconds_each(bench, start);
    return true;
}

static void keep_band(void *context, const Texture *texture, int top) {
    Bench *bench = context;
    void *pixels = g_malloc(texture->bytes);
    texture_read(bench->headless.gpu, texture, GL_UNSIGNED_BYTE, pixels);
    PixelRows band = {g_bytes_new_take(pixels, texture->bytes), texture->size, top, false};
    g_array_append_val(bench->bands, band);
}

// Replacing a file costs a flush to the disk, which would fall on the second run alone.
static void remove_files(const Bench *bench) {
    for (int i = 0; i < bench->frames; i++) {
        g_autofree char *path = format_frame_path(bench->file.path, i);
        remove(path);
    }
}

static bool time_encoding(Bench *bench, double *milliseconds, GError **error) {
    if (!restart(bench, error) ||
        !draw(bench, bench->frames, (PictureSink){keep_band, bench}, error))
        return false;
    gint64 start = g_get_monotonic_time();
    g_autoptr(Encoder) encoder = encoder_create(bench->format, &bench->file, error);
    if (!encoder) return false;
    for (guint i = 0; i < bench->bands->len; i++)
        if (!encoder->add(encoder, &g_array_index(bench->bands, PixelRows, i), error)) return false;
    if (!encoder->finish(encoder, error)) return false;
    *milliseconds = milliseconds_each(bench, start);
    g_array_set_size(bench->bands, 0);
    remove_files(bench);
    return true;
}

static bool time_both(Bench *bench, double *milliseconds, GError **error) {
    if (!restart(bench, error)) return false;
    gint64 start = g_get_monotonic_time();
    Encoder *encoder = encoder_create(bench->format, &bench->file, error);
    if (!encoder) return false;
    Readback *readback = readback_create(bench->headless.gpu, encoder);
    bool is_done = draw(bench, bench->frames, (PictureSink){readback_receive, readback}, error) &&
                   readback_finish(readback, error);
    *milliseconds = milliseconds_each(bench, start);
    encoder_destroy(encoder);
    readback_destroy(readback);
    remove_files(bench);
    return is_done;
}

static bool measure(Bench *bench, GError **error) {
    double render = 0, encode = 0, both = 0;
    if (!time_rendering(bench, &render, error) || !time_encoding(bench, &encode, error) ||
        !time_both(bench, &both, error))
        return false;
    printf(
        "{\"gpu\": \"%s\", \"cores\": %u, \"frames\": %d, \"render_ms\": %.3f, \"encode_ms\": %.3f, "
        "\"together_ms\": %.3f, \"over_slower\": %.3f, \"over_sum\": %.3f}\n",
        bench->headless.gpu->name, g_get_num_processors(), bench->frames, render, encode, both,
        both / MAX(render, encode), both / (render + encode));
    return true;
}

static void clear_band(void *band) {
    g_bytes_unref(((PixelRows *)band)->pixels);
}

static bool run(char **arguments, GError **error) {
    g_auto(Options) options = {0};
    g_auto(Start) start = {0};
    Bench bench = {.start = &start};
    if (!options_parse(&options, arguments, error) || !start_resolve(&start, &options, NULL, error))
        return false;
    if (!options.output || !format_of_path(options.output, &bench.format, NULL) ||
        !format_has_every_frame(bench.format))
        return error_usage(error, "give --output with a video, or with name%%04d.png");
    g_autofree char *first = format_frame_path(options.output, 0);
    if (g_file_test(first, G_FILE_TEST_EXISTS))
        return error_usage(error, "%s exists, and would be deleted; choose another name", first);

    bench.file =
        (EncoderParams){options.output, &bench.files, headless_size(&options),
                        options.fps > 0 ? options.fps : 60, .has_alpha = options.transparent};
    bench.frames =
        (int)MAX(1, round((options.duration < 0 ? 2 : options.duration) * bench.file.fps));
    bench.bands = g_array_new(false, false, sizeof(PixelRows));
    g_array_set_clear_func(bench.bands, clear_band);
    bool is_done = measure(&bench, error);
    g_array_unref(bench.bands);
    headless_close(&bench.headless, NULL);
    return is_done;
}

int main(int argc, char **argv) {
    signal(SIGPIPE, SIG_IGN);
    g_autoptr(GError) error = NULL;
    if (run(argv + (argc > 0), &error)) return 0;
    fprintf(stderr, "bench_export: %s\n", error->message);
    return 1;
}
