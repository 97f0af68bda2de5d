#include "shape/helper/models/material.h"

#include "shape/helper/notes.h"
#include "shape/helper/pictures/picture.h"
#include "shape/helper/pictures/srgb.h"

#include <math.h>

// Finer textures than this hold more than the sites of a surface can show.
enum { LARGEST_TEXTURE = 2048, MOST_TEXELS = 1 << 27, MOST_THREADS = 4 };

static void free_texture(void *data) {
    TextureFile *texture = data;
    g_free(texture->name);
    g_bytes_unref(texture->file);
    g_free(texture->picture.pixels);
}

Materials materials_create(void) {
    Materials materials = {
        .list = g_array_new(false, false, sizeof(Material)),
        .textures = g_array_new(false, false, sizeof(TextureFile)),
        .by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    g_array_set_clear_func(materials.textures, free_texture);
    Material plain = material_plain();
    materials_add(&materials, &plain);
    return materials;
}

void materials_destroy(Materials *materials) {
    g_array_unref(materials->list);
    g_array_unref(materials->textures);
    g_hash_table_unref(materials->by_name);
}

Material material_plain(void) {
    TextureMap map = {.to_picture = {{1, 0, 0}, {0, -1, 1}}};
    return (Material){.colour = {1, 1, 1, 1}, .colour_map = map, .glow_map = map, .alpha_map = map};
}

uint32_t materials_add(Materials *materials, const Material *material) {
    return g_array_append_vals(materials->list, material, 1)->len - 1;
}

uint32_t materials_add_texture(Materials *materials, TextureFile texture) {
    return g_array_append_val(materials->textures, texture)->len;
}

uint32_t materials_link_texture(Materials *materials, const char *path, const char *name) {
    char *key = file_path_beside(path, name);
    uint32_t number = GPOINTER_TO_UINT(g_hash_table_lookup(materials->by_name, key));
    if (!number) {
        g_autoptr(GMappedFile) file = file_open_linked(path, name);
        g_autofree char *slashed = g_strdelimit(g_strdup(name), "\\", '/');
        number = materials_add_texture(
            materials, (TextureFile){.name = g_path_get_basename(slashed),
                                     .file = file ? g_mapped_file_get_bytes(file) : NULL});
    }
    g_hash_table_insert(materials->by_name, key, GUINT_TO_POINTER(number));
    return number;
}

static TextureFile *texture_of(const Materials *materials, const TextureMap *map) {
    return map->texture ? &g_array_index(materials->textures, TextureFile, map->texture - 1) : NULL;
}

static void decode(void *data, void *wish) {
    TextureFile *texture = data;
    Bytes file = {0};
    if (texture->file) file.data = g_bytes_get_data(texture->file, &file.size);
    if (file.size > 0)
        picture_decode(file, *(PictureWish *)wish, (Progress){0}, &texture->picture, NULL, NULL);
    for (size_t i = 0; i < pixels_in(texture->picture.size) && !texture->has_alpha; i++)
        texture->has_alpha = texture->picture.pixels[i].alpha < 255;
}

static void warn_of(const TextureFile *texture) {
    if (texture->picture.pixels) return;
    Bytes file = {0};
    if (texture->file) file.data = g_bytes_get_data(texture->file, &file.size);
    const char *format = bytes_match(file, 1, "KTX")   ? "KTX2"
                         : bytes_match(file, 0, "DDS") ? "DDS"
                                                       : NULL;
    if (!texture->file)
        note_warning("the texture %s is missing", texture->name);
    else if (format)
        note_warning("%s textures are not read (export them as PNG, JPEG or WebP)", format);
    else
        note_warning("the texture %s cannot be read", texture->name);
}

static void decode_used(Materials *materials, Progress progress) {
    TextureFile *textures = (TextureFile *)materials->textures->data;
    unsigned count = materials->textures->len, used = 0;
    for (unsigned i = 0; i < count; i++) used += textures[i].is_used;
    if (used == 0) return;
    int side = MIN((int)sqrt((double)MOST_TEXELS / used) + 1, LARGEST_TEXTURE);
    PictureWish wish = {.largest = {side, side}};
    GThreadPool *pool = g_thread_pool_new(
        decode, &wish, (int)MIN(g_get_num_processors(), MOST_THREADS), true, NULL);
    for (unsigned i = 0; i < count; i++)
        if (textures[i].is_used) g_thread_pool_push(pool, &textures[i], NULL);
    for (unsigned left = used; left > 0; left = g_thread_pool_unprocessed(pool)) {
        progress_report(progress, used - left, used);
        g_usleep(200);
    }
    g_thread_pool_free(pool, false, true);
    for (unsigned i = 0; i < count; i++)
        if (textures[i].is_used) warn_of(&textures[i]);
}

static bool has_picture(const Materials *materials, const TextureMap *map) {
    return map->texture && texture_of(materials, map)->picture.pixels;
}

bool materials_finish(Materials *materials, const bool *is_used, Progress progress) {
    for (uint32_t i = 0; i < materials->list->len; i++) {
        const Material *material = materials_at(materials, i);
        const TextureMap *maps[] = {&material->colour_map, &material->glow_map,
                                    &material->alpha_map};
        for (size_t map = 0; is_used[i] && map < G_N_ELEMENTS(maps); map++)
            if (maps[map]->texture) texture_of(materials, maps[map])->is_used = true;
    }
    decode_used(materials, progress);
    bool has_colour = false;
    for (uint32_t i = 0; i < materials->list->len; i++) {
        Material *material = materials_at(materials, i);
        if (material->glow_map.texture && !has_picture(materials, &material->glow_map))
            memset(material->glow, 0, sizeof material->glow); // else all of it would glow
        for (int c = 0; is_used[i] && c < 3; c++)
            has_colour |= material->colour[c] < 1 || material->glow[c] > 0 ||
                          has_picture(materials, &material->colour_map);
    }
    return has_colour;
}

// A coordinate of exactly 1 still means the far edge.
static size_t texel_along(float coordinate, Wrap wrap, int texels) {
    if (wrap == WRAP_MIRROR) coordinate = 1 - fabsf(coordinate - 2 * floorf(coordinate / 2) - 1);
    if (wrap == WRAP_REPEAT && fabsf(coordinate - 0.5f) > 0.50001f)
        coordinate -= floorf(coordinate);
    if (coordinate >= 1) return (size_t)texels - 1;
    return coordinate > 0 ? (size_t)MIN((int)(coordinate * (float)texels), texels - 1) : 0;
}

// NULL if the map has no picture here.
static const Rgba *texel_of(const Materials *materials, const TextureMap *map, const float uv[2]) {
    if (!has_picture(materials, map) || isnan(uv[0])) return NULL;
    const Picture *picture = &texture_of(materials, map)->picture;
    float place[2];
    for (int axis = 0; axis < 2; axis++) {
        const float *row = map->to_picture[axis];
        place[axis] = row[0] * uv[0] + row[1] * uv[1] + row[2];
    }
    size_t x = texel_along(place[0], map->wraps[0], picture->size.width);
    size_t y = texel_along(place[1], map->wraps[1], picture->size.height);
    return &picture->pixels[y * (size_t)picture->size.width + x];
}

static uint8_t alpha_of(const Materials *materials, const Material *material, float alpha,
                        const float uv[2]) {
    if (material->alpha_mode == ALPHA_OPAQUE) return 255;
    const Rgba *mask = texel_of(materials, &material->alpha_map, uv);
    if (mask)
        alpha *= (texture_of(materials, &material->alpha_map)->has_alpha ? (float)mask->alpha
                                                                         : (float)mask->green) /
                 255;
    if (material->alpha_mode == ALPHA_BLENDED) return byte_of(alpha);
    return alpha >= material->cutoff ? 255 : 0;
}

Rgba material_colour(const Materials *materials, const Material *material, Rgba own,
                     const float uv[2], const float glow_uv[2]) {
    static const Rgba white = {255, 255, 255, 255};
    const SrgbCurve *curve = srgb_curve();
    const Rgba *texel = texel_of(materials, &material->colour_map, uv);
    const Rgba *glowing = texel_of(materials, &material->glow_map, glow_uv);
    const uint8_t *tint = &own.red, *paint = &(texel ? texel : &white)->red;
    const uint8_t *glow = &(glowing ? glowing : &white)->red;
    float light[3], brightest = 1;
    for (int c = 0; c < 3; c++) {
        float factor = texel && material->map_replaces_colour ? 1 : material->colour[c];
        light[c] = factor * curve->light_of[tint[c]] * curve->light_of[paint[c]] +
                   material->glow[c] * curve->light_of[glow[c]];
        brightest = MAX(brightest, light[c]);
    }
    // Where an alpha map is given, it is often the colour's own picture.
    float alpha = material->colour[3] * (float)own.alpha / 255 *
                  (material->alpha_map.texture ? 1 : (float)paint[3] / 255);
    return (Rgba){srgb_code(curve, light[0] / brightest), srgb_code(curve, light[1] / brightest),
                  srgb_code(curve, light[2] / brightest), alpha_of(materials, material, alpha, uv)};
}

void material_set_srgb(float linear[3], const double srgb[3]) {
    double range = MAX(srgb[0], MAX(srgb[1], srgb[2])) > 2 ? 255 : 1;
    for (int c = 0; c < 3; c++) linear[c] = srgb_curve()->light_of[byte_of(srgb[c] / range)];
}
