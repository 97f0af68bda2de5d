// bench_shapes PARTICLES INPUT...
//
// An INPUT such as 24.jpg, 1.ply, 1.stl, 1.obj, 1.glb, 5.splat, 5.spz or 5.splats.ply is made with
// that many million pixels, triangles or splats. It is timed from the event that asks for it to its
// first finished frame at 1920x1080. The INPUT "frames" times frames of the flow, and of shapes at
// rest and morphing; "figure" those of a skinned model of 50,000 triangles. Each figure is a
// median.
#include "engine/engine.h"
#include "inputs.h"
#include "platform/context.h"

#include <glib/gstdio.h>

enum { REPEATS = 3, FRAMES = 31 };
static const Size size = {1920, 1080};

static void check(const GError *error) {
    if (!error) return;
    g_printerr("%s\n", error->message);
    exit(EXIT_FAILURE);
}

static double now(void) {
    return (double)g_get_monotonic_time() / 1e6;
}

static int by_value(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *values, size_t count) {
    qsort(values, count, sizeof *values, by_value);
    return values[count / 2];
}

static Engine *open_engine(Gpu *gpu, const Settings *settings) {
    GError *error = NULL;
    Engine *engine =
        engine_create(&(EngineParams){.gpu = gpu, .settings = settings, .size = size}, &error);
    check(error);
    return engine;
}

// Seconds from the event, if there is one, to the end of the next frame.
static double time_frame(Engine *engine, const Event *event, double seconds) {
    GError *error = NULL;
    double start = now();
    if (!event || engine_apply(engine, event, &error))
        engine_frame(engine,
                     &(FrameParams){.seconds = seconds, .size = size, .renderer = RENDERER_SPLAT},
                     &error);
    glFinish();
    check(error ? error : engine_take_problem(engine));
    return now() - start;
}

static void time_input(Gpu *gpu, const Settings *settings, const char *input) {
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL),
                    *path = g_build_filename(folder, input, NULL);
    double millions = g_ascii_strtod(input, NULL);
    if (g_str_has_suffix(input, ".glb"))
        write_gltf_torus(path, millions, false);
    else
        (g_str_has_suffix(input, ".jpg") ? write_photo
         : strstr(input, ".sp")          ? write_splats
                                         : write_torus)(path, millions);
    Engine *engine = open_engine(gpu, settings);
    double shows[REPEATS];
    for (int i = 0; i < REPEATS; i++) {
        shows[i] = time_frame(engine, &(Event){.kind = EVENT_FILE, .text = path}, 0);
    }
    g_print("%-12s shows in %.3f s\n", input, median(shows, REPEATS));
    engine_destroy(engine);
    g_remove(path);
    g_rmdir(folder);
}

static void print_frames(Engine *engine, const char *name) {
    double times[FRAMES];
    for (int i = 0; i < FRAMES; i++) times[i] = time_frame(engine, NULL, 1. / 60);
    g_print("%-24s %.3f ms a frame\n", name, 1e3 * median(times, FRAMES));
}

static void time_frames(Gpu *gpu, Settings settings) {
    settings.scene = SCENE_FLOW;
    settings.morph_time = settings_default().morph_time;
    Engine *engine = open_engine(gpu, &settings);
    print_frames(engine, "flow");
    engine_destroy(engine);

    settings.scene = SCENE_SHAPES;
    engine = open_engine(gpu, &settings);
    const char *const names[][2] = {
        {"globe", "globe to knot"}, {"knot", "knot to text"}, {"text", "text to arm"}};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        print_frames(engine, names[i][0]);
        time_frame(engine, &(Event){.kind = EVENT_NEXT}, settings.morph_time / 2 - FRAMES / 120.);
        print_frames(engine, names[i][1]);
        time_frame(engine, NULL, settings.morph_time + 1);
    }
    engine_destroy(engine);
}

static void time_figure(Gpu *gpu, Settings settings) {
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL),
                    *path = g_build_filename(folder, "figure.glb", NULL);
    write_gltf_torus(path, 0.05, true);
    for (int is_playing = 0; is_playing < 2; is_playing++) {
        g_strlcpy(settings.clip, is_playing ? "" : "none", sizeof settings.clip);
        Engine *engine = open_engine(gpu, &settings);
        time_frame(engine, &(Event){.kind = EVENT_FILE, .text = path}, 0);
        for (int i = 0; i < 4 * FRAMES; i++) time_frame(engine, NULL, 1. / 60);
        print_frames(engine, is_playing ? "figure, playing" : "figure, at rest");
        engine_destroy(engine);
    }
    g_remove(path);
    g_rmdir(folder);
}

int main(int argc, char **argv) {
    if (argc < 3) {
        g_printerr("usage: bench_shapes PARTICLES [24.jpg | 1.ply | 5.spz | frames | figure]...\n");
        return ERROR_USAGE;
    }
    GError *error = NULL;
    Settings settings = settings_default();
    settings.scene = SCENE_SHAPES;
    settings.morph_time = 0;
    Context context = {0};
    Gpu *gpu = NULL;
    if (settings_parse(&settings, SETTING_particles, argv[1], &error) &&
        context_open_headless(&context, &error))
        gpu = gpu_create(context_find_function, &error);
    check(error);
    g_assert(gpu);
    g_print("%s, %s particles\n", gpu->name, argv[1]);
    for (int i = 2; i < argc; i++) {
        if (g_str_equal(argv[i], "frames"))
            time_frames(gpu, settings);
        else if (g_str_equal(argv[i], "figure"))
            time_figure(gpu, settings);
        else
            time_input(gpu, &settings, argv[i]);
    }
    gpu_destroy(gpu);
    context_close(&context);
    return 0;
}
