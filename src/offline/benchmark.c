#include "offline/benchmark.h"

#include "offline/headless.h"

#include <math.h>
#include <stdio.h>

static const double frames_a_second = 60, default_seconds = 3;

// Frames that compile shaders and allocate, before the timed ones; frames that are timed stage by
// stage, after them.
enum { WARM_FRAMES = 2, PROFILED_FRAMES = 10 };

typedef struct {
    Headless headless;
    FrameParams frame;
} Bench;

static bool time_frame(Bench *bench, double *milliseconds, GError **error) {
    gint64 start = g_get_monotonic_time();
    if (bench->headless.gpu->profile) bench->headless.gpu->profile->mark = start;
    if (!headless_frame(&bench->headless, &bench->frame, error)) return false;
    glFinish();
    *milliseconds = (double)(g_get_monotonic_time() - start) / 1000;
    return true;
}

// `milliseconds` is the last frame's.
static bool time_frames(Bench *bench, int frames, double *milliseconds, GError **error) {
    for (int i = 0; i < frames; i++)
        if (!time_frame(bench, milliseconds, error)) return false;
    return true;
}

// With no display rate to hold, auto is whichever renderer is faster.
static bool warm_up(Bench *bench, GError **error) {
    double usual = 0, splat = 0;
    if (!time_frames(bench, WARM_FRAMES, &usual, error)) return false;
    if (engine_settings(bench->headless.player.engine)->renderer != RENDERER_AUTO ||
        engine_status(bench->headless.player.engine).renderer != RENDERER_SPRITES)
        return true;
    bench->frame.renderer = RENDERER_SPLAT;
    if (!time_frames(bench, WARM_FRAMES, &splat, error)) return false;
    if (splat > usual) bench->frame.renderer = RENDERER_SPRITES;
    return true;
}

static int by_value(const void *a, const void *b) {
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

static void print_number(const char *before, const char *name, double value) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    printf("%s\"%s\": %s", before, name, g_ascii_formatd(text, sizeof text, "%.4f", value));
}

static void report(const Bench *bench, GArray *times, const GpuProfile *profile, int profiled,
                   double first_ms) {
    Settings settings = *engine_frame_settings(bench->headless.player.engine);
    settings.renderer = engine_status(bench->headless.player.engine).renderer;
    g_autofree char *scene = settings_format(&settings, SETTING_scene);
    g_autofree char *renderer = settings_format(&settings, SETTING_renderer);
    g_autofree char *gpu =
        g_strdelimit(g_str_to_ascii(bench->headless.gpu->name, "C"), "\"\\", '\'');
    printf("{\"gpu\": \"%s\", \"backend\": \"%s\", \"particles\": %" G_GINT64_FORMAT
           ", \"size\": \"%dx%d\", ",
           gpu, bench->headless.gpu->has_compute ? "compute" : "feedback", settings.particles,
           bench->frame.size.width, bench->frame.size.height);
    printf("\"scene\": \"%s\", \"renderer\": \"%s\", \"frames\": %u, \"gpu_bytes\": %zu", scene,
           renderer, times->len, bench->headless.gpu->bytes);
    g_array_sort(times, by_value);
    print_number(", ", "first_frame_ms", first_ms);
    print_number(", ", "frame_ms", g_array_index(times, double, times->len / 2));
    print_number(", ", "frame_ms_p99",
                 g_array_index(times, double, (guint)ceil(times->len * 0.99) - 1));
    printf(", \"stages_ms\": {");
    for (int i = 0; i < profile->count; i++)
        print_number(i ? ", " : "", profile->stages[i].name,
                     profile->stages[i].seconds * 1000 / profiled);
    puts("}}");
}

static bool measure(Bench *bench, double seconds, gint64 launched, GError **error) {
    double milliseconds = 0;
    if (!time_frame(bench, &milliseconds, error)) return false;
    double first_ms = (double)(g_get_monotonic_time() - launched) / 1000;
    bench->frame.seconds = 1 / frames_a_second;
    if (!warm_up(bench, error)) return false;

    g_autoptr(GArray) times = g_array_new(false, false, sizeof(double));
    do {
        if (!time_frame(bench, &milliseconds, error)) return false;
        g_array_append_val(times, milliseconds);
    } while (times->len < round(seconds * frames_a_second));

    GpuProfile profile = {0};
    int profiled = (int)MIN(PROFILED_FRAMES, times->len);
    bench->headless.gpu->profile = &profile;
    bool is_done = time_frames(bench, profiled, &milliseconds, error);
    bench->headless.gpu->profile = NULL;
    if (is_done) report(bench, times, &profile, profiled, first_ms);
    return is_done;
}

bool run_benchmark(const Options *options, GError **error) {
    gint64 launched = g_get_monotonic_time();
    g_auto(Start) start = {0};
    if (!start_resolve(&start, options, NULL, error) || !start_load_song(&start, options, error))
        return false;
    Size size = headless_size(options);
    Bench bench = {.frame.size = size};
    double seconds = options->duration < 0 ? default_seconds : options->duration;
    bool is_done =
        headless_open(&bench.headless, options, &start, (EngineParams){.size = size}, error) &&
        measure(&bench, seconds, launched, error) && headless_close(&bench.headless, error);
    headless_close(&bench.headless, NULL);
    return is_done;
}
