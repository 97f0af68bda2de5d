// The fluid scene: steps the tank on a clock of its own, shades its dye, and bears the particles.
#include "fluid/look.h"
#include "scene/fluid_brush.h"
#include "scene/show.h"
#include "shape/load.h"

#include <math.h>

enum { FLUID_BOTH, FLUID_DYE, FLUID_PARTICLES };

// Every frame rate takes the same steps. Times closer than `instant` count as equal.
static const double tick = 1. / 60, instant = 1e-4;

static const double thread_life = 3;
static const float spark_light = 36; // the area that all particles would cover, were each the brightest
static const float most_confinement = 6, tank_area_cm2 = 1e4f;

enum { GPU_CELLS = 512, MOST_THREADS = 4096, LEAST_THREAD_BITS = 7 };

typedef struct {
    const SceneHost *host;
    Fluid fluid;
    Brushes brushes;
    double owed; // seconds by which the frame is later than the tank
    Texture light;

    ThreadBlock threads;
    double thread_clock; // in lives
    bool particles_are_stale, needs_start;

    Load *load;
    char *loading_path, *loading_title;
    Texture picture; // the last that was poured
    bool is_held;    // nothing has stirred it yet, so it does not fade
    float stirred;   // eases from 0, while it is held, to 1
} FluidScene;

// Without a GPU, the grid costs about as much as the dye.
static int grid_for(const SceneHost *host) {
    if (host->settings->fluid_grid) return (int)host->settings->fluid_grid;
    if (!host->gpu->is_software) return GPU_CELLS;
    return CLAMP(MIN(host->size.width, host->size.height) / 96 * 32, 96, 256);
}

// The frame's own size up to 8K, or 4K without a GPU.
static Size dye_size_for(const SceneHost *host) {
    Size frame = host->size;
    double most_pixels = host->gpu->is_software ? 1 << 23 : 1 << 25;
    double scale =
        fmin(sqrt(most_pixels / frame.width / frame.height),
             fmin((double)host->gpu->largest_texture / MAX(frame.width, frame.height), 1));
    return (Size){(int)fmax(frame.width * scale, 1), (int)fmax(frame.height * scale, 1)};
}

static void fit_frame(FluidScene *scene) {
    const SceneHost *host = scene->host;
    fluid_resize(host->gpu, &scene->fluid, grid_for(host), dye_size_for(host));
    float *extent = scene->threads.extent, old_aspect = extent[0] / fmaxf(extent[1], 1);
    fluid_extent(&scene->fluid, extent);
    scene->particles_are_stale |= fabsf(old_aspect * extent[1] / extent[0] - 1) > 0.01f;
}

static void begin_afresh(FluidScene *scene, bool is_held) {
    scene->brushes = (Brushes){0};
    scene->owed = scene->thread_clock = 0;
    scene->is_held = is_held;
    scene->stirred = !is_held;
    scene->particles_are_stale = true;
}

static void restart(FluidScene *scene) {
    if (scene->picture.id) {
        fluid_pour(scene->host->gpu, &scene->fluid, &scene->picture);
    } else {
        FluidStart start = brushes_opening(scene->host->settings, scene->threads.extent);
        fluid_start(scene->host->gpu, &scene->fluid, &start);
    }
    begin_afresh(scene, scene->picture.id || scene->host->settings->reduce_motion);
}

static void forget_load(FluidScene *scene) {
    load_cancel(g_steal_pointer(&scene->load));
    g_clear_pointer(&scene->loading_path, g_free);
    g_clear_pointer(&scene->loading_title, g_free);
}

static void begin_load(FluidScene *scene, const char *path) {
    forget_load(scene);
    scene->load = load_picture(path, scene->fluid.dye.size);
    scene->loading_path = g_strdup(path);
    scene->loading_title = g_filename_display_basename(path);
}

// Waits for the picture, if it must, and pours it.
static bool finish_load(FluidScene *scene, GError **error) {
    Gpu *gpu = scene->host->gpu;
    Loaded loaded;
    if (!load_finish(g_steal_pointer(&scene->load), &loaded, error)) return false;
    texture_ensure(gpu, &scene->picture, GL_SRGB8_ALPHA8, loaded.picture.size);
    texture_write(gpu, &scene->picture, GL_UNSIGNED_BYTE, loaded.picture.pixels);
    loaded_destroy(&loaded);
    restart(scene);
    return true;
}

// What is not a picture may be a model: the show either takes it or says what is wrong with it.
static void follow_load(FluidScene *scene) {
    if (!scene->load || (scene->host->is_live && !load_is_done(scene->load))) return;
    if (!finish_load(scene, NULL))
        show_apply(scene->host->show, &(Event){.kind = EVENT_FILE, .text = scene->loading_path});
    forget_load(scene);
}

static void step_tank(FluidScene *scene, double seconds) {
    const Settings *settings = scene->host->settings;
    fluid_step(scene->host->gpu, &scene->fluid,
               &(FluidStep){
                   .seconds = (float)seconds,
                   .viscosity = settings->viscosity / tank_area_cm2,
                   .confinement = settings->vorticity * most_confinement,
                   .drag = settings->calming,
                   .fading = settings->fading,
                   .strokes = scene->brushes.strokes,
                   .stroke_count = scene->brushes.count,
               });
    brushes_forget_strokes(&scene->brushes);
    scene->owed = 0;
}

// A window without a GPU has time for one step a frame, however long the frame was.
static double step_length(const SceneHost *host, double seconds) {
    return host->is_live && host->gpu->is_software ? seconds : tick;
}

// Cuts the frame's strokes at the tank's steps.
static void run_tank(FluidScene *scene, const Strokes *strokes, double seconds) {
    for (int i = 0; i < strokes->count; i++)
        scene->is_held &= strokes->each[i].state == POINTER_HOVER;
    if (scene->is_held) return;
    scene->stirred = fminf(scene->stirred + (float)seconds, 1);
    double length = step_length(scene->host, seconds);
    for (double done = 0; done < seconds;) {
        double next = done + length - scene->owed;
        if (next > seconds - instant) next = seconds;
        brushes_add(&scene->brushes, scene->host->settings, strokes, (float)(done / seconds),
                    (float)(next / seconds), scene->threads.extent);
        scene->owed += next - done;
        done = next;
        if (scene->owed > length - instant) step_tank(scene, length);
    }
}

static void run_threads(FluidScene *scene, double seconds) {
    const SceneHost *host = scene->host;
    ThreadBlock *threads = &scene->threads;
    threads->bits = LEAST_THREAD_BITS;
    while (host->particles->count >> threads->bits >= MOST_THREADS) threads->bits++;
    threads->count = (uint)groups_for(host->particles->count, (size_t)1 << threads->bits);

    double before = floor(scene->thread_clock * threads->count);
    if (!scene->is_held) scene->thread_clock += seconds / thread_life;
    double now = scene->thread_clock * threads->count;
    threads->births = (uint)(floor(now) - before);
    threads->newest = (uint)((uint64_t)now % threads->count);
    threads->serial = (uint)((uint64_t)now + (uint64_t)host->settings->seed * 0x9e3779b9U);
    threads->overdue = (float)(now - floor(now));
    threads->at_rest = host->settings->fluid_view == FLUID_PARTICLES;
    threads->shine = host->settings->fluid_view == FLUID_PARTICLES ? 0.09f : 0.009f;
    threads->parts = seconds > 1.5 * step_length(host, seconds) ? 2 : 1;
}

static void shade(FluidScene *scene) {
    Gpu *gpu = scene->host->gpu;
    const Settings *settings = scene->host->settings;
    float glow = scene->picture.id ? scene->stirred : 1;
    ShadeBlock block = {
        .ahead = (float)scene->owed,
        .relief = settings->gloss * glow,
.glow = glow,
        .gain = settings->intensity,
    };
    texture_ensure(gpu, &scene->light, GL_RGBA16F, scene->fluid.dye.size);
    gpu_use_pass(gpu, "fluid/shade.glsl", scene->owed > 0 ? "AHEAD" : NULL);
    gpu_set_block(gpu, ShadeBlock, &block);
    gpu_set_texture(gpu, "dye", &scene->fluid.dye);
    gpu_set_texture(gpu, "motion", &scene->fluid.motion);
    gpu_run_pass(gpu, &scene->light);
    gpu_end_stage(gpu, "shade");
}

static void destroy(void *self) {
    FluidScene *scene = self;
    Gpu *gpu = scene->host->gpu;
    forget_load(scene);
    fluid_destroy(gpu, &scene->fluid);
    texture_destroy(gpu, &scene->light);
    texture_destroy(gpu, &scene->picture);
    g_free(scene);
}

// The file that the program was started with, unless another scene has been showing it.
static const char *first_file(const SceneHost *host) {
    for (int i = 0; i < host->shape_count && !show_figure(host->show); i++)
        if (host->shapes[i].kind == EVENT_FILE) return host->shapes[i].text;
    return NULL;
}

static void *create(const SceneHost *host, GError **error) {
    FluidScene *scene = g_new0(FluidScene, 1);
    scene->host = host;
    fit_frame(scene);
    const char *path = first_file(host);
    if (path) begin_load(scene, path);
    if (!path || host->is_live) {
        restart(scene);
    } else if (!finish_load(scene, error)) {
        destroy(scene);
        return NULL;
    }
    run_threads(scene, 0);
    scene->particles_are_stale = false; // the stage starts them
    return scene;
}

static bool configure(void *self, const Settings *old, GError **error G_GNUC_UNUSED) {
    FluidScene *scene = self;
    scene->particles_are_stale |=
        old->fluid_view == FLUID_DYE && scene->host->settings->fluid_view != FLUID_DYE;
    run_threads(scene, 0);
    return true;
}

static bool apply(void *self, const Event *event) {
    FluidScene *scene = self;
    switch (event->kind) {
    case EVENT_FILE: begin_load(scene, event->text); return true;
    case EVENT_RESET: restart(scene); return true;
    case EVENT_CLEAR:
        fluid_clear(scene->host->gpu, &scene->fluid);
        texture_destroy(scene->host->gpu, &scene->picture);
        begin_afresh(scene, false);
        return true;
    default: return false;
    }
}

static void advance(void *self, const SceneStep *step) {
    FluidScene *scene = self;
    fit_frame(scene);
    follow_load(scene);
    run_tank(scene, step->strokes, step->params->seconds);
    run_threads(scene, step->params->seconds);
    scene->needs_start = scene->particles_are_stale;
    scene->particles_are_stale = false;
    if (scene->host->settings->fluid_view != FLUID_PARTICLES) shade(scene);
}

static void bind(void *self, Gpu *gpu, const Chunk *chunk) {
    const FluidScene *scene = self;
    ThreadBlock threads = scene->threads;
    threads.first = (uint)(chunk->first >> threads.bits);
    gpu_set_block(gpu, ThreadBlock, &threads);
    gpu_set_texture(gpu, "dye", &scene->fluid.dye);
    gpu_set_texture(gpu, "motion", &scene->fluid.motion);
}

static ParticleModel model_of(FluidScene *scene) {
    const ThreadBlock *threads = &scene->threads;
    size_t first = (threads->newest + 1 + threads->count - threads->births) % threads->count;
    return (ParticleModel){
        .source.model = "fluid/model.glsl",
        .bind = bind,
        .context = scene,
        .first_birth = first << threads->bits,
        .births = MIN((size_t)threads->births << threads->bits, scene->host->particles->count),
    };
}

static SceneView view(void *self) {
    FluidScene *scene = self;
    int shown = scene->host->settings->fluid_view;
    return (SceneView){
        .model = shown == FLUID_DYE ? (ParticleModel){.births = 0} : model_of(scene),
        .subject = {.area = spark_light,
                    .backdrop =
                        shown == FLUID_PARTICLES || !scene->light.id ? NULL : &scene->light},
        .is_flat = true,
        .needs_start = scene->needs_start,
        .is_changing = scene->load != NULL,
        .loading = scene->load ? scene->loading_title : NULL,
        .progress = scene->load ? load_progress(scene->load) : 0,
    };
}

const SceneType fluid_scene = {.create = create,
                               .destroy = destroy,
                               .configure = configure,
                               .apply = apply,
                               .advance = advance,
                               .view = view};
