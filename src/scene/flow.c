// The flow scene: keeps the clocks and parameters that shaders/sim/flow.glsl runs on.
#include "air/jets.h"
#include "render/camera.h"
#include "scene/clip_clock.h"
#include "scene/noise.h"
#include "scene/scene.h"
#include "sim/birth_clock.h"

#include <cglm/cglm.h>

typedef struct {
    const SceneHost *host;
    Noise noise;
    BirthClock births;
    ClipClock clip;
    FlowParams params;
    char defines[96];
} Flow;

// Any odd factor visits each moment of a run once. This one sends consecutive particles far apart.
static uint shuffle_factor(uint run_bits) {
    return (uint)(0.618034 * (1U << run_bits)) | 1;
}

static void keep_earlier_rows(FlowParams *params) {
    params->earlier_threads = params->thread_count;
    params->earlier_run_bits = params->run_bits;
    params->earlier_stagger = params->run_stagger;
    uint factor = shuffle_factor(params->run_bits); // its inverse, by a step of Newton's method
    params->earlier_unshuffle = factor * (2 - factor * factor);
}

// About 64 rows to a life, so that a work group's particles cover a roughly square patch of silk.
static void lay_out_rows(FlowParams *params, const Particles *particles) {
    size_t longest = MIN(particles->count / 48, particles->chunk_capacity);
    // As many threads as the weave can join, up to those that make the pattern. Beyond them, few
    // enough for each to be an unbroken line by itself.
    double side = sqrt((double)particles->count);
    double threads = exp2(round(log2(CLAMP(FINEST_THREADS, 3.6 * side, 16 * side))));
    while (threads > 1 && threads * 24 > (double)particles->count) threads /= 2;
    params->thread_count = (uint)MIN(threads, (double)particles->chunk_capacity);
    params->run_bits = 0;
    while ((size_t)params->thread_count << (params->run_bits + 1) <= longest &&
           params->run_bits < 6)
        params->run_bits++;
    params->run_shuffle =
        (uint)((uint64_t)shuffle_factor(params->run_bits) << (32 - params->run_bits));
    params->run_stagger = (uint)(0.6180339887498949 * 0x1p32) >> params->run_bits;
}

// The rows that hold the moments of the latest step, with a margin for the shaders' rounding.
static void find_births(const Flow *flow, ParticleModel *model) {
    if (!flow->params.ticks) return;
    const double margin = 1e-6;
    size_t count = flow->host->particles->count,
           row = (size_t)flow->params.thread_count << flow->params.run_bits;
    double late = ~flow->params.mote_mask * 0x1p-32; // a mote's particles lie after its moment
    double lives = flow->params.ticks * 0x1p-32 + 2 * margin + late,
           from = flow->births.lives + margin + late - lives;
    from -= floor(from);
    size_t last = (size_t)((from + lives) * (double)count), wrapped = last >= count ? count : 0;
    size_t end = wrapped + MIN(((last - wrapped) / row + 1) * row, count);
    model->first_birth = MIN((size_t)(from * (double)count), count - 1) / row * row;
    model->births = MIN(end - model->first_birth, count);
}

// A user's field that no spring ties to the view, such as an attractor, is an object to be shown
// whole.
static bool fills_frame(const Settings *settings) {
    return !*settings->field || settings->spring > 0;
}

static void fit_frame(FlowParams *params, const Settings *settings, Size frame) {
    float wide = fills_frame(settings) ? frame_widening(frame) : 1;
    bool is_tall = wide < 0.75f;
    float longer = is_tall ? 9 / (16 * wide) : wide;
    glm_vec2_copy(is_tall ? (vec2){0, longer} : (vec2){longer, 0}, params->long_side);
    glm_vec2_copy(is_tall ? (vec2){1 / longer, 0} : (vec2){0, 1 / longer}, params->short_side);
    glm_vec3_copy((vec3){HOME_WIDTH * wide, HOME_HEIGHT / wide, HOME_DEPTH}, params->home);
    for (int axis = 0; axis < 3; axis++)
        params->spring_scale[axis] = 1 / glm_pow2(params->home[axis]);
    // A current crosses any frame in the same time.
    params->current[0] = settings->wind * wide;
    params->current[1] = settings->lift / wide;
}

// The wider the blur, the fewer and brighter the motes must be to show. All bits: there are none.
static uint mote_mask(const Settings *settings) {
    float motes = settings->dust * 12000 / glm_pow2(settings->depth_of_field);
    if (!(motes > 0 && motes < 65536)) return UINT32_MAX;
    return ~(UINT32_MAX >> (int)fmaxf(roundf(log2f(motes)), 4));
}

static void move_clocks(Flow *flow, double seconds) {
    const SceneHost *host = flow->host;
    const Settings *settings = host->settings;
    clip_clock_advance(&flow->clip, flow->host, playlist_shape(flow->host->playlist), seconds);
    FlowParams *params = &flow->params;
    noise_advance(&flow->noise, settings, host->loop_seconds, seconds, params);

    birth_clock_advance(&flow->births, settings->life, host->loop_seconds, seconds);
    params->clock = flow->births.now;
    params->ticks = flow->births.ticks;
    params->life = flow->births.life;
    params->time = field_time(host->time - seconds / 2);

    lay_out_rows(params, host->particles);
    fit_frame(params, settings, host->size);
    params->mote_mask = mote_mask(settings);
    params->seed = (uint)settings->seed;
    params->drag = 1 / settings->inertia;
    params->rise = settings->emitter == EMITTER_POINTER ? 60 : 6; // a trail must keep up
    params->spring = settings->spring;
    const Settings *calm = host->undriven; // or each bass note would turn the silk cold
    float wide = params->home[0] / HOME_WIDTH;
    params->pace =
        0.5f / fmaxf(hypotf(calm->speed, hypotf(calm->wind * wide, calm->lift / wide)), 0.02f);
    params->emitter_size = settings->emitter_size;
    params->dust = settings->dust;
    params->threads = settings->threads;
    params->emitter = (int)settings->emitter;
}

// The shape that particles are born on, if any.
static const GpuShape *emitting_shape(const SceneHost *host) {
    return host->settings->emitter == EMITTER_SHAPE ? playlist_shape(host->playlist) : NULL;
}

// The shape that stands in their way, if any.
static const GpuShape *obstacle(const SceneHost *host) {
    return host->settings->obstacle ? playlist_shape(host->playlist) : NULL;
}

static void bind(void *context, Gpu *gpu, const Chunk *chunk G_GNUC_UNUSED) {
    const Flow *flow = context;
    gpu_set_block(gpu, FlowParams, &flow->params);
    const GpuShape *gpu_shape = playlist_shape(flow->host->playlist);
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
    keep_earlier_rows(&((Flow *)scene)->params);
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
           !jets_are_solid(settings) && settings->dust < 0.1f;
}

static DrawStyle style_of(const Flow *flow) {
    const Settings *settings = flow->host->settings;
    return (DrawStyle){
        .area = area_of(settings),
        .is_spread = !spins_threads(settings),
        .has_threads = settings->emitter != EMITTER_SHAPE &&
                               settings->dust<0.5f, .lines = settings->threads> 0.7f &&
                               spins_threads(settings)
                           ? LOCKS
                           : 0,
        .line_length = 0.5f / flow->params.pace * flow->params.life,
    };
}

static SceneView view(void *scene) {
    Flow *flow = scene;
    g_snprintf(
        flow->defines, sizeof flow->defines, "OCTAVES=%d%s%s%s%s%s",
        (int)flow->host->settings->octaves, flow->host->field->text ? " USER_FIELD" : "",
        emitting_shape(flow->host) ? " SHAPE_EMITTER" : "", obstacle(flow->host) ? " OBSTACLE" : "",
        jets_puff(flow->host->settings) ? " PUFFS" : "", ~flow->params.mote_mask ? " MOTES" : "");
    ParticleModel model = {.source = source_of(flow->host->field), .bind = bind, .context = flow};
    model.source.defines = flow->defines;
    model.resamples = true;
    model.has_obstacle = obstacle(flow->host) != NULL;
    find_births(flow, &model);
    return (SceneView){
        .model = model,
        .style = style_of(flow),
        .fills_frame = fills_frame(flow->host->settings),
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
