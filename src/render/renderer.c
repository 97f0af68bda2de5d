#include "render/renderer.h"

#include "render/bloom.h"
#include "render/solids.h"
#include "render/splats.h"
#include "render/sprites.h"
#include "render/threads.h"
#include "render/volume.h"
#include "render/weave.h"

#include <math.h>

// A frame with more pixels than this, or than the driver takes, is drawn in bands.
enum { MOST_BAND_PIXELS = 36 << 20 };

// Such a frame is first drawn whole with this many, for its bloom.
enum { OVERVIEW_PIXELS = 1 << 19 };

struct Renderer {
    Gpu *gpu;
    Film whole;    // the frame, or its overview
    GArray *bands; // of Film: one for all bands or, to keep their trails, one each
    Film survey;
    Volume light_volume, eye_volume;
    Solids solids;
    Bloom bloom;
    Texture picture, band_picture, held_picture;
};

// A shot on its way through the renderer.
typedef struct {
    Shot shot; // with its finish and threads settled
    const Texture *light_volume, *eye_volume, *bloom;
} Work;

Renderer *renderer_create(Gpu *gpu) {
    Renderer *renderer = g_new0(Renderer, 1);
    renderer->gpu = gpu;
    renderer->bands = g_array_new(false, true, sizeof(Film));
    return renderer;
}

static void keep_band_films(Renderer *renderer, unsigned count) {
    for (unsigned i = count; i < renderer->bands->len; i++)
        film_destroy(&g_array_index(renderer->bands, Film, i), renderer->gpu);
    g_array_set_size(renderer->bands, count);
    if (!count && renderer->band_picture.id)
        texture_destroy(renderer->gpu, &renderer->band_picture);
}

void renderer_destroy(Renderer *renderer) {
    if (!renderer) return;
    Gpu *gpu = renderer->gpu;
    keep_band_films(renderer, 0);
    g_array_unref(renderer->bands);
    film_destroy(&renderer->whole, gpu);
    film_destroy(&renderer->survey, gpu);
    volume_destroy(&renderer->light_volume, gpu);
    volume_destroy(&renderer->eye_volume, gpu);
    solids_destroy(&renderer->solids, gpu);
    bloom_destroy(&renderer->bloom, gpu);
    texture_destroy(gpu, &renderer->picture);
    texture_destroy(gpu, &renderer->held_picture);
    g_free(renderer);
}

void renderer_hold_picture(Renderer *renderer) {
    if (!renderer->picture.id) return;
    texture_destroy(renderer->gpu, &renderer->held_picture);
    renderer->held_picture = renderer->picture;
    renderer->picture = (Texture){0};
}

static bool has_particles(const Shot *shot) {
    return shot->job->model.source.model != NULL;
}

static bool has_solids(const Shot *shot) {
    return shot->settings->solid != SOLID_NONE && !shot->style.backdrop && has_particles(shot);
}

static bool has_floor(const Shot *shot) {
    return shot->settings->floor && !shot->style.backdrop;
}

static Finish finish_of(const Shot *shot) {
    if (has_solids(shot)) return FINISH_PAINT;
    if (shot->style.finish != FINISH_BY_SETTING) return shot->style.finish;
    Medium medium = shot->settings->medium;
    if (medium == MEDIUM_SMOKE && !shot->style.backdrop) return FINISH_SMOKE;
    bool is_pale = colour_is_pale(shot->settings->background);
    return medium == MEDIUM_INK || (medium != MEDIUM_GLOW && is_pale) ? FINISH_INK : FINISH_GLOW;
}

static Marks plan_marks(const Work *work, Band band) {
    const Shot *shot = &work->shot;
    Marks marks =
        marks_plan(shot->job, shot->settings, &shot->style, band, shot->framing, shot->shutter);
    marks.light_volume = work->light_volume;
    marks.eye_volume = work->eye_volume;
    if (shot->style.has_threads) threads_plan(&marks, &shot->style, shot->splats);
    return marks;
}

static const Texture *measure_if(bool is_on, Volume *volume, const Marks *marks, bool from_eye) {
    if (is_on) return volume_measure(volume, marks, from_eye);
    if (volume->cells.id) volume_destroy(volume, marks->job->gpu);
    return NULL;
}

// They are measured before the step, which the splats then take in their own pass.
static void measure_volumes(Renderer *renderer, Work *work) {
    const Shot *shot = &work->shot;
    Marks marks = plan_marks(work, (Band){.frame = shot->size});
    bool can = renderer->gpu->has_compute && has_particles(shot) && !shot->style.backdrop;
    work->light_volume = measure_if(can && (shot->settings->shadow > 0 || has_floor(shot)),
                                    &renderer->light_volume, &marks, false);
    work->eye_volume =
        measure_if(can && shot->style.finish == FINISH_SMOKE, &renderer->eye_volume, &marks, true);
}

// The rows of film that a band of the picture is developed from.
static Band film_band(const Work *work, Band band) {
    const Shot *shot = &work->shot;
    if (plan_marks(work, band).weave == 0) return band;
    Size frame = weave_film_size(band.frame, shot->job->particles->count);
    double scale = (double)frame.height / band.frame.height;
    int bottom = MAX((int)(band.bottom * scale / WEAVE_CELL) * WEAVE_CELL - WEAVE_MARGIN, 0);
    int top = MIN((int)ceil((band.bottom + band.rows) * scale) + WEAVE_MARGIN, frame.height);
    return (Band){frame, bottom, top - bottom};
}

static void expose(Renderer *renderer, Work *work, Film *film, Band picture) {
    Shot *shot = &work->shot;
    Band band = film_band(work, picture);
    Marks marks = plan_marks(work, band);
    if (!has_particles(shot)) {
        film_open_light(film, renderer->gpu, band, 1, GL_RGBA16F);
    } else if (shot->splats && !has_solids(shot)) {
        splats_draw(marks, film, shot->steps);
    } else {
        if (shot->steps) particles_step(shot->job);
        if (has_solids(shot))
            solids_draw(&renderer->solids, marks, film, shot->settings, &shot->style);
        else
            sprites_draw(marks, film);
    }
    shot->steps = false;

    if (marks.weave > 0) weave_film(film, &renderer->survey, &marks);
    bool has_trails = shot->settings->trails > 0;
    if (has_trails || !size_equal(band.frame, picture.frame))
        film_resolve(film, renderer->gpu, has_trails ? shot->trail_kept : 0);
    film_trim(film, renderer->gpu, marks.weave > 0);
}

static void develop(Renderer *renderer, const Work *work, const Film *film, Band band,
                    Texture *picture) {
    static const char *const finishes[] = {[FINISH_GLOW] = "AS_GLOW",
                                           [FINISH_INK] = "AS_INK",
                                           [FINISH_SMOKE] = "AS_SMOKE",
                                           [FINISH_PAINT] = "AS_PAINT"};
    Gpu *gpu = renderer->gpu;
    const Shot *shot = &work->shot;
    g_autofree char *defines = g_strconcat(
        finishes[shot->style.finish], work->bloom ? " BLOOMS" : "",
        size_equal(film->band.frame, band.frame) ? "" : " ENLARGES",
        renderer->held_picture.id ? " FADES" : "", shot->transparent ? " TRANSPARENT" : "",
        !has_floor(shot)     ? ""
        : work->light_volume ? " HAS_FLOOR SHADOWS"
                             : " HAS_FLOOR",
        shot->is_deep ? " LEVELS=65535." : " LEVELS=255.", NULL);
    Colour back = shot->settings->background;
    float width = (float)band.frame.width, height = (float)band.frame.height;
    float film_rows = (float)film->band.frame.height / height; // to each of the picture's
    DevelopParams params = {
        .to_frame = {1 / width, 1 / height, 0, (float)band.bottom / height},
        .to_film = {(float)film->band.frame.width / width, film_rows, 0,
                    (float)band.bottom * film_rows - (float)film->band.bottom},
        .background = {(float)back.red / 255, (float)back.green / 255, (float)back.blue / 255},
        .bloom = shot->settings->bloom,
        .fade = shot->fade,
    };
    texture_ensure(gpu, picture, shot_format(shot), band_size(band));
    film_use_pass(film, gpu, "render/develop.glsl", defines, shot->style.backdrop);
    gpu_set_block(gpu, DevelopParams, &params);
    if (work->bloom) gpu_set_texture(gpu, "bloom_light", work->bloom);
    Marks marks = plan_marks(work, film->band);
    gpu_set_block(gpu, MarkParams, &marks.params);
    gpu_set_block(gpu, CameraParams, &shot->job->camera);
    if (work->light_volume) gpu_set_texture(gpu, "light_volume", work->light_volume);
    gpu_set_texture(gpu, "fading", &renderer->held_picture);
    gpu_run_pass(gpu, picture);
    gpu_end_stage(gpu, "develop");
}

static void deliver(const Shot *shot, const Texture *picture, int top) {
    if (shot->sink.receive) shot->sink.receive(shot->sink.context, picture, top);
}

static int most_band_rows(const Gpu *gpu, Size frame) {
    size_t pixels = MIN(MIN(gpu->largest_block / 16, gpu->most_texels), MOST_BAND_PIXELS);
    return MIN((int)(pixels / ((size_t)frame.width + 1)) - 1, gpu->largest_texture);
}

static void draw_bands(Renderer *renderer, Work *work, int most_rows) {
    Size frame = work->shot.size;
    bool has_trails = work->shot.settings->trails > 0;
    if (work->shot.style.has_threads) most_rows = MAX(most_rows - 2 * WEAVE_MARGIN - WEAVE_CELL, 1);
    int count = (frame.height + most_rows - 1) / most_rows,
        rows = (frame.height + count - 1) / count;
    keep_band_films(renderer, has_trails ? (unsigned)count : 1);
    for (int top = 0, i = 0; top < frame.height; top += rows, i += has_trails) {
        Band band = {.frame = frame, .rows = MIN(rows, frame.height - top)};
        band.bottom = frame.height - top - band.rows;
        Film *film = &g_array_index(renderer->bands, Film, i);
        expose(renderer, work, film, band);
        develop(renderer, work, film, band, &renderer->band_picture);
        deliver(&work->shot, &renderer->band_picture, top);
    }
}

void renderer_draw(Renderer *renderer, const Shot *shot) {
    Gpu *gpu = renderer->gpu;
    Work work = {.shot = *shot};
    work.shot.style.finish = finish_of(shot);
    work.shot.style.has_threads &= shot->settings->marks == MARKS_THREADS && !has_solids(shot);
    if (shot->fade <= 0 && renderer->held_picture.id) texture_destroy(gpu, &renderer->held_picture);
    measure_volumes(renderer, &work);

    Size size = shot->size;
    int most_rows = most_band_rows(gpu, size);
    bool has_bands = size.height > most_rows;
    if (has_bands) {
        double scale = sqrt(MIN(OVERVIEW_PIXELS, (double)most_rows * size.width / 2) /
                            ((double)size.width * size.height));
        size = (Size){(int)ceil(size.width * scale), (int)ceil(size.height * scale)};
    }
    Band whole = {.frame = size, .rows = size.height};
    expose(renderer, &work, &renderer->whole, whole);
    if (work.shot.style.finish == FINISH_GLOW && shot->settings->bloom > 0)
        work.bloom = bloom_spread(&renderer->bloom, gpu, &renderer->whole, shot->style.backdrop);
    develop(renderer, &work, &renderer->whole, whole, &renderer->picture);

    if (has_bands) {
        draw_bands(renderer, &work, most_rows);
    } else {
        keep_band_films(renderer, 0);
        deliver(shot, &renderer->picture, 0);
    }
}
