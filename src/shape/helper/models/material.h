// What colours a model's faces: materials, and the textures that they share.
#pragma once

#include "shape/helper/file.h"
#include "shape/helper/progress.h"
#include "shape/shape.h"

#include <cglm/types.h>

// A texture is decoded only once it is known to be used.
typedef struct {
    char *name;
    GBytes *file;    // NULL if it is missing, or was never encoded
    Picture picture; // empty until decoded, and if that fails
    bool has_alpha;  // some pixel is not opaque
    bool is_used;
} TextureFile;

typedef enum { WRAP_REPEAT, WRAP_CLAMP, WRAP_MIRROR } Wrap;

typedef struct {
    uint32_t texture;       // its number among the textures, from 1; or 0
    float to_picture[2][3]; // from (u, v, 1) to across and down, from 0 to 1
    Wrap wraps[2];
} TextureMap;

typedef enum { ALPHA_OPAQUE, ALPHA_CUT_OUT, ALPHA_BLENDED } AlphaMode;

typedef struct {
    float colour[4], glow[3]; // linear; the first has straight alpha
    TextureMap colour_map, glow_map, alpha_map;
    bool map_replaces_colour; // else they multiply
    bool glow_has_own_uvs;
    AlphaMode alpha_mode;
    float cutoff; // for ALPHA_CUT_OUT
    bool is_one_sided;
} Material;

typedef struct {
    GArray *list;        // of Material; the first is plain
    GArray *textures;    // of TextureFile
    GHashTable *by_name; // the numbers of the textures that are files
} Materials;

Materials materials_create(void);
void materials_destroy(Materials *materials);

// White and opaque. Its maps repeat, and have v = 0 at the bottom.
Material material_plain(void);

// Returns its number.
uint32_t materials_add(Materials *materials, const Material *material);

// Both return the number for TextureMap.texture. The first takes over what `texture` holds. For the
// second, `name` is relative to the file at `path`.
uint32_t materials_add_texture(Materials *materials, TextureFile texture);
uint32_t materials_link_texture(Materials *materials, const char *path, const char *name);

// Decodes the textures of the materials that are used, and warns of those that cannot be. Returns
// whether any of these materials has a colour. `is_used` has an entry for each.
bool materials_finish(Materials *materials, const bool *is_used, Progress progress);

// The colour of a point whose vertices give it `own`. A coordinate that is NaN misses the texture.
Rgba material_colour(const Materials *materials, const Material *material, Rgba own,
                     const float uv[2], const float glow_uv[2]);

// From sRGB, 0 to 1 or 0 to 255, to linear light.
void material_set_srgb(float linear[3], const double srgb[3]);

static inline Material *materials_at(const Materials *materials, uint32_t number) {
    return &g_array_index(materials->list, Material, number);
}

// From 0 to 1, to the nearest of 256 steps. NaN is 0.
static inline uint8_t byte_of(double unit) {
    return (uint8_t)(unit > 0 ? MIN(unit, 1) * 255 + 0.5 : 0);
}
