// The fluid scene: steps the tank on a clock of its own, shades its dye, and respawns the
// particles.
#include "fluid/look.h"
#include "scene/fluid_brush.h"
#include "scene/scene.h"

#include <math.h>

// Times closer than `instant` count as equal.
static const double instant = 1e-4;

static const double thread_life = 3;
static const float spark_light = 36;     // the area that a million of the brightest sparks cover
static const float picture_gloss = 0.4f; // a picture has edges enough of its own
static const float most_confinement = 6, tank_area_cm2 = 1e4f;

enum {
    USUAL_RATE = 60,
    LEAST_RATE = 20,
    MOST_THREADS = 4096,
    LEAST_THREAD_BITS = 5,
    SPARKS_A_THREAD = 16,
    WIDEST_SPARK_SPACING = 64
};

typedef struct {
    const SceneHost *host;
    Fluid fluid;
    Brushes brushes;
    double owed; // seconds by which the frame is later than the tank
    Texture light;

    ThreadBlock threads;
    double thread_clock; // in lives
    bool particles_are_stale, needs_start;

    unsigned edition; // of the playlist, when its picture was last poured
    bool has_picture; // it is not cleared away
    bool is_held;     // nothing has stirred it yet, so it does not fade
    float stirred;    // eases from 0, while it is held, to 1
} FluidScene;

// Without a GPU, the grid keeps to a third of the dye's resolution, and so to half its cost.
static int grid_for(const SceneHost *host) {
    const GpuTuning *tuning = host->gpu->tuning;
    if (!tuning->pixels_a_fluid_cell) return tuning->most_fluid_cells;
    int cells = MIN(host->size.width, host->size.height) / tuning->pixels_a_fluid_cell;
    return CLAMP(cells / 32 * 32, 96, tuning->most_fluid_cells);
}

static void choose(const SceneHost *host, Settings *settings) {
    if (!settings->fluid_grid) settings->fluid_grid = grid_for(host);
    if (!settings->fluid_rate)
        settings->fluid_rate = host->is_live ? host->gpu->tuning->live_fluid_rate : USUAL_RATE;
}

// Every frame rate takes the same steps.
static double tick_of(const SceneHost *host) {
    return 1. / (double)MAX(host->settings->fluid_rate, LEAST_RATE);
}

// The frame's own size up to 8K, or 4K without a GPU.
static Size dye_size_for(const SceneHost *host) {
    Size frame = host->size;
    double most_pixels = host->gpu->tuning->most_dye_pixels;
    double scale =
        fmin(sqrt(most_pixels / frame.width / frame.height),
             fmin((double)host->gpu->largest_texture / MAX(frame.width, frame.height), 1));
    return (Size){(int)fmax(frame.width * scale, 1), (int)fmax(frame.height * scale, 1)};
}

// True if the dye has changed its size.
static bool fit_frame(FluidScene *scene) {
    const SceneHost *host = scene->host;
    Size old_size = scene->fluid.dye.size;
    fluid_resize(host->gpu, &scene->fluid, (int)host->settings->fluid_grid, dye_size_for(host));
    float *extent = scene->threads.extent, old_aspect = extent[0] / fmaxf(extent[1], 1);
    fluid_extent(&scene->fluid, extent);
    scene->particles_are_stale |= fabsf(old_aspect * extent[1] / extent[0] - 1) > 0.01f;
    return !size_equal(old_size, scene->fluid.dye.size);
}

static void begin_afresh(FluidScene *scene, bool is_held) {
    scene->brushes = (Brushes){0};
    scene->owed = scene->thread_clock = 0;
    scene->is_held = is_held;
    scene->stirred = is_held ? 0.f : 1.f;
    scene->particles_are_stale = true;
}

static void restart(FluidScene *scene) {
    const Texture *picture = playlist_picture(scene->host->playlist);
    scene->has_picture &= picture != NULL;
    if (scene->has_picture) {
        fluid_pour(scene->host->gpu, &scene->fluid, picture);
    } else {
        FluidStart start = brushes_opening(scene->host->settings, scene->threads.extent);
        fluid_start(scene->host->gpu, &scene->fluid, &start);
    }
    begin_afresh(scene, scene->has_picture || scene->host->settings->reduce_motion);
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
                   .movement = brushes_movement(settings, scene->host->movement,
                                                scene->fluid.steps * seconds),
               });
    brushes_forget_strokes(&scene->brushes);
    scene->owed = 0;
}

// True if the playlist has a picture that has not been poured yet.
static bool take_picture(FluidScene *scene) {
    const Playlist *playlist = scene->host->playlist;
    if (!playlist_picture(playlist) || playlist_edition(playlist) == scene->edition) return false;
    scene->edition = playlist_edition(playlist);
    return scene->has_picture = true;
}

static void follow_video(FluidScene *scene) {
    const GpuVideo *video = playlist_video(scene->host->playlist);
    if (!video || video->gap <= 0 || !scene->has_picture) return;
    Gpu *gpu = scene->host->gpu;
    if (scene->is_held)
        fluid_pour(gpu, &scene->fluid, &video->picture);
    else
        fluid_pour_video(gpu, &scene->fluid, &video->picture, &video->earlier, (float)video->gap);
}

// Cuts the frame's strokes at the tank's steps.
static void run_tank(FluidScene *scene, const SceneStep *step) {
    const Strokes *strokes = step->strokes;
    double seconds = step->params->seconds;
    for (int i = 0; i < strokes->count; i++)
        scene->is_held &= strokes->each[i].state == POINTER_HOVER;
    if (scene->host->movement->id && seconds > 0) scene->is_held = false;
    if (scene->is_held) return;
    scene->stirred = fminf(scene->stirred + (float)seconds, 1);
    double length = tick_of(scene->host);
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

// Within a wide range of counts, sparks keep their number and brightness, and the rest of the
// particles draw the threads more or less finely.
static float millions_of(const SceneHost *host) {
    return CLAMP((float)host->particles->count / 1e6f, 0.1f, 4);
}

// Sizes the threads for the count, and finds those that are born in the next `seconds`.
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
    bool are_alone = host->settings->fluid_view == FLUID_PARTICLES;
    threads->at_rest = are_alone ? 1.f : 0.f;
    threads->shine = (are_alone ? 0.09f : 0.009f) / millions_of(host);
    threads->spark_mask = MIN((1U << threads->bits) / SPARKS_A_THREAD, WIDEST_SPARK_SPACING) - 1;
    threads->parts = seconds > 1.5 * tick_of(host) ? 2 : 1;
}

static void shade(void *self) {
    FluidScene *scene = self;
    Gpu *gpu = scene->host->gpu;
    const Settings *settings = scene->host->settings;
    if (settings->fluid_view == FLUID_PARTICLES) return;
    bool is_picture = scene->has_picture;
    g_autofree char *defines =
        g_strconcat(scene->owed > 0 ? "AHEAD " : "", is_picture ? "PICTURE" : "", NULL);
    ShadeBlock block = {
        .ahead = (float)scene->owed,
        .relief = settings->gloss * (is_picture ? picture_gloss * scene->stirred : 1),
        .deepening = is_picture ? 0.f : 1.f,
        .gain = settings->intensity,
    };
    texture_ensure(gpu, &scene->light, GL_RGBA16F, scene->fluid.dye.size);
    gpu_use_pass(gpu, "fluid/shade.glsl", defines);
    gpu_set_block(gpu, ShadeBlock, &block);
    gpu_set_texture(gpu, "dye", &scene->fluid.dye);
    gpu_set_texture(gpu, "motion", &scene->fluid.motion);
    gpu_run_pass(gpu, &scene->light);
    gpu_end_stage(gpu, "shade");
}

static void destroy(void *self) {
    FluidScene *scene = self;
    Gpu *gpu = scene->host->gpu;
    fluid_destroy(gpu, &scene->fluid);
    texture_destroy(gpu, &scene->light);
    g_free(scene);
}

static void *create(const SceneHost *host, GError **error G_GNUC_UNUSED) {
    FluidScene *scene = g_new0(FluidScene, 1);
    scene->host = host;
    take_picture(scene);
    fit_frame(scene);
    restart(scene);
    run_threads(scene, 0);
    scene->particles_are_stale = false; // the engine starts them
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
    case EVENT_RESET: restart(scene); return true;
    case EVENT_CLEAR:
        fluid_clear(scene->host->gpu, &scene->fluid);
        scene->has_picture = false;
        begin_afresh(scene, false);
        return true;
    default: return false;
    }
}

static void advance(void *self, const SceneStep *step) {
    FluidScene *scene = self;
    // What nobody has stirred yet is laid out anew in a new frame, rather than stretched.
    bool is_resized = fit_frame(scene);
    if (take_picture(scene) || (is_resized && scene->is_held)) restart(scene);
    follow_video(scene);
    run_tank(scene, step);
    run_threads(scene, step->params->seconds);
    scene->needs_start = scene->particles_are_stale;
    scene->particles_are_stale = false;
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
    bool skips_loop =
        scene->host->gpu->tuning->runs_every_branch && threads->parts == 1; // it is slow there
    size_t first = (threads->newest + 1 + threads->count - threads->births) % threads->count;
    return (ParticleModel){
        .source = {.model = "fluid/model.glsl",
                   .defines = skips_loop ? "PARTS=1" : "PARTS=threads.parts"},
        .bind = bind,
        .context = scene,
        .first_birth = first << threads->bits,
        .births = MIN((size_t)threads->births << threads->bits, scene->host->particles->count),
    };
}

static SceneView view(void *self) {
    FluidScene *scene = self;
    FluidView shown = scene->host->settings->fluid_view;
    return (SceneView){
        .model = shown == FLUID_DYE ? (ParticleModel){.births = 0} : model_of(scene),
        .style = {.area = spark_light * millions_of(scene->host),
                  .diameter = scene->host->settings->particle_size / 540,
                  .backdrop = shown == FLUID_PARTICLES || !scene->light.id ? NULL : &scene->light},
        .is_flat = true,
        .needs_start = scene->needs_start,
    };
}

const SceneType fluid_scene = {
    .hint = "Drag to stir",
    .shows = FORM_PICTURE,
    .is_painted = true,
    .flight = &(const Flight){.period = 3.5, .stroke = 2, .state = POINTER_ATTRACT},
    .choose = choose,
    .create = create,
    .destroy = destroy,
    .configure = configure,
    .apply = apply,
    .advance = advance,
    .prepare_picture = shade,
    .view = view,
};
