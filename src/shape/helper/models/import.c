#include "shape/helper/models/import_files.h"
#include "shape/helper/models/model.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <cglm/mat3.h>
#include <cglm/mat4.h>

typedef struct {
    struct aiColor4D colour;
    uint32_t texture;
    unsigned uv_channel;
} Material;

typedef struct {
    const char *path;
    const struct aiScene *scene;
    bool is_gltf; // its colours are linear, and its material multiplies the other colours
    Material *materials;
    GHashTable *textures; // numbers in the mesh, by name
    Mesh *mesh;
} Import;

static uint32_t find_texture(Import *import, const char *name, bool keeps_alpha) {
    void *known = NULL;
    if (g_hash_table_lookup_extended(import->textures, name, NULL, &known))
        return GPOINTER_TO_UINT(known);
    uint32_t texture = 0;
    guint64 index = 0;
    if (name[0] != '*') {
        texture = mesh_add_texture_file(import->mesh, import->path, name, keeps_alpha);
    } else if (g_ascii_string_to_unsigned(name + 1, 10, 0, G_MAXUINT, &index, NULL) &&
               index < import->scene->mNumTextures) {
        const struct aiTexture *embedded = import->scene->mTextures[index];
        Bytes file = {(const uint8_t *)embedded->pcData, embedded->mWidth};
        texture = mesh_add_texture(import->mesh, file, keeps_alpha);
    }
    g_hash_table_insert(import->textures, g_strdup(name), GUINT_TO_POINTER(texture));
    return texture;
}

static Material read_material(Import *import, const struct aiMaterial *from) {
    Material material = {.colour = {1, 1, 1, 1}};
    struct aiString name = {0}, texture = {0}, alpha_mode = {0};
    aiGetMaterialString(from, AI_MATKEY_NAME, &name);
    aiGetMaterialString(from, "$mat.gltf.alphaMode", 0, 0, &alpha_mode);
    if (aiGetMaterialTexture(from, aiTextureType_DIFFUSE, 0, &texture, NULL, &material.uv_channel,
                             NULL, NULL, NULL, NULL) == aiReturn_SUCCESS)
        material.texture = find_texture(import, texture.data,
                                        g_str_equal(alpha_mode.data, "MASK") ||
                                            g_str_equal(alpha_mode.data, "BLEND"));
    bool is_default = g_str_equal(name.data, AI_DEFAULT_MATERIAL_NAME);
    if (import->is_gltf || !(material.texture || is_default))
        aiGetMaterialColor(from, AI_MATKEY_COLOR_DIFFUSE, &material.colour);
    return material;
}

static uint8_t encode(const Import *import, float value) {
    if (!import->is_gltf || value >= 1) return byte_of(value);
    return byte_of(value <= 0.0031308f ? value * 12.92f : 1.055f * powf(value, 1 / 2.4f) - 0.055f);
}

static Rgba colour_of(Import *import, struct aiColor4D material, const struct aiColor4D *own) {
    struct aiColor4D colour = own && !import->is_gltf ? (struct aiColor4D){1, 1, 1, 1} : material;
    if (own)
        colour = (struct aiColor4D){colour.r * own->r, colour.g * own->g, colour.b * own->b, 1};
    if (!import->is_gltf && MAX(colour.r, MAX(colour.g, colour.b)) > 1.5f) // written as 0 to 255
        colour = (struct aiColor4D){colour.r / 255, colour.g / 255, colour.b / 255, 1};
    return (Rgba){encode(import, colour.r), encode(import, colour.g), encode(import, colour.b),
                  255};
}

static void add_part(Import *import, const struct aiMesh *part, mat4 transform) {
    Mesh *mesh = import->mesh;
    const Material *material = &import->materials[part->mMaterialIndex];
    const struct aiVector3D *uvs =
        part->mTextureCoords[material->uv_channel % AI_MAX_NUMBER_OF_TEXTURECOORDS];
    mat3 turn;
    glm_mat4_pick3t(transform, turn);
    glm_mat3_inv(turn, turn);
    Rgba plain = colour_of(import, material->colour, NULL);
    mesh->has_colour |= part->mColors[0] || plain.red + plain.green + plain.blue < 3 * 255;

    uint32_t first = mesh->vertices->len;
    g_array_set_size(mesh->vertices, first + part->mNumVertices);
    for (uint32_t i = 0; i < part->mNumVertices; i++) {
        Vertex *vertex = mesh_vertex(mesh, first + i);
        *vertex = (Vertex){.colour = plain, .uv = {uvs ? uvs[i].x : 0, uvs ? uvs[i].y : 0}};
        if (part->mColors[0])
            vertex->colour = colour_of(import, material->colour, &part->mColors[0][i]);
        struct aiVector3D p = part->mVertices[i];
        glm_mat4_mulv3(transform, (vec3){p.x, p.y, p.z}, 1, vertex->position);
        if (!part->mNormals) continue;
        vec3 normal = {part->mNormals[i].x, part->mNormals[i].y, part->mNormals[i].z};
        glm_mat3_mulv(turn, normal, normal);
        vertex_set_normal(vertex, normal);
    }
    for (const struct aiFace *face = part->mFaces; face < part->mFaces + part->mNumFaces; face++) {
        if (face->mNumIndices != 3) continue;
        Triangle triangle = {.texture = uvs ? material->texture : 0};
        for (int corner = 0; corner < 3; corner++)
            triangle.corners[corner] = first + MIN(face->mIndices[corner], part->mNumVertices - 1);
        g_array_append_val(mesh->triangles, triangle);
    }
}

static void add_node(Import *import, const struct aiNode *node, mat4 parent) {
    mat4 transform;
    memcpy(transform, &node->mTransformation, sizeof transform);
    glm_mat4_transpose(transform);
    glm_mat4_mul(parent, transform, transform);
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        const struct aiMesh *part = import->scene->mMeshes[node->mMeshes[i]];
        if (part->mNumVertices > 0) add_part(import, part, transform);
    }
    for (unsigned i = 0; i < node->mNumChildren; i++)
        add_node(import, node->mChildren[i], transform);
}

// Every instance counts, so a small file can still be too large.
static void count_node(const struct aiScene *scene, const struct aiNode *node, uint64_t *vertices,
                       uint64_t *triangles) {
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        const struct aiMesh *part = scene->mMeshes[node->mMeshes[i]];
        *vertices += part->mNumVertices;
        if (part->mPrimitiveTypes & aiPrimitiveType_TRIANGLE) *triangles += part->mNumFaces;
    }
    for (unsigned i = 0; i < node->mNumChildren; i++)
        count_node(scene, node->mChildren[i], vertices, triangles);
}

static bool add_scene(Import *import, GError **error) {
    const struct aiScene *scene = import->scene;
    if (!scene->mRootNode) return true;
    uint64_t vertices = 0, triangles = 0;
    count_node(scene, scene->mRootNode, &vertices, &triangles);
    if (!mesh_check_size(vertices, triangles, error)) return false;
    g_autoptr(GHashTable) textures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree Material *materials = g_new(Material, scene->mNumMaterials + 1);
    import->textures = textures;
    import->materials = materials;
    materials[scene->mNumMaterials] = (Material){.colour = {1, 1, 1, 1}};
    for (unsigned i = 0; i < scene->mNumMaterials; i++)
        materials[i] = read_material(import, scene->mMaterials[i]);
    add_node(import, scene->mRootNode, GLM_MAT4_IDENTITY);
    return true;
}

// Assimp frees each face on its own, which the sampling need not wait for.
static void *release(void *scene) {
    aiReleaseImport(scene);
    return NULL;
}

bool import_model(const char *path, Bytes file, const char *format, Progress progress, Mesh *mesh,
                  GError **error) {
    if (!model_check_whole(file, format, error)) return false;
    g_autofree char *extension = g_strconcat(".", format, NULL);
    g_autofree char *name =
        g_strconcat(path, file_has_extension(path, extension) ? "" : extension, NULL);
    ImportFiles files = {name, file, progress_part(progress, 0, 0.8f)};
    struct aiFileIO system = import_files_open(&files);
    Import import = {
        .path = path,
        .scene = aiImportFileEx(name, aiProcess_Triangulate, &system),
        .is_gltf = g_str_has_prefix(format, "gl"),
        .mesh = mesh,
    };
    if (!import.scene)
        return error_fail(error, "the model is damaged or cut off (%.150s); export it again",
                          aiGetErrorString());
    progress_report(progress, 9, 10);
    bool is_added = add_scene(&import, error);
    g_thread_unref(g_thread_new("release", release, (void *)import.scene));
    return is_added;
}
