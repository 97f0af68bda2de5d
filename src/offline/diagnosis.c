#include "offline/diagnosis.h"

#include "base/os.h"
#include "engine/engine.h"
#include "export/h264.h"
#include "platform/child.h"
#include "platform/context.h"

G_GNUC_PRINTF(3, 4) static void add(GString *text, const char *name, const char *format, ...) {
    va_list values;
    va_start(values, format);
    g_string_append_printf(text, "%s: ", name);
    g_string_append_vprintf(text, format, values);
    g_string_append_c(text, '\n');
    va_end(values);
}

static void add_system(GString *text) {
    g_autofree char *system = g_get_os_info(G_OS_INFO_KEY_PRETTY_NAME);
    g_autofree char *memory = g_format_size(os_memory_bytes());
    SDL_version sdl;
    SDL_GetVersion(&sdl);
    add(text, "curlfield", "%s", CURLFIELD_VERSION);
    add(text, "system", "%s, %u cores, %s", system ? system : SDL_GetPlatform(),
        g_get_num_processors(), memory);
    add(text, "libraries", "SDL %d.%d.%d, GLib %u.%u.%u", sdl.major, sdl.minor, sdl.patch,
        glib_major_version, glib_minor_version, glib_micro_version);
    const char *desktop = g_getenv("XDG_CURRENT_DESKTOP");
    if (desktop) add(text, "desktop", "%s", desktop);
}

static void add_program(GString *text, const char *name, const char *const *command) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Child) child = child_start(command, &error);
    g_autofree char *line = child ? child_await_line(child) : NULL;
    if (child && !line) child_wait(child, &error);
    char *notice = line ? strstr(line, " Copyright") : NULL;
    if (notice) *notice = '\0';
    add(text, name, "%s", line ? line : !child ? "missing" : error ? error->message : "silent");
}

static void add_programs(GString *text) {
    add_program(text, "ffmpeg", (const char *[]){"ffmpeg", "-version", NULL});
    add(text, "H.264 encoder", "%s", h264_encoder_name());
    g_autofree char *tracker = os_path_beside("curlfield-hands");
    g_autofree char *model = os_path_beside("models/palm.tflite");
    add_program(text, "hand tracker", (const char *[]){tracker, "--version", NULL});
    add(text, "hand models", "%s", g_file_test(model, G_FILE_TEST_EXISTS) ? "present" : "missing");
}

static void add_displays(GString *text, const Context *context) {
    add(text, "  video driver", "%s, scale %.2f", SDL_GetCurrentVideoDriver(),
        context_scale(context));
    SDL_DisplayMode mode;
    for (int i = 0; i < SDL_GetNumVideoDisplays() && SDL_GetDesktopDisplayMode(i, &mode) == 0; i++)
        add(text, "  display", "%dx%d, refresh rate %d", mode.w, mode.h, mode.refresh_rate);
}

// A small frame of the default scene, which the driver must compile and run.
static void add_trial(GString *text, Gpu *gpu, const char *name, RendererKind renderer) {
    Settings settings = settings_default();
    settings.particles = 10000;
    Size size = {160, 90};
    g_autoptr(GError) error = NULL;
    Engine *engine =
        engine_create(&(EngineParams){.gpu = gpu, .settings = &settings, .size = size}, &error);
    if (engine)
        engine_frame(engine, &(FrameParams){.seconds = .01, .size = size, .renderer = renderer},
                     &error);
    engine_destroy(engine);
    add(text, name, "%s", error ? error->message : "work");
}

static void add_gpu(GString *text, Gpu *gpu) {
    g_autofree char *memory = g_format_size(gpu_free_bytes(gpu));
    g_autofree char *block = g_format_size(gpu->largest_block);
    GLint strategy = 0;
    if (GLAD_GL_ARB_robustness) glGetIntegerv(GL_RESET_NOTIFICATION_STRATEGY_ARB, &strategy);
    add(text, "  OpenGL", "%s, by %s", glGetString(GL_VERSION), glGetString(GL_VENDOR));
    add(text, "  back end", "%s", gpu->can_compute ? "compute" : "feedback");
    add(text, "  limits", "%s of memory, %s a buffer, textures of %d, points of %.0f", memory,
        block, gpu->largest_texture, gpu->largest_point);
    add(text, "  tells of resets", "%s", strategy == GL_LOSE_CONTEXT_ON_RESET_ARB ? "yes" : "no");
    add_trial(text, gpu, "  sprites", RENDERER_SPRITES);
    if (gpu->can_compute) add_trial(text, gpu, "  splats", RENDERER_SPLAT);
}

// A laptop may give the window one GPU, and outputs another.
static void add_graphics(GString *text, bool has_window) {
    Context context;
    g_autoptr(GError) error = NULL;
    bool is_open = has_window ? context_open_window(&context, &(WindowParams){0}, &error)
                              : context_open_headless(&context, &error);
    Gpu *gpu = is_open ? gpu_create(context_find_function, &error) : NULL;
    add(text, has_window ? "window" : "outputs", "%s", gpu ? gpu->name : error->message);
    if (gpu && has_window) add_displays(text, &context);
    if (gpu) add_gpu(text, gpu);
    gpu_destroy(gpu);
    context_close(&context);
}

char *diagnosis_text(void) {
    GString *text = g_string_new(NULL);
    add_system(text);
    add_programs(text);
    add_graphics(text, true);
    add_graphics(text, false);
    return g_string_free(text, false);
}
