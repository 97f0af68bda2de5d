// The flow scene: keeps the clocks and parameters that shaders/sim/flow.glsl runs on.
#include "render/camera.h"
#include "scene/noise.h"
#include "scene/scene.h"
#include "sim/birth_clock.h"

#include <cglm/cglm.h>

// A float holds a user's time well for this long. After it, that time runs to and fro.
static const double longest_field_time = 8192;

typedef struct {
    const SceneHost *host;
    Noise noise;
    BirthClock births;
    FlowParams params;
    char defines[48];
} Flow;

// About 64 rows to a life, so that a work group's particles cover a roughly square patch of silk.
static void lay_out_rows(FlowParams *params, const Particles *particles) {
    size_t longest = MIN(particles->count / 48, particles->chunk_capacity);
    // Few enough threads for each to be an unbroken line.
    double threads = exp2(round(log2(3.6 * sqrt((double)particles->count))));
    params->thread_count = (uint)MIN(threads, (double)particles->chunk_capacity);
    params->run_bits = 0;
    while ((size_t)params->thread_count << (params->run_bits + 1) <= longest &&
           params->run_bits < 6)
        params->run_bits++;
    // Any odd factor visits each moment once. This one sends consecutive particles far apart.
    uint factor = (uint)(0.618034 * (1U << params->run_bits)) | 1;
    params->run_shuffle = (uint)((uint64_t)factor << (32 - params->run_bits));
}

// The rows that hold the moments of the latest step, with a margin for the shaders' rounding.
static void find_births(const Flow *flow, ParticleModel *model) {
    if (!flow->params.ticks) return;
    const double margin = 1e-6;
    size_t count = flow->host->particles->count,
           row = (size_t)flow->params.thread_count << flow->params.run_bits;
    double lives = flow->params.ticks * 0x1p-32 + 2 * margin,
           from = flow->births.lives + margin - lives;
    from -= floor(from);
    size_t last = (size_t)((from + lives) * (double)count), wrapped = last >= count ? count : 0;
    size_t end = wrapped + MIN(((last - wrapped) / row + 1) * row, count);
    model->first_birth = MIN((size_t)(from * (double)count), count - 1) / row * row;
    model->births = MIN(end - model->first_birth, count);
}

static void move_clocks(Flow *flow, double seconds) {
    const SceneHost *host = flow->host;
    const Settings *settings = host->settings;
    FlowParams *params = &flow->params;
    noise_advance(&flow->noise, settings, host->loop_seconds, seconds, params);

    birth_clock_advance(&flow->births, settings->life, host->loop_seconds, seconds);
    params->clock = flow->births.now;
    params->ticks = flow->births.ticks;
    params->life = flow->births.life;
    double time = host->time - seconds / 2;
    params->time =
        (float)(time < longest_field_time ? time : fabs(remainder(time, 2 * longest_field_time)));

    lay_out_rows(params, host->particles);
    params->current[0] = settings->wind;
    params->current[1] = settings->lift;
    params->drag = 1 / settings->inertia;
    params->rise = settings->emitter == EMITTER_POINTER ? 60 : 6; // a trail must keep up
    params->spring = settings->spring;
    params->pace = 0.5f / fmaxf(hypotf(settings->speed, glm_vec3_norm(params->current)), 0.02f);
    params->emitter_size = settings->emitter_size;
    params->dust = settings->dust;
    params->threads = settings->threads;
    params->emitter = (int)settings->emitter;
}

// The shape that particles are born on, if any.
static const GpuShape *emitting_shape(const SceneHost *host) {
    return host->settings->emitter == EMITTER_SHAPE ? playlist_shape(host->playlist) : NULL;
}

static void bind(void *context, Gpu *gpu, const Chunk *chunk G_GNUC_UNUSED) {
    const Flow *flow = context;
    gpu_set_block(gpu, FlowParams, &flow->params);
    const GpuShape *gpu_shape = emitting_shape(flow->host);
    if (!gpu_shape) return;
    ShapePlacing placing = gpu_shape_place(gpu_shape, flow->host->settings, flow->host->size);
    gpu_shape_bind(gpu_shape, &placing);
}

static SourceParts source_of(const Field *field) {
    return (SourceParts){.model = "sim/flow.glsl",
                         .defines = "USER_FIELD",
                         .user_name = field->path,
                         .user_text = field->text};
}

static bool configure(void *scene, const Settings *old G_GNUC_UNUSED, GError **error) {
    Flow *flow = scene;
    const SceneHost *host = flow->host;
    move_clocks(flow, 0);
    return !host->field->text || particles_can_step(host->gpu, source_of(host->field), error);
}

static void *create(const SceneHost *host, GError **error) {
    Flow *flow = g_new0(Flow, 1);
    flow->host = host;
    flow->noise = noise_of_seed((uint32_t)host->settings->seed);
    move_clocks(flow, host->time);
    if (configure(flow, NULL, error)) return flow;
    g_free(flow);
    return NULL;
}

static void advance(void *scene, const SceneStep *step) {
    Flow *flow = scene;
    move_clocks(flow, step->params->seconds);
    flow->params.nozzle_to[3] = step->params->stroke_count > 0 ? 1.f : 0.f;
    camera_unproject(step->camera, step->params->stroke_path[0], flow->params.nozzle_from);
    camera_unproject(step->camera, step->params->stroke_path[0] + 2, flow->params.nozzle_to);
}

// The pointer's trail is narrow, and would burn white with the light of a whole frame of silk.
static float area_of(const Settings *settings) {
    return settings->emitter == EMITTER_POINTER ? 2 : 8.5f;
}

static bool spins_threads(const Settings *settings) {
    return settings->emitter != EMITTER_BALL && settings->emitter != EMITTER_SHAPE &&
           settings->dust < 0.1f;
}

static SceneView view(void *scene) {
    Flow *flow = scene;
    g_snprintf(flow->defines, sizeof flow->defines, "OCTAVES=%d%s%s",
               (int)flow->host->settings->octaves, flow->host->field->text ? " USER_FIELD" : "",
               emitting_shape(flow->host) ? " SHAPE_EMITTER" : "");
    ParticleModel model = {.source = source_of(flow->host->field), .bind = bind, .context = flow};
    model.source.defines = flow->defines;
    find_births(flow, &model);
    return (SceneView){
        .model = model,
        .style = {.area = area_of(flow->host->settings),
                  .is_spread = !spins_threads(flow->host->settings)},
        .fills_frame = true,
        .sways = true,
        .can_loop = !flow->host->field->text,
        .settling = flow->params.life,
    };
}

const SceneType flow_scene = {
    .hint = "Drag to bend the flow",
    .shows = FORM_SHAPE,
    .shows_by_emitter = true,
    .reforms = true,
    .create = create,
    .destroy = g_free,
    .configure = configure,
    .advance = advance,
    .view = view,
};
