// KHR_draco_mesh_compression. Draco has no interface for C, but assimp has one and links it. Each
// primitive goes to assimp as a GLB of its own, in which all attributes but the positions pose as
// colours, since those come back unchanged.
//
// Assimp 5.2 loses indices of 32 bits. The faces of a mesh that needs them come from Draco's own
// program, which in turn drops most attributes.
#include "base/os.h"
#include "platform/child.h"
#include "shape/helper/memory.h"
#include "shape/helper/models/gltf/gltf.h"

#include <assimp/cimport.h>
#include <assimp/scene.h>
#include <glib/gstdio.h>

enum { MOST_SHORT_INDEXED = 1 << 16, UNSIGNED_SHORT = 5123, FLOAT = 5126 };
enum { MOST_ATTRIBUTES = 1 + AI_MAX_NUMBER_OF_COLOR_SETS };

typedef struct {
    GBytes *packed;
    size_t vertices, indices;
    size_t attribute_count;
    struct {
        size_t accessor, id; // in the file, and in Draco's data
    } attributes[MOST_ATTRIBUTES];
} Compressed;

static void list_attributes(const json_t *primitive, const json_t *draco, Compressed *compressed) {
    static const char *const names[] = {"POSITION",  "NORMAL",     "TEXCOORD_0", "TEXCOORD_1",
                                        "COLOR_0",   "JOINTS_0",   "WEIGHTS_0",  "JOINTS_1",
                                        "WEIGHTS_1", "TEXCOORD_2", "TEXCOORD_3"};
    for (size_t i = 0; i < G_N_ELEMENTS(names) && compressed->attribute_count < MOST_ATTRIBUTES;
         i++) {
        size_t id = index_in(json_object_get(draco, "attributes"), names[i]);
        size_t accessor = index_in(json_object_get(primitive, "attributes"), names[i]);
        if (i > 0 && (id == NO_INDEX || accessor == NO_INDEX)) continue;
        compressed->attributes[compressed->attribute_count].accessor = accessor;
        compressed->attributes[compressed->attribute_count++].id = id;
    }
}

static json_t *accessor_for(int component, size_t count, const char *type) {
    return json_pack("{si sI ss}", "componentType", component, "count", (json_int_t)count, "type",
                     type);
}

static char *describe(const Gltf *gltf, const Compressed *compressed) {
    json_t *accessors = json_array(), *names = json_object(), *ids = json_object();
    for (size_t i = 0; i < compressed->attribute_count; i++) {
        const json_t *own = gltf_item(gltf, "accessors", compressed->attributes[i].accessor);
        g_autofree char *name = i ? g_strdup_printf("COLOR_%d", (int)i - 1) : g_strdup("POSITION");
        json_array_append_new(accessors,
                              accessor_for(FLOAT, compressed->vertices, text_in(own, "type")));
        json_object_set_new(names, name, json_integer((json_int_t)i));
        json_object_set_new(ids, name, json_integer((json_int_t)compressed->attributes[i].id));
    }
    json_t *primitive = json_pack("{so s{s{si so}}}", "attributes", names, "extensions",
                                  "KHR_draco_mesh_compression", "bufferView", 0, "attributes", ids);
    if (compressed->vertices <= MOST_SHORT_INDEXED) {
        json_object_set_new(primitive, "indices",
                            json_integer((json_int_t)compressed->attribute_count));
        json_array_append_new(accessors,
                              accessor_for(UNSIGNED_SHORT, compressed->indices, "SCALAR"));
    }
    json_int_t size = (json_int_t)g_bytes_get_size(compressed->packed);
    g_autoptr(json_t) root = json_pack(
        "{s{ss} s[s] si s[{s[i]}] s[{si}] s[{s[o]}] so s[{si sI}] s[{sI}]}", "asset", "version",
        "2.0", "extensionsUsed", "KHR_draco_mesh_compression", "scene", 0, "scenes", "nodes", 0,
        "nodes", "mesh", 0, "meshes", "primitives", primitive, "accessors", accessors,
        "bufferViews", "buffer", 0, "byteLength", size, "buffers", "byteLength", size);
    return json_dumps(root, JSON_COMPACT);
}

static void append_chunk(GByteArray *glb, const char kind[4], const void *data, size_t size,
                         uint8_t pad) {
    uint32_t padded = (uint32_t)(size + 3) / 4 * 4;
    g_byte_array_append(glb, (const uint8_t *)&padded, sizeof padded);
    g_byte_array_append(glb, (const uint8_t *)kind, 4);
    g_byte_array_append(glb, data, (unsigned)size);
    while (glb->len % 4 != 0) g_byte_array_append(glb, &pad, 1);
}

static const struct aiScene *decode(const Gltf *gltf, const Compressed *compressed) {
    g_autofree char *json = describe(gltf, compressed);
    g_autoptr(GByteArray) glb = g_byte_array_new();
    g_byte_array_append(glb, (const uint8_t *)"glTF\2\0\0\0size", 12);
    append_chunk(glb, "JSON", json, strlen(json), ' ');
    append_chunk(glb, "BIN", g_bytes_get_data(compressed->packed, NULL),
                 g_bytes_get_size(compressed->packed), 0);
    memcpy(glb->data + 8, &glb->len, sizeof glb->len);
    return aiImportFileFromMemory((const char *)glb->data, glb->len, 0, "glb");
}

static void keep_attribute(Gltf *gltf, const Compressed *compressed, size_t which,
                           const struct aiMesh *decoded) {
    size_t index = compressed->attributes[which].accessor;
    const json_t *accessor = gltf_item(gltf, "accessors", index);
    const float *from =
        which ? (const float *)decoded->mColors[which - 1] : (const float *)decoded->mVertices;
    size_t width = gltf_width(accessor), stride = which ? 4 : 3, count = size_in(accessor, "count");
    if (!from || width > stride || count > compressed->vertices) return;
    float *values = assembly_keep(gltf->assembly, g_new0(float, count *width + 1)), most = 0;
    for (size_t i = 0; i < MIN(count, decoded->mNumVertices); i++)
        for (size_t k = 0; k < width; k++)
            most = fmaxf(most, fabsf(values[i * width + k] = from[i * stride + k]));
    // Draco has divided normalised integers only if it knew them to be so.
    float full_scale = (float)gltf_full_scale(accessor);
    for (size_t i = 0; most > 1.01f && i < count * width; i++) values[i] /= full_scale;
    g_hash_table_insert(gltf->accessors, GSIZE_TO_POINTER(index), values);
}

static bool run_decoder(const char *from, const char *to, GError **error) {
    g_autofree char *beside = os_path_beside("draco_decoder");
    g_autofree char *bundled = g_find_program_in_path(beside);
    const char *arguments[] = {bundled ? bundled : "draco_decoder", "-i", from, "-o", to, NULL};
    g_autoptr(Child) child = child_start_with(arguments, (ChildOptions){0}, NULL);
    if (!child)
        return error_fail(
            error,
            "a Draco mesh of over %d vertices needs the program draco_decoder; install the package draco",
            MOST_SHORT_INDEXED);
    return child_wait(child, NULL) ||
           error_fail(error, "its Draco data cannot be decoded; export it without Draco");
}

static bool read_long_indices(const Compressed *compressed, GArray *indices, GError **error) {
    g_autofree char *folder = g_dir_make_tmp("curlfield-XXXXXX", error);
    if (!folder) return false;
    g_autofree char *from = g_build_filename(folder, "mesh.drc", NULL);
    g_autofree char *to = g_build_filename(folder, "mesh.ply", NULL);
    g_auto(Mesh) mesh = mesh_create();
    GMappedFile *file = NULL;
    bool is_read = g_file_set_contents_full(from, g_bytes_get_data(compressed->packed, NULL),
                                            (gssize)g_bytes_get_size(compressed->packed),
                                            G_FILE_SET_CONTENTS_NONE, 0600, error) &&
                   run_decoder(from, to, error) && (file = file_open(to, error)) &&
                   ply_read(&(ModelFile){.path = to, .bytes = file_bytes(file)}, &mesh, error);
    if (file) g_mapped_file_unref(file);
    g_remove(from);
    g_remove(to);
    g_rmdir(folder);
    for (uint32_t i = 0; i < mesh.faces->len; i++)
        g_array_append_vals(indices, mesh_face(&mesh, i)->corners, 3);
    return is_read;
}

GArray *gltf_decompress_draco(Gltf *gltf, const json_t *primitive, GError **error) {
    const json_t *draco = extension_in(primitive, "KHR_draco_mesh_compression");
    Compressed compressed = {.packed = gltf_view(gltf, index_in(draco, "bufferView"), error)};
    if (!compressed.packed) return NULL;
    list_attributes(primitive, draco, &compressed);
    compressed.vertices =
        size_in(gltf_item(gltf, "accessors", compressed.attributes[0].accessor), "count");
    compressed.indices =
        size_in(gltf_item(gltf, "accessors", index_in(primitive, "indices")), "count");

    const struct aiScene *scene = decode(gltf, &compressed);
    if (!scene || scene->mNumMeshes != 1) {
        if (strstr(aiGetErrorString(), "bad_alloc"))
            memory_ran_out(error);
        else
            (void)error_fail(error,
                             "its Draco data cannot be decoded (%.100s); export it without Draco",
                             aiGetErrorString());
        aiReleaseImport(scene);
        return NULL;
    }
    const struct aiMesh *decoded = scene->mMeshes[0];
    for (size_t i = 0; i < compressed.attribute_count; i++)
        keep_attribute(gltf, &compressed, i, decoded);
    g_autoptr(GArray) indices = g_array_sized_new(false, false, sizeof(uint32_t), 3);
    bool is_short = compressed.vertices <= MOST_SHORT_INDEXED;
    for (unsigned i = 0; is_short && i < decoded->mNumFaces; i++)
        g_array_append_vals(indices, decoded->mFaces[i].mIndices, decoded->mFaces[i].mNumIndices);
    aiReleaseImport(scene);
    return is_short || read_long_indices(&compressed, indices, error) ? g_steal_pointer(&indices)
                                                                      : NULL;
}
