// Materials, as far as they decide a surface's own colour and how much shows through it.
#include "shape/helper/models/gltf/gltf.h"

// Clear glass keeps this much opacity, so that it can be seen.
static const double GLASS_OPACITY = 0.15;

static uint32_t add_image(Gltf *gltf, size_t index) {
    const json_t *image = gltf_item(gltf, "images", index);
    const char *uri = text_in(image, "uri");
    if (uri[0] && !g_str_has_prefix(uri, "data:"))
        return materials_link_texture(&gltf->mesh->materials, gltf->file->path, uri);
    GBytes *view = uri[0] ? NULL : gltf_view(gltf, index_in(image, "bufferView"), NULL);
    TextureFile texture = {
        .name = text_in(image, "name")[0] ? g_strdup(text_in(image, "name"))
                                          : g_strdup_printf("number %d", (int)(index % INT_MAX)),
        .file = view ? g_bytes_new(g_bytes_get_data(view, NULL), g_bytes_get_size(view))
                     : gltf_embedded(uri),
    };
    return materials_add_texture(&gltf->mesh->materials, texture);
}

// Of the forms in which a texture comes, the first that can be read.
static uint32_t texture_number(Gltf *gltf, const json_t *texture) {
    const json_t *forms[] = {texture, extension_in(texture, "EXT_texture_webp"),
                             extension_in(texture, "EXT_texture_avif"),
                             extension_in(texture, "KHR_texture_basisu"),
                             extension_in(texture, "MSFT_texture_dds")};
    size_t image = NO_INDEX;
    for (size_t i = 0; i < G_N_ELEMENTS(forms) && image == NO_INDEX; i++)
        image = index_in(forms[i], "source");
    if (image == NO_INDEX) return 0;
    void *key = GSIZE_TO_POINTER(image);
    if (!g_hash_table_contains(gltf->images, key))
        g_hash_table_insert(gltf->images, key, GUINT_TO_POINTER(add_image(gltf, image)));
    return GPOINTER_TO_UINT(g_hash_table_lookup(gltf->images, key));
}

static Wrap wrap_in(const json_t *sampler, const char *key) {
    enum { CLAMP_TO_EDGE = 33071, MIRRORED_REPEAT = 33648 };
    size_t mode = index_in(sampler, key);
    return mode == CLAMP_TO_EDGE ? WRAP_CLAMP : mode == MIRRORED_REPEAT ? WRAP_MIRROR : WRAP_REPEAT;
}

// `use` is a reference to a texture. Returns its set of coordinates, or NO_INDEX if it is NULL.
static size_t read_map(Gltf *gltf, const json_t *use, TextureMap *map) {
    if (!use) return NO_INDEX;
    const json_t *texture = gltf_item(gltf, "textures", index_in(use, "index"));
    const json_t *sampler = gltf_item(gltf, "samplers", index_in(texture, "sampler"));
    const json_t *transform = extension_in(use, "KHR_texture_transform");
    double offset[2] = {0, 0}, scale[2] = {1, 1}, angle = number_in(transform, "rotation", 0);
    numbers_in(transform, "offset", 2, offset);
    numbers_in(transform, "scale", 2, scale);
    *map = (TextureMap){
        .texture = texture_number(gltf, texture),
        .to_picture = {{narrow(cos(angle) * scale[0]), narrow(sin(angle) * scale[1]),
                        narrow(offset[0])},
                       {narrow(-sin(angle) * scale[0]), narrow(cos(angle) * scale[1]),
                        narrow(offset[1])}},
        .wraps = {wrap_in(sampler, "wrapS"), wrap_in(sampler, "wrapT")},
    };
    return size_in(json_object_get(transform, "texCoord") ? transform : use, "texCoord");
}

// NULL gives the default material.
static GltfMaterial add_material(Gltf *gltf, const json_t *from) {
    const json_t *older = extension_in(from, "KHR_materials_pbrSpecularGlossiness");
    const json_t *base = older ? older : json_object_get(from, "pbrMetallicRoughness");
    const char *mode = text_in(from, "alphaMode");
    Material material = material_plain();
    material.alpha_mode = g_str_equal(mode, "BLEND")  ? ALPHA_BLENDED
                          : g_str_equal(mode, "MASK") ? ALPHA_CUT_OUT
                                                      : ALPHA_OPAQUE;
    material.cutoff = narrow(number_in(from, "alphaCutoff", 0.5));
    material.is_one_sided = !json_is_true(json_object_get(from, "doubleSided"));

    double colour[4] = {1, 1, 1, 1}, glow[3] = {0};
    numbers_in(base, older ? "diffuseFactor" : "baseColorFactor", 4, colour);
    bool can_glow = !extension_in(from, "KHR_materials_unlit");
    if (can_glow) numbers_in(from, "emissiveFactor", 3, glow);
    double strength =
        number_in(extension_in(from, "KHR_materials_emissive_strength"), "emissiveStrength", 1);
    const json_t *glass = extension_in(from, "KHR_materials_transmission");
    double clarity = number_in(glass, "transmissionFactor", 0);
    if (clarity > 0 && material.alpha_mode == ALPHA_OPAQUE &&
        !json_object_get(glass, "transmissionTexture")) {
        material.alpha_mode = ALPHA_BLENDED;
        colour[3] = 1 - MIN(clarity, 1) * (1 - GLASS_OPACITY);
    }
    for (int c = 0; c < 4; c++) material.colour[c] = narrow(colour[c]);
    for (int c = 0; c < 3; c++) material.glow[c] = narrow(glow[c] * strength);

    const json_t *paint = json_object_get(base, older ? "diffuseTexture" : "baseColorTexture");
    bool glows = glow[0] + glow[1] + glow[2] > 0;
    GltfMaterial result = {
        .colour_set = read_map(gltf, paint, &material.colour_map),
        .glow_set = read_map(gltf, glows ? json_object_get(from, "emissiveTexture") : NULL,
                             &material.glow_map),
    };
    if (result.colour_set == NO_INDEX) result.colour_set = result.glow_set;
    if (result.glow_set == result.colour_set) result.glow_set = NO_INDEX;
    material.glow_has_own_uvs = result.glow_set != NO_INDEX;
    result.number = materials_add(&gltf->mesh->materials, &material);
    return result;
}

GltfMaterial gltf_material(Gltf *gltf, size_t index) {
    GltfMaterial *material = g_hash_table_lookup(gltf->materials, GSIZE_TO_POINTER(index));
    if (!material) {
        material = assembly_keep(gltf->assembly, g_new(GltfMaterial, 1));
        *material = add_material(gltf, gltf_item(gltf, "materials", index));
        g_hash_table_insert(gltf->materials, GSIZE_TO_POINTER(index), material);
    }
    return *material;
}
