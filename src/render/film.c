#include "render/film.h"

#include "render/params.h"

static void drop_accumulator(Film *film, Gpu *gpu) {
    texture_destroy(gpu, &film->counts);
    buffer_destroy(gpu, &film->accumulator);
}

void film_trim(Film *film, Gpu *gpu, bool was_woven) {
    if (film->source != FILM_HISTORY && film->history[0].id) {
        texture_destroy(gpu, &film->history[0]);
        texture_destroy(gpu, &film->history[1]);
    }
    if (!was_woven && film->blocks.id) {
        texture_destroy(gpu, &film->weave_map);
        texture_destroy(gpu, &film->blocks);
    }
}

void film_destroy(Film *film, Gpu *gpu) {
    drop_accumulator(film, gpu);
    film->source = FILM_LIGHT;
    film_trim(film, gpu, false);
    texture_destroy(gpu, &film->light);
    texture_destroy(gpu, &film->depth);
}

void film_open_light(Film *film, Gpu *gpu, Band band, float scale, GLenum format) {
    film->band = band;
    film->source = FILM_LIGHT;
    film->widens = false;
    film->scale = scale;
    if (film->accumulator.id) drop_accumulator(film, gpu);
    texture_ensure(gpu, &film->light, format, band_size(band));
    texture_clear(gpu, &film->light);
}

void film_open_accumulator(Film *film, Gpu *gpu, Band band, float scale, bool widens) {
    film->band = band;
    film->source = FILM_ACCUMULATOR;
    film->widens = widens;
    film->scale = scale;
    if (film->light.id) texture_destroy(gpu, &film->light);
    Size extent = film_extent(film);
    size_t bytes = (size_t)extent.width * (size_t)extent.height * 4 * sizeof(uint32_t);
    if (bytes != film->accumulator.bytes) {
        drop_accumulator(film, gpu);
        film->accumulator = buffer_create(gpu, bytes, NULL);
        film->counts = texture_of_buffer(&film->accumulator, GL_RGBA32UI);
    }
    gpu_clear_storage(gpu, &film->accumulator);
}

Size film_extent(const Film *film) {
    return (Size){film->band.frame.width + film->widens, film->band.rows + film->widens};
}

void film_resolve(Film *film, Gpu *gpu, float kept) {
    Texture earlier = {0};
    if (kept > 0) {
        earlier = film->history[0];
        film->history[0] = film->history[1];
        film->history[1] = earlier;
    }
    texture_ensure(gpu, &film->history[0], gpu->tuning->filtered_format, band_size(film->band));
    film_use_pass(film, gpu, "render/trail.glsl", "", NULL);
    gpu_set_block(gpu, TrailParams, &(TrailParams){earlier.id ? kept : 0});
    gpu_set_texture(gpu, "history", &earlier);
    gpu_run_pass(gpu, &film->history[0]);
    film->source = FILM_HISTORY;
    film->widens = false;
    film->scale = 1;
    gpu_end_stage(gpu, "resolve");
}

void film_use_pass(const Film *film, Gpu *gpu, const char *body, const char *defines,
                   const Texture *backdrop) {
    char woven[16] = "";
    if (film->source == FILM_BLOCKS) g_snprintf(woven, sizeof woven, " WOVEN=%d", film->side_rows);
    g_autofree char *all =
        g_strconcat(defines, film->source == FILM_ACCUMULATOR ? " ACCUMULATED" : "", woven,
                    film->widens ? " WIDENS" : "", backdrop ? " BACKDROP" : "", NULL);
    gpu_use_pass(gpu, body, all);
    FilmParams params = {
        .size = {(float)film->band.frame.width, (float)film->band.rows},
        .scale = film->scale,
        .stride = film_extent(film).width,
    };
    gpu_set_block(gpu, FilmParams, &params);
    gpu_set_texture(gpu, "film_counts", &film->counts);
    gpu_set_texture(gpu, "film_light",
                    film->source == FILM_HISTORY  ? &film->history[0]
                    : film->source == FILM_BLOCKS ? &film->blocks
                                                  : &film->light);
    gpu_set_texture(gpu, "weave_map", &film->weave_map);
    if (backdrop) gpu_set_texture(gpu, "backdrop", backdrop);
}
