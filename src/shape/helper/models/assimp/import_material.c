#include "shape/helper/models/assimp/import_material.h"

typedef struct {
    const ModelFile *file;
    const struct aiScene *scene;
    const struct aiMaterial *from;
    uint32_t *embedded;
    Materials *materials;
} Context;

static char *bare_name(const char *name) {
    g_autofree char *slashed = g_strdelimit(g_strdup(name), "\\", '/');
    return g_path_get_basename(slashed);
}

// A texture in the file is called "*3", or by the name that it once had.
static unsigned find_embedded(const struct aiScene *scene, const char *name) {
    if (name[0] == '*') return (unsigned)MIN(g_ascii_strtoull(name + 1, NULL, 10), UINT_MAX);
    g_autofree char *wanted = bare_name(name);
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        g_autofree char *own = bare_name(scene->mTextures[i]->mFilename.data);
        if (g_str_equal(own, wanted)) return i;
    }
    return UINT_MAX;
}

static TextureFile copy_texture(const struct aiTexture *from, const char *name) {
    TextureFile texture = {.name = bare_name(name)};
    if (from->mHeight == 0) {
        texture.file = g_bytes_new(from->pcData, from->mWidth);
        return texture;
    }
    size_t count = (size_t)from->mWidth * from->mHeight;
    texture.picture = (Picture){{(int)from->mWidth, (int)from->mHeight}, g_new(Rgba, count)};
    for (size_t i = 0; i < count; i++) {
        struct aiTexel texel = from->pcData[i];
        texture.picture.pixels[i] = (Rgba){texel.r, texel.g, texel.b, texel.a};
    }
    return texture;
}

static uint32_t texture_number(const Context *context, const char *name) {
    unsigned index = find_embedded(context->scene, name);
    if (index >= context->scene->mNumTextures)
        return materials_link_texture(context->materials, context->file->path, name);
    if (!context->embedded[index])
        context->embedded[index] = materials_add_texture(
            context->materials, copy_texture(context->scene->mTextures[index], name));
    return context->embedded[index];
}

static bool read_map(const Context *context, enum aiTextureType type, TextureMap *map,
                     unsigned *channel) {
    struct aiString name = {0};
    enum aiTextureMapMode modes[3] = {aiTextureMapMode_Wrap, aiTextureMapMode_Wrap};
    if (aiGetMaterialTexture(context->from, type, 0, &name, NULL, channel, NULL, NULL, modes,
                             NULL) != aiReturn_SUCCESS ||
        name.length == 0 || name.data[0] == '$') // assimp's stand-in for none
        return false;
    map->texture = texture_number(context, name.data);
    for (int axis = 0; axis < 2; axis++)
        map->wraps[axis] = modes[axis] == aiTextureMapMode_Wrap     ? WRAP_REPEAT
                           : modes[axis] == aiTextureMapMode_Mirror ? WRAP_MIRROR
                                                                    : WRAP_CLAMP;
    float transform[5] = {0, 0, 1, 1, 0}; // translation, scale, and a rotation about the centre
    aiGetMaterialFloatArray(context->from, AI_MATKEY_UVTRANSFORM(type, 0), transform,
                            &(unsigned){5});
    float c = cosf(transform[4]), s = sinf(transform[4]), x = transform[2], y = transform[3];
    float rows[2][3] = {{x * c, -x * s, x * (0.5f - c / 2 + s / 2) + transform[0]},
                        {-y * s, -y * c, 1 - y * (0.5f - s / 2 - c / 2) - transform[1]}};
    memcpy(map->to_picture, rows, sizeof rows);
    return true;
}

static void read_colour(const struct aiMaterial *from, const char *key, unsigned type,
                        unsigned index, float linear[3]) {
    struct aiColor4D colour;
    if (aiGetMaterialColor(from, key, type, index, &colour) == aiReturn_SUCCESS)
        material_set_srgb(linear, (double[]){colour.r, colour.g, colour.b});
}

void import_material(const ModelFile *file, const struct aiScene *scene, unsigned index,
                     uint32_t *embedded, Materials *materials, unsigned *uv_channel) {
    const struct aiMaterial *from = scene->mMaterials[index];
    Context context = {file, scene, from, NULL, materials};
    context.embedded = embedded;
    Material material = material_plain();
    material.map_replaces_colour = true;
    struct aiString name = {0};
    aiGetMaterialString(from, AI_MATKEY_NAME, &name);
    if (!g_str_equal(name.data, AI_DEFAULT_MATERIAL_NAME))
        read_colour(from, AI_MATKEY_COLOR_DIFFUSE, material.colour);
    // One grey for all of a model is what an exporter gives a model without colours.
    const float *rgb = material.colour;
    if (scene->mNumMaterials == 1 && rgb[0] == rgb[1] && rgb[1] == rgb[2] && rgb[0] > 0.1f)
        material_set_srgb(material.colour, (double[]){1, 1, 1});
    read_colour(from, AI_MATKEY_COLOR_EMISSIVE, material.glow);
    if (!read_map(&context, aiTextureType_DIFFUSE, &material.colour_map, uv_channel))
        read_map(&context, aiTextureType_BASE_COLOR, &material.colour_map, uv_channel);
    if (read_map(&context, aiTextureType_EMISSIVE, &material.glow_map, NULL))
        material.glow[0] = material.glow[1] = material.glow[2] = 1;

    // Exporters disagree on which way opacity runs, so what would be wholly clear is opaque.
    float opacity = 1;
    aiGetMaterialFloatArray(from, AI_MATKEY_OPACITY, &opacity, NULL);
    if (opacity > 0.05f && opacity < 1) material.colour[3] = opacity;
    if (read_map(&context, aiTextureType_OPACITY, &material.alpha_map, NULL) ||
        material.colour[3] < 1)
        material.alpha_mode = ALPHA_BLENDED;
    materials_add(materials, &material);
}
