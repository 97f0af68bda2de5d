// The shapes scene: keeps the clocks of life, morphs and the playlist that shaders/shapes runs on.
#include "air/floor.h"
#include "render/camera.h"
#include "render/marks.h"
#include "scene/clip_clock.h"
#include "scene/erosion.h"
#include "scene/noise.h"
#include "scene/scene.h"
#include "scene/shapes_depth.h"
#include "sim/birth_clock.h"
#include "sim/oscillator.h"
#include "sim/ramp.h"

#include <cglm/cglm.h>

enum { MOST_REMEMBERED = 1 << 24 };

static const double fade_seconds = 0.8;

// A push by the pointer has died away after this long.
static const double homing_seconds = 4;

// Square units that all particles together would cover one layer deep, as smoke and as a morph's
// dust.
static const float most_layers = 4, smoke_area = 7, dust_area = 1.7f;

// Layers of a shape as glow, ink or smoke, and as ink that has tones to keep. And the layers
// of what an eroding shape sheds.
static const float medium_layers = 4.2f, wash_layers = 1.7f, shed_layers = 4.5f;

// Units between the coarsest grains.
static const float widest_grain = 0.016f;

// How a shape's particles are spread over the film.
typedef struct {
    float footprint; // a particle's width
    float sway;      // of the camera, 0 to 1
} Spread;

typedef struct {
    const SceneHost *host;
    Settings usual;      // the defaults
    GpuShape *gpu_shape; // NULL until the first has loaded
    ShapePlacing placing;
    DepthMap depth_map;
    CameraParams camera;
    Noise noise;
    FlowParams flow;
    ShapesParams params;
    Erosion erosion;

    BirthClock births;
    ClipClock clip;
    double turn;   // radians
    double rested; // seconds since the last morph ended
    float ink;     // square units that all particles would cover at an opacity of 1
    bool needs_start;
    char defines[128];

    // How things stood when the morph began.
    Texture memory;
    size_t remembered; // particles in it
    Spread origin;
    float origin_ink;
} Shapes;

// The settings of the current and the medium.
static const Settings *style_of(const Shapes *shapes) {
    return shapes->host->settings->restyle ? shapes->host->settings : &shapes->usual;
}

static bool is_paint(const Shapes *shapes) {
    return style_of(shapes)->medium == MEDIUM_AUTO;
}

// Where particle `first` of `particles` falls in a list of `entries`, and the step to the next.
static void assign_range(size_t entries, size_t particles, size_t first, uvec2 *start,
                         uvec2 *step) {
    uint64_t stride = ((uint64_t)entries << 32) / particles;
    uint64_t place = (uint64_t)(((unsigned __int128)first * entries << 32) / particles);
    *start = (uvec2){(uint)(place >> 32), (uint)place};
    *step = (uvec2){(uint)(stride >> 32), (uint)stride};
}

static void bind_for(const Shapes *shapes, size_t particles, size_t first) {
    Gpu *gpu = shapes->host->gpu;
    size_t sites = shapes->placing.count;
    AssignParams assign = {.site_particles =
                               particles > sites ? (float)particles / (float)sites : 0};
    assign_range(sites, particles, first, &assign.site_start, &assign.site_step);
    assign_range(shapes->remembered, particles, first, &assign.memory_start, &assign.memory_step);
    gpu_set_block(gpu, AssignParams, &assign);
    gpu_set_block(gpu, ShapesParams, &shapes->params);
    gpu_set_block(gpu, ErosionParams, &shapes->erosion.params);
    gpu_set_block(gpu, FlowParams, &shapes->flow);
    gpu_set_texture(gpu, "memory", &shapes->memory);
    gpu_shape_bind(shapes->gpu_shape, &shapes->placing);
    depth_map_bind(&shapes->depth_map, gpu);
}

static void bind(void *context, Gpu *gpu G_GNUC_UNUSED, const Chunk *chunk) {
    const Shapes *shapes = context;
    bind_for(shapes, shapes->host->particles->count, chunk->first);
}

static float area_of(const ShapePlacing *placing) {
    return (float)placing->count * glm_pow2(placing->spacing);
}

// Wide enough to close the gaps between particles, of which a picture's grid of sites leaves the
// least, and wider while some are away. The points of a cloud stay points.
static float footprint(const Shapes *shapes) {
    const SceneHost *host = shapes->host;
    const ShapePlacing *placing = &shapes->placing;
    float count = fmaxf((float)host->particles->count, LEAST_SITES);
    if (placing->form == SHAPE_CLOUD) count = fminf(count, (float)placing->count);
    float spacing = sqrtf(area_of(placing) / count);
    float width = 3.3f * spacing;
    if (placing->form == SHAPE_FLAT && count >= (float)placing->count)
        width = fminf(width, 2.1f * placing->spacing);
    width *= 1 + fminf(shapes->params.dissolve, 0.3f);
    float pixel =
        2 / (float)MIN(host->size.width, host->size.height) / camera_magnification(&shapes->camera);
    float grain = 0.62f * placing->spacing * sqrtf((float)placing->grain_sites);
    return glm_lerp(fmaxf(width, fminf(2 * pixel, 6 * spacing)), grain,
                    fminf(4 * placing->grain, 1));
}

static Spread spread_now(const Shapes *shapes) {
    bool has_depth = shapes->placing.form != SHAPE_FLAT || shapes->placing.relief != 0;
    float eased = glm_smooth(shapes->params.morph);
    return (Spread){glm_lerp(shapes->origin.footprint, footprint(shapes), eased),
                    glm_lerp(shapes->origin.sway, has_depth, eased)};
}

// Notes how the particles look now. Past MOST_REMEMBERED of them, neighbours share a note.
static void remember(Shapes *shapes) {
    const SceneHost *host = shapes->host;
    Gpu *gpu = host->gpu;
    size_t count = MIN(host->particles->count,
                       MIN(MOST_REMEMBERED, SITES_IN_ROW * (size_t)gpu->largest_texture));
    Texture memory =
        texture_create(gpu, GL_RGBA8, (Size){SITES_IN_ROW, (int)groups_for(count, SITES_IN_ROW)});
    Texture ramp = {0};
    ramp_update(gpu, &ramp, host->settings);
    gpu_use_pass(gpu, "shapes/remember.glsl", NULL);
    gpu_set_texture(gpu, "palette_ramp", &ramp);
    bind_for(shapes, count, 0);
    gpu_run_pass(gpu, &memory);
    texture_destroy(gpu, &ramp);
    texture_destroy(gpu, &shapes->memory);
    shapes->origin = spread_now(shapes);
    shapes->origin_ink = shapes->ink;
    shapes->memory = memory;
    shapes->remembered = count;
}

static void end_morph(Shapes *shapes) {
    shapes->params.morph_before = shapes->params.morph = 1;
    if (shapes->memory.id) texture_destroy(shapes->host->gpu, &shapes->memory);
}

// In a loop each shape has an equal turn: a morph and a rest.
static double turn_seconds(const SceneHost *host) {
    return host->loop_seconds / MAX(playlist_length(host->playlist), 1);
}

static double morph_seconds(const SceneHost *host) {
    const Settings *settings = host->settings;
    if (settings->reduce_motion) return 0;
    return host->loop_seconds > 0 ? fmin(settings->morph_time, 0.6 * turn_seconds(host))
                                  : settings->morph_time;
}

// Asks the playlist for the next shape when its time has come.
static void keep_time(Shapes *shapes, double seconds) {
    const SceneHost *host = shapes->host;
    if (host->loop_seconds > 0) {
        // The seam falls in the middle of a rest. The small lead keeps rounding from deciding the
        // frame in which a morph begins, which is the one after this.
        double turns = (host->time + seconds + morph_seconds(host) / 2 + 1e-4) / turn_seconds(host);
        playlist_go(host->playlist, (int64_t)floor(turns + 0.5));
    } else {
        bool rests = shapes->params.morph >= 1 && !playlist_is_waiting(host->playlist);
        shapes->rested = rests ? shapes->rested + seconds : 0;
        if (host->settings->hold <= 0 || shapes->rested < host->settings->hold) return;
        shapes->rested = 0;
        playlist_step(host->playlist, 1);
    }
}

// Takes up the playlist's shape. Without time to move in, the particles jump to it.
static void follow_playlist(Shapes *shapes, double seconds, bool is_pause) {
    GpuShape *gpu_shape = playlist_shape(shapes->host->playlist), *old = shapes->gpu_shape;
    if (!gpu_shape || gpu_shape == old) return;
    // A pause shows a new shape at once. A take's first frame is no pause: its morph waits.
    bool morphs = old && gpu_shape->edition != old->edition && morph_seconds(shapes->host) > 0;
    if (morphs && seconds <= 0 && !is_pause) return;
    bool is_instant = !old || seconds <= 0 || morph_seconds(shapes->host) <= 0;
    if (is_instant) {
        end_morph(shapes);
        shapes->needs_start = true;
    } else if (morphs) {
        remember(shapes);
        shapes->params.morph = 0;
    }
    shapes->rested = 0;
    shapes->gpu_shape = gpu_shape_acquire(gpu_shape);
    gpu_shape_release(old);
}

// The flow's own noise, at a speed of 1 and a little finer, which suits smoke.
static void move_current(Shapes *shapes, double seconds) {
    const SceneHost *host = shapes->host;
    const Settings *style = style_of(shapes);
    Settings air = {.speed = 1,
                    .noise_scale = 1.25f * style->noise_scale,
                    .octaves = style->octaves,
                    .roughness = fminf(style->roughness + 0.15f, 1),
                    .evolution = 1.5f * style->evolution};
    noise_advance(&shapes->noise, &air, host->loop_seconds, seconds, &shapes->flow);
    shapes->flow.time = field_time(host->time - seconds / 2);
}

static void move_clocks(Shapes *shapes, double seconds) {
    const SceneHost *host = shapes->host;
    ShapesParams *params = &shapes->params;
    birth_clock_advance(&shapes->births, style_of(shapes)->life, host->loop_seconds, seconds);
    params->clock = shapes->births.now;
    params->ticks = shapes->births.ticks;
    params->life = shapes->births.life;

    if (params->morph >= 1) end_morph(shapes);
    params->morph_rate = (float)(1 / fmax(morph_seconds(host), 1e-3));
    params->morph_before = params->morph;
    params->morph = fminf(params->morph + (float)seconds * params->morph_rate, 1);
    params->fade = fminf(params->fade + (float)(seconds / fade_seconds), 1);
    if (host->settings->reduce_motion || (seconds <= 0 && params->morph >= 1)) params->fade = 1;

    double spin = host->settings->reduce_motion ? 0 : glm_rad(host->settings->spin);
    shapes->turn =
        remainder(shapes->turn + oscillator_rate(spin, host->loop_seconds) * seconds, 2 * G_PI);
    move_current(shapes, seconds);
}

// Spare layers keep a shape opaque where chance, or smoke, leaves it short of particles. But they
// also fill the pixels that its edge only crosses, so a still picture has as few as its count
// allows.
static float resting_layers(const Shapes *shapes) {
    if (!is_paint(shapes))
        return style_of(shapes)->medium == MEDIUM_INK && !shapes->placing.takes_palette
                   ? wash_layers
                   : medium_layers;
    if (shapes->placing.form != SHAPE_FLAT) return most_layers;
    float pixel = 2 / (float)MIN(shapes->host->size.width, shapes->host->size.height);
    float in_a_pixel =
        (float)shapes->host->particles->count * pixel * pixel / area_of(&shapes->placing);
    // Marks of a single pixel beat against the grid of sites.
    float unevenness = (footprint(shapes) > 1.9f * pixel ? 2.f : 4.f) / sqrtf(in_a_pixel);
    return fminf(1 + unevenness + 10 * shapes->params.dissolve, most_layers);
}

// The film has few levels to spare, so the most opaque particles are given an opacity of 1.
static void share_ink(Shapes *shapes) {
    ShapesParams *params = &shapes->params;
    params->resting_layers = resting_layers(shapes);
    float resting = params->resting_layers * area_of(&shapes->placing);
    float smoke = fminf(smoke_area, 2 * resting); // small print must not drown in it
    if (!is_paint(shapes))
        smoke = fminf(3 * resting, 2 * smoke_area); // it has lost light by its fading
    float shed = shed_layers * area_of(&shapes->placing);
    if (is_paint(shapes)) { // which the renderer leaves alone, so that it stays opaque
        smoke *= style_of(shapes)->intensity;
        shed *= style_of(shapes)->intensity;
    }
    shapes->ink = fmaxf(resting, params->dissolve > 0 ? smoke : 1e-9f);
    if (shapes->host->settings->erode > 0) shapes->ink = fmaxf(shapes->ink, shed);
    if (params->morph < 1) shapes->ink = fmaxf(shapes->ink, fmaxf(shapes->origin_ink, dust_area));
    params->resting_opacity = resting / shapes->ink;
    params->smoke_opacity = smoke / shapes->ink;
    params->shed_opacity = shed / shapes->ink;
    params->dust_opacity = dust_area / shapes->ink;
    params->memory_opacity = shapes->origin_ink / shapes->ink;
}

// On a floor, the shape stands.
static ShapePlacing place(const Shapes *shapes) {
    const Settings *settings = shapes->host->settings;
    ShapePlacing placing = gpu_shape_place(shapes->gpu_shape, settings, shapes->host->size);
    float height = shapes->gpu_shape->shape.extent[1] * placing.scale;
    placing.pose[0] = (float)cos(shapes->turn);
    placing.pose[1] = (float)sin(shapes->turn);
    placing.pose[2] = settings->shape_x;
    placing.pose[3] =
        settings->shape_y + (settings->floor ? FLOOR_HEIGHT + height + widest_grain : 0);
    // In steps, since grains lie elsewhere for each size.
    float grain = widest_grain * ceilf(settings->grain * 16) / 16;
    placing.grain = settings->grain;
    placing.grain_sites = (uint)glm_clamp(glm_pow2(grain / placing.spacing), 1, 1e6f);
    return placing;
}

static void follow_style(Shapes *shapes) {
    const Settings *settings = shapes->host->settings, *style = style_of(shapes);
    ShapesParams *params = &shapes->params;
    params->smoke_speed = settings->smoke_speed * style->speed / shapes->usual.speed;
    params->wind[0] = style->wind;
    params->wind[1] = style->lift;
    params->pace = 0.5f / (hypotf(params->smoke_speed, hypotf(style->wind, style->lift)) + 0.05f);
    params->loose_size = style->particle_size / shapes->usual.particle_size;
    params->tint = settings->tint;
    params->loose_tint = style->colour_by != shapes->usual.colour_by ? 1.f : 0.f;
}

static void follow_settings(Shapes *shapes) {
    const SceneHost *host = shapes->host;
    const Settings *settings = host->settings;
    ShapesParams *params = &shapes->params;
    params->dissolve = settings->reduce_motion ? 0 : settings->dissolve;
    if (params->dissolve == 0) params->ticks = 0;
    follow_style(shapes);
    params->scatter = settings->scatter * 2.4f * fminf(params->morph_rate, 2);
    params->push = 22 * settings->pointer_strength * settings->pointer_radius / 0.2f;
    light_direction(settings, params->light);
    if (!shapes->gpu_shape) return;

    colour_to_linear(settings->background, params->background);
    params->background[3] = settings->keep_visible && !host->is_transparent ? 1.f : 0.f;
    shapes->placing = place(shapes);
    share_ink(shapes);
}

static void follow_camera(Shapes *shapes, const CameraParams *camera) {
    shapes->camera = *camera;
    ShapesParams *params = &shapes->params;
    for (int axis = 0; axis < 3; axis++) params->back[axis] = -camera->to_screen[axis][3];
    params->back[3] = camera->distance;
    glm_vec3_add(params->back, params->light, params->halfway);
    glm_vec3_normalize(params->halfway);
    if (shapes->gpu_shape && shapes->gpu_shape->shape.form != SHAPE_FLAT)
        depth_map_update(&shapes->depth_map, shapes->gpu_shape, &shapes->placing, camera);
    else if (shapes->depth_map.front.id)
        depth_map_destroy(&shapes->depth_map, shapes->host->gpu);
}

// Brings the shape in from nothing: as a reveal or else, unless `is_abrupt`, by a fade.
static void enter(Shapes *shapes, bool is_abrupt) {
    const SceneHost *host = shapes->host;
    end_morph(shapes);
    shapes->rested = 0;
    if (shapes->gpu_shape && host->settings->reveal && host->loop_seconds <= 0 &&
        morph_seconds(host) > 0) {
        remember(shapes);
        shapes->origin_ink = 0;
        shapes->params.morph_before = shapes->params.morph = shapes->params.fade = 0;
        share_ink(shapes);
    } else if (!is_abrupt) {
        shapes->params.fade = 0;
    }
}

// True if the front has moved.
static bool move_front(Shapes *shapes, double seconds) {
    Settings settings = *shapes->host->settings;
    settings.wind = shapes->params.wind[0];
    settings.lift = shapes->params.wind[1];
    return shapes->gpu_shape &&
           erosion_advance(&shapes->erosion, &settings, &shapes->placing, &shapes->births, seconds);
}

static void advance(void *scene, const SceneStep *step) {
    Shapes *shapes = scene;
    double seconds = step->params->seconds;
    ShapePlacing placed = shapes->placing;
    float dissolve = shapes->params.dissolve;
    bool was_empty = !shapes->gpu_shape;
    shapes->needs_start = false;
    follow_playlist(shapes, seconds, step->is_pause);
    keep_time(shapes, seconds);
    move_clocks(shapes, seconds);
    follow_settings(shapes);
    clip_clock_advance(&shapes->clip, shapes->host, shapes->gpu_shape, seconds);
    follow_camera(shapes, step->camera);
    if (was_empty) enter(shapes, seconds <= 0);

    // Particles that may not travel to a home that has moved are put there.
    glm_vec4_copy(was_empty ? shapes->placing.pose : placed.pose, shapes->params.pose_before);
    bool has_moved =
        move_front(shapes, seconds) || !glm_vec4_eqv(placed.pose, shapes->placing.pose) ||
        placed.grain != shapes->placing.grain || placed.scale != shapes->placing.scale ||
        placed.relief != shapes->placing.relief || dissolve != shapes->params.dissolve;
    if (has_moved && shapes->params.morph >= 1 &&
        (seconds <= 0 || shapes->host->settings->reduce_motion))
        shapes->needs_start = true;

    shapes->params.hovering = 0;
    for (int i = 0; i < MIN(step->strokes->count, MOST_STROKES); i++)
        shapes->params.hovering |= (uint)(step->strokes->each[i].state == POINTER_HOVER) << i;
}

static void destroy(void *scene) {
    Shapes *shapes = scene;
    end_morph(shapes);
    depth_map_destroy(&shapes->depth_map, shapes->host->gpu);
    gpu_shape_release(shapes->gpu_shape);
    g_free(shapes);
}

static const char *truth(bool value) {
    return value ? "true" : "false";
}

static SourceParts choose_program(Shapes *shapes) {
    const Field *field = shapes->host->field;
    bool has_field = field->text && shapes->host->settings->restyle;
    bool erodes = erosion_is_on(&shapes->erosion);
    const ShapesParams *params = &shapes->params;
    int length = g_snprintf(shapes->defines, sizeof shapes->defines,
                            "OCTAVES=%d%s ERODES=%s GRAINS=%s FRAYS=%s TINTS=%s",
                            (int)style_of(shapes)->octaves, has_field ? " USER_FIELD" : "",
                            truth(erodes), truth(shapes->placing.grain > 0),
                            truth(!is_paint(shapes)), truth(params->tint + params->loose_tint > 0));
    // Else one program serves the whole playlist, so that no morph waits for the compiler.
    if (erodes || shapes->host->gpu->tuning->runs_every_branch)
        g_snprintf(shapes->defines + length, (gulong)(sizeof shapes->defines - (size_t)length),
                   " FORM=%d MORPHS=%s MOVES=%s", shapes->placing.form,
                   truth(params->morph_before < 1), truth(shapes->placing.moves));
    return (SourceParts){.model = "shapes/model.glsl",
                         .defines = shapes->defines,
                         .user_name = has_field ? field->path : NULL,
                         .user_text = has_field ? field->text : NULL};
}

static bool takes_field(Shapes *shapes, GError **error) {
    SourceParts source = choose_program(shapes);
    return !source.user_text || particles_can_step(shapes->host->gpu, source, error);
}

static void *create(const SceneHost *host, GError **error) {
    Shapes *shapes = g_new0(Shapes, 1);
    shapes->host = host;
    shapes->usual = settings_default();
    shapes->noise = noise_of_seed((uint32_t)host->settings->seed);
    shapes->camera = camera_of_pose(&(Pose){.zoom = 1, .lens = 1}, host->size);
    end_morph(shapes);
    keep_time(shapes, 0);
    follow_playlist(shapes, 0, true);
    move_clocks(shapes, host->time);
    end_morph(shapes); // a time below 0 would have wound one back
    move_clocks(shapes, 0);
    follow_settings(shapes);
    clip_clock_advance(&shapes->clip, host, shapes->gpu_shape, 0);
    move_front(shapes, 0);
    enter(shapes, true);
    shapes->needs_start = false;
    if (takes_field(shapes, error)) return shapes;
    destroy(shapes);
    return NULL;
}

// The engine starts the particles anew for a new count, which ends a morph.
static bool configure(void *scene, const Settings *old, GError **error) {
    Shapes *shapes = scene;
    if (!takes_field(shapes, error)) return false;
    if (old->particles == shapes->host->settings->particles) return true;
    end_morph(shapes);
    follow_playlist(shapes, 0, true);
    follow_settings(shapes);
    clip_clock_advance(&shapes->clip, shapes->host, shapes->gpu_shape, 0);
    return true;
}

static bool apply(void *scene, const Event *event) {
    Shapes *shapes = scene;
    if (event->kind == EVENT_NEXT || event->kind == EVENT_PREVIOUS) shapes->rested = 0;
    if (event->kind == EVENT_RESET) {
        shapes->turn = 0;
        follow_settings(shapes);
        enter(shapes, false);
    }
    return false;
}

static SceneView view(void *scene) {
    Shapes *shapes = scene;
    SceneView view = {.style = {.finish = is_paint(shapes) ? FINISH_PAINT : FINISH_BY_SETTING,
                                .is_spread = true,
                                .area = 1},
                      .can_loop = !shapes->host->field->text || !shapes->host->settings->restyle};
    if (!shapes->gpu_shape) return view;
    Spread spread = spread_now(shapes);
    view.model = (ParticleModel){.source = choose_program(shapes), .bind = bind, .context = shapes};
    view.style.area = shapes->ink;
    view.style.width = 2 / shapes->placing.to_box[0];
    view.style.diameter = spread.footprint;
    view.sways = spread.sway;
    view.needs_start = shapes->needs_start;
    view.settling = shapes->params.life + fmax(morph_seconds(shapes->host), homing_seconds);
    return view;
}

const SceneType shapes_scene = {
    .hint = "Drop a picture, or brush through",
    .shows = FORM_SHAPE,
    .is_brushed = true,
    // A picture only sways, and stays readable.
    .flight =
        &(const Flight){.period = 9, .stroke = 3, .state = POINTER_HOVER, .sway = .08, .nod = .04},
    .create = create,
    .destroy = destroy,
    .configure = configure,
    .apply = apply,
    .advance = advance,
    .view = view,
};
