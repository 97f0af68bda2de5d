// FBX, Collada, 3MF and the many other formats that assimp reads.
#include "shape/helper/memory.h"
#include "shape/helper/models/assimp/import_files.h"
#include "shape/helper/models/assimp/import_material.h"
#include "shape/helper/models/assimp/import_motion.h"
#include "shape/helper/notes.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>

// One of the scene's meshes, made ready when its first instance is.
typedef struct {
    Geometry geometry;
    const Skin *skin;
    uint32_t material;
} Prepared;

typedef struct {
    const struct aiScene *scene;
    Mesh *mesh;
    Assembly *assembly;
    GPtrArray *nodes;         // the scene's, in the assembly's order
    GHashTable *node_numbers; // plus 1, by name
    unsigned *uv_channels;    // for each material
    Prepared *prepared;
} Import;

static void add_node(Import *import, struct aiNode *from, uint32_t parent) {
    struct aiVector3D scale, move;
    struct aiQuaternion turn;
    aiDecomposeMatrix(&from->mTransformation, &scale, &turn, &move);
    Node node = {
        .parent = parent,
        .placement = {{move.x, move.y, move.z},
                      {turn.x, turn.y, turn.z, turn.w},
                      {scale.x, scale.y, scale.z}},
        .has_matrix = true,
        .matrix = affine_of_assimp(&from->mTransformation),
    };
    g_array_append_val(import->assembly->nodes, node);
    g_ptr_array_add(import->nodes, from);
    if (!g_hash_table_contains(import->node_numbers, from->mName.data))
        g_hash_table_insert(import->node_numbers, from->mName.data,
                            GUINT_TO_POINTER(import->nodes->len));
}

// Every instance counts, so a small file can still be too large.
static bool add_nodes(Import *import, GError **error) {
    uint64_t vertices = 0, faces = 0;
    add_node(import, import->scene->mRootNode, NO_NODE);
    for (uint32_t number = 0; number < import->nodes->len; number++) {
        const struct aiNode *node = import->nodes->pdata[number];
        for (unsigned i = 0; i < node->mNumChildren; i++)
            add_node(import, node->mChildren[i], number);
        for (unsigned i = 0; i < node->mNumMeshes; i++) {
            if (node->mMeshes[i] >= import->scene->mNumMeshes)
                return error_fail(error,
                                  "the model names a mesh that is not there; export it again");
            vertices += import->scene->mMeshes[node->mMeshes[i]]->mNumVertices;
            faces += import->scene->mMeshes[node->mMeshes[i]]->mNumFaces;
        }
    }
    return mesh_check_size(vertices, faces, error);
}

// Assimp holds positions as floats, which move in coarse steps far from the origin.
static void warn_of_steps(const struct aiMesh *from) {
    static const float STEPS_NEEDED = 1000;
    float farthest = 0, size = 0;
    for (unsigned i = 0; from->mVertices && i < from->mNumVertices; i++) {
        struct aiVector3D p = from->mVertices[i], first = from->mVertices[0];
        farthest = fmaxf(farthest, fabsf(p.x) + fabsf(p.y) + fabsf(p.z));
        size = fmaxf(size, fabsf(p.x - first.x) + fabsf(p.y - first.y) + fabsf(p.z - first.z));
    }
    if (farthest > 1e5f && size < STEPS_NEEDED * FLT_EPSILON * farthest)
        note_warning(
            "it lies so far from its origin that it loses detail (export it as OBJ or PLY)");
}

static const Prepared *prepare(Import *import, unsigned index) {
    const struct aiMesh *from = import->scene->mMeshes[index];
    Prepared *prepared = &import->prepared[index];
    if (prepared->geometry.positions) return prepared;
    prepared->geometry = (Geometry){.count = from->mVertices ? from->mNumVertices : 0,
                                    .positions = (const float *)from->mVertices,
                                    .normals = (const float *)from->mNormals};
    warn_of_steps(from);
    prepared->skin = import_skin(from, import->node_numbers, import->assembly, &prepared->geometry);
    prepared->material =
        from->mMaterialIndex < import->scene->mNumMaterials ? from->mMaterialIndex + 1 : 0;
    if (from->mColors[0]) { // which stand in for the material's colour
        Material material = *materials_at(&import->mesh->materials, prepared->material);
        material_set_srgb(material.colour, (double[]){1, 1, 1});
        prepared->material = materials_add(&import->mesh->materials, &material);
    }
    return prepared;
}

static void add_vertices(Import *import, const struct aiMesh *from, uint32_t count) {
    Mesh *mesh = import->mesh;
    unsigned channel = import->uv_channels[MIN(from->mMaterialIndex, import->scene->mNumMaterials)];
    const struct aiVector3D *uvs = from->mTextureCoords[channel % AI_MAX_NUMBER_OF_TEXTURECOORDS];
    if (!uvs) uvs = from->mTextureCoords[0];
    g_autoptr(GArray) colours = g_array_new(false, false, sizeof(vec3));
    uint32_t first = mesh->vertices->len;
    g_array_set_size(mesh->vertices, first + count);
    for (uint32_t i = 0; i < count; i++) {
        *mesh_vertex(mesh, first + i) = (Vertex){.uv = {uvs ? uvs[i].x : NAN, uvs ? uvs[i].y : NAN},
                                                 .colour = {255, 255, 255, 255}};
        if (from->mColors[0]) g_array_append_vals(colours, &from->mColors[0][i], 1);
    }
    mesh_colour_vertices(mesh, first, colours, 1);
}

static void add_part(Import *import, uint32_t node, unsigned index) {
    Mesh *mesh = import->mesh;
    const struct aiMesh *from = import->scene->mMeshes[index];
    const Prepared *prepared = prepare(import, index);
    Part part = {&prepared->geometry, prepared->skin,      node,
                 AFFINE_IDENTITY,     mesh->vertices->len, .first_face = mesh->faces->len};
    add_vertices(import, from, prepared->geometry.count);
    for (unsigned i = 0; i < from->mNumFaces; i++) {
        const struct aiFace *face = &from->mFaces[i];
        uint32_t corners[3], count = 0;
        for (;
             count < MIN(face->mNumIndices, 3) && face->mIndices[count] < prepared->geometry.count;
             count++)
            corners[count] = part.first_vertex + face->mIndices[count];
        if (count == face->mNumIndices) mesh_add_polygon(mesh, corners, count, prepared->material);
    }
    part.end_face = mesh->faces->len;
    g_array_append_val(import->assembly->parts, part);
}

// -1 if the scene has none of this name.
static int32_t whole_metadata(const struct aiScene *scene, const char *key) {
    const struct aiMetadata *all = scene->mMetaData;
    for (unsigned i = 0; all && i < all->mNumProperties; i++)
        if (g_str_equal(all->mKeys[i].data, key) && all->mValues[i].mType == AI_INT32)
            return *(const int32_t *)all->mValues[i].mData;
    return -1;
}

// Assimp stands most formats up itself.
static UpAxis up_of(const char *path, const struct aiScene *scene) {
    if (file_has_extension(path, ".3mf") || file_has_extension(path, ".amf") ||
        file_has_extension(path, ".blend"))
        return UP_Z;
    int32_t axis = whole_metadata(scene, "UpAxis");
    if (axis < 0 || axis > 2) return UP_Y;
    return (UpAxis)((whole_metadata(scene, "UpAxisSign") < 0 ? UP_MINUS_X : UP_X) + axis);
}

static bool add_scene(const ModelFile *file, const struct aiScene *scene, Mesh *mesh,
                      GError **error) {
    g_auto(Assembly) assembly = assembly_create();
    g_autoptr(GPtrArray) nodes = g_ptr_array_new();
    g_autoptr(GHashTable) numbers = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree unsigned *uv_channels = g_new0(unsigned, scene->mNumMaterials + 1);
    g_autofree uint32_t *embedded = g_new0(uint32_t, scene->mNumTextures + 1);
    g_autofree Prepared *prepared = g_new0(Prepared, scene->mNumMeshes + 1);
    Import import = {scene, mesh, &assembly, nodes, numbers, uv_channels, prepared};
    for (unsigned i = 0; i < scene->mNumMaterials; i++)
        import_material(file, scene, i, embedded, &mesh->materials, &uv_channels[i]);
    if (file->lists_only || !scene->mRootNode) return true;
    if (!add_nodes(&import, error)) return false;
    for (uint32_t number = 0; number < nodes->len; number++) {
        const struct aiNode *node = nodes->pdata[number];
        for (unsigned i = 0; i < node->mNumMeshes; i++) add_part(&import, number, node->mMeshes[i]);
    }
    import_clip(scene, file->clip, numbers, &assembly);
    assembly_build(&assembly, mesh, progress_part(file->progress, 0.8f, 1));
    mesh->up = up_of(file->path, scene);
    return true;
}

bool import_knows(const char *path) {
    g_autofree char *name = g_path_get_basename(path);
    const char *extension = strrchr(name, '.');
    return extension && strlen(extension) > 1 && aiIsExtensionSupported(extension);
}

bool import_read(const ModelFile *file, Mesh *mesh, GError **error) {
    ImportFiles files = {file->path, file->bytes, progress_part(file->progress, 0, 0.7f)};
    struct aiFileIO system = import_files_open(&files);
    struct aiPropertyStore *options = aiCreatePropertyStore();
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
    aiSetImportPropertyInteger(options, "AI_CONFIG_IMPORT_FBX_IGNORE_UP_DIRECTION", true);
    const struct aiScene *scene = aiImportFileExWithProperties(
        file->path, file->lists_only ? 0 : aiProcess_Triangulate | aiProcess_GenUVCoords, &system,
        options);
    aiReleasePropertyStore(options);
    if (!scene && strstr(aiGetErrorString(), "bad_alloc")) return memory_ran_out(error);
    if (!scene)
        return error_fail(error, "the model cannot be read (%.150s); export it as glTF",
                          aiGetErrorString());
    bool is_added = add_scene(file, scene, mesh, error);
    aiReleaseImport(scene);
    return is_added;
}
