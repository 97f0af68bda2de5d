// glTF 2.0 by its specification: what the files of this folder share.
#pragma once

#include "shape/helper/models/assembly.h"
#include "shape/helper/models/model.h"

#include <jansson.h>

// An index that is absent, or is no index. It finds nothing in any list.
#define NO_INDEX SIZE_MAX

// An accessor's elements. Integers that it calls normalised have become fractions.
typedef struct {
    const float *values;
    uint32_t count, width;
} Numbers;

typedef struct {
    const ModelFile *file;
    json_t *root;
    Bytes own_buffer; // a GLB's
    Mesh *mesh;
    Assembly *assembly; // also keeps whatever is decoded

    // What has been read so far, by its index in the file.
    GHashTable *buffers, *views;            // of GBytes
    GHashTable *accessors, *meshes, *skins; // of what the assembly keeps
    GHashTable *images, *materials;         // of their numbers in the mesh
} Gltf;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

// All of these accept NULL for the object, as jansson's own functions do.

static inline size_t index_of(const json_t *number) {
    double value = json_is_number(number) ? json_number_value(number) : -1;
    return value >= 0 && value < 1e15 ? (size_t)value : NO_INDEX;
}

static inline size_t index_in(const json_t *object, const char *key) {
    return index_of(json_object_get(object, key));
}

// 0 if it is absent.
static inline size_t size_in(const json_t *object, const char *key) {
    return index_in(object, key) == NO_INDEX ? 0 : index_in(object, key);
}

static inline double number_in(const json_t *object, const char *key, double otherwise) {
    const json_t *number = json_object_get(object, key);
    return json_is_number(number) ? json_number_value(number) : otherwise;
}

// Leaves `into` as it is unless the list has at least `count` numbers.
static inline bool numbers_in(const json_t *object, const char *key, size_t count, double *into) {
    const json_t *list = json_object_get(object, key);
    if (json_array_size(list) < count) return false;
    for (size_t i = 0; i < count; i++) into[i] = json_number_value(json_array_get(list, i));
    return true;
}

// Empty if it is absent.
static inline const char *text_in(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static inline json_t *extension_in(const json_t *object, const char *name) {
    return json_object_get(json_object_get(object, "extensions"), name);
}

// An entry of one of the file's top lists, or NULL.
static inline json_t *gltf_item(const Gltf *gltf, const char *list, size_t index) {
    return json_array_get(json_object_get(gltf->root, list), index);
}

static inline bool gltf_is_damaged(GError **error, const char *kind, size_t index,
                                   const char *fault) {
    if (index == NO_INDEX)
        return error_fail(error, "the model is damaged (one %s is not named); export it again",
                          kind);
    return error_fail(error, "the model is damaged (%s %" G_GSIZE_FORMAT " %s); export it again",
                      kind, index, fault);
}

// buffers.c

// The content of a data URI, or NULL for any other.
GBytes *gltf_embedded(const char *uri);

// Decompressed, if it has to be. The result is borrowed.
GBytes *gltf_view(Gltf *gltf, size_t index, GError **error);

// accessors.c

// Fails unless its elements have `width` numbers; 0 accepts any.
bool gltf_numbers(Gltf *gltf, size_t index, uint32_t width, Numbers *numbers, GError **error);

// Of uint32_t.
GArray *gltf_indices(Gltf *gltf, size_t index, GError **error);

// 0 for no such accessor.
uint32_t gltf_width(const json_t *accessor);

// What the accessor's integers are divided by: 1 unless they are normalised.
double gltf_full_scale(const json_t *accessor);

// draco.c

// Decodes the primitive's attributes, so that gltf_numbers finds them, and returns its triangles'
// indices.
GArray *gltf_decompress_draco(Gltf *gltf, const json_t *primitive, GError **error);

// materials.c

typedef struct {
    uint32_t number;             // in the mesh
    size_t colour_set, glow_set; // of texture coordinates, or NO_INDEX
} GltfMaterial;

GltfMaterial gltf_material(Gltf *gltf, size_t index);

// meshes.c

// Adds at least as much as `instances` of the mesh will hold. Its data is not touched.
void gltf_count_mesh(const Gltf *gltf, size_t index, double instances, double *vertices,
                     double *faces);

// Adds a part like `part` for each of the mesh's primitives.
bool gltf_add_mesh(Gltf *gltf, size_t index, Part part, GError **error);

// nodes.c

// Adds the nodes, and the parts of the scene. `*numbers` gets each node's number in the assembly.
bool gltf_add_scene(Gltf *gltf, const uint32_t **numbers, GError **error);

// clips.c

// Adds the channels of the clip that is asked for.
bool gltf_add_clip(Gltf *gltf, const uint32_t *node_numbers, GError **error);
