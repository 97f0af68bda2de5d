// The file as a whole: its container, its JSON and its extensions.
#include "shape/helper/models/gltf/gltf.h"

#include "shape/helper/notes.h"

enum { GLB_HEADER_BYTES = 12, CHUNK_HEADER_BYTES = 8 };

// The chunks ought to be padded to four bytes, but some writers leave that out.
static bool split_glb(Bytes file, Bytes *json, Bytes *buffer, GError **error) {
    size_t length = bytes_number(file, GLB_HEADER_BYTES, 4, false);
    *json = bytes_part(file, GLB_HEADER_BYTES + CHUNK_HEADER_BYTES, length);
    if (bytes_number(file, 8, 4, false) > file.size + 6 || json->size + 3 < length || !json->data)
        return file_is_cut_off(error);
    Bytes rest = bytes_part(file, GLB_HEADER_BYTES + CHUNK_HEADER_BYTES + length, SIZE_MAX);
    for (size_t padding = 0; padding < 4; padding++)
        if (bytes_match(rest, padding + 4, "BIN"))
            *buffer = bytes_part(rest, padding + CHUNK_HEADER_BYTES,
                                 bytes_number(rest, padding, 4, false));
    return true;
}

static json_t *parse(Bytes json, GError **error) {
    if (bytes_match(json, 0, "\xef\xbb\xbf")) json = bytes_part(json, 3, SIZE_MAX);
    while (json.size > 0 && json.data[json.size - 1] == '\0') json.size--;
    const char *text = json.data ? (const char *)json.data : "";
    // Names are often in an older encoding.
    g_autofree char *mended = g_utf8_validate_len(text, json.size, NULL)
                                  ? NULL
                                  : g_utf8_make_valid(text, (gssize)json.size);
    if (mended) {
        text = mended;
        json.size = strlen(mended);
    }
    json_set_alloc_funcs(g_malloc, g_free);
    json_error_t fault;
    json_t *root = json_loadb(text, json.size, JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &fault);
    if (!root && json_error_code(&fault) == json_error_premature_end_of_input)
        file_is_cut_off(error);
    else if (!root)
        (void)error_fail(error, "the model is damaged (line %d: %.80s); export it again",
                         fault.line, fault.text);
    return root;
}

// Those that are read, and those that change neither shape nor base colour.
static bool is_accounted_for(const char *extension) {
    static const char *const beginnings[] = {
        "KHR_draco_mesh_compression",
        "KHR_mesh_quantization",
        "EXT_meshopt_compression",
        "KHR_meshopt_compression",
        "EXT_mesh_gpu_instancing",
        "KHR_node_",
        "KHR_texture_transform",
        "EXT_texture_webp",
        "EXT_texture_avif",
        "KHR_texture_basisu",
        "MSFT_texture_dds",
        "KHR_materials_",
        "KHR_lights_",
        "EXT_lights_",
        "KHR_xmp",
        "KHR_animation_pointer",
        "EXT_mesh_manifold",
        "MSFT_lod",
        "CESIUM_RTC",
        "VRM",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(beginnings); i++)
        if (g_str_has_prefix(extension, beginnings[i])) return true;
    return false;
}

// Returns the first of them, or NULL.
static const char *warn_of_extensions(const Gltf *gltf, const char *list) {
    const char *first = NULL;
    for (size_t i = 0; gltf_item(gltf, list, i); i++) {
        const char *name = json_string_value(gltf_item(gltf, list, i));
        if (!name || is_accounted_for(name)) continue;
        note_warning("the extension %s is not read", name);
        if (!first) first = name;
    }
    return first;
}

static void look_for_files(const Gltf *gltf, const char *list) {
    for (size_t i = 0; gltf_item(gltf, list, i); i++) {
        const char *uri = text_in(gltf_item(gltf, list, i), "uri");
        if (uri[0] && !g_str_has_prefix(uri, "data:"))
            g_free(file_find_linked(gltf->file->path, uri));
    }
}

static bool read_document(Gltf *gltf, GError **error) {
    look_for_files(gltf, "buffers");
    look_for_files(gltf, "images");
    if (gltf->file->lists_only) return true;
    const char *needed = warn_of_extensions(gltf, "extensionsRequired");
    warn_of_extensions(gltf, "extensionsUsed");
    const uint32_t *node_numbers = NULL;
    if (!gltf_add_scene(gltf, &node_numbers, needed ? NULL : error) ||
        (needed && gltf->mesh->faces->len == 0))
        return needed &&
               error_fail(error,
                          "it needs the extension %.80s, which is not read; export it without",
                          needed);
    g_autoptr(GError) failure = NULL;
    if (!gltf_add_clip(gltf, node_numbers, &failure)) {
        g_array_set_size(gltf->assembly->channels, 0);
        note_warning("its clip does not play: %s", failure->message);
    }
    assembly_build(gltf->assembly, gltf->mesh, progress_part(gltf->file->progress, 0.6f, 1));
    return true;
}

bool gltf_read(const ModelFile *file, Mesh *mesh, GError **error) {
    Bytes json = file->bytes, own_buffer = {0};
    bool is_glb = bytes_match(json, 0, "glTF");
    if (is_glb && bytes_number(json, 4, 4, false) == 1) return import_read(file, mesh, error);
    if (is_glb && !split_glb(file->bytes, &json, &own_buffer, error)) return false;
    g_autoptr(json_t) root = parse(json, error);
    if (!root) return false;
    bool is_version_1 = json_is_object(json_object_get(root, "meshes"));
    if (is_version_1) return import_read(file, mesh, error);

    g_auto(Assembly) assembly = assembly_create();
    Gltf gltf = {
        .file = file, .root = root, .own_buffer = own_buffer, .mesh = mesh, .assembly = &assembly};
    GHashTable **tables[] = {&gltf.buffers, &gltf.views,  &gltf.accessors, &gltf.meshes,
                             &gltf.skins,   &gltf.images, &gltf.materials};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        *tables[i] =
            g_hash_table_new_full(NULL, NULL, NULL, i < 2 ? (GDestroyNotify)g_bytes_unref : NULL);
    bool is_read = read_document(&gltf, error);
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) g_hash_table_unref(*tables[i]);
    return is_read;
}
