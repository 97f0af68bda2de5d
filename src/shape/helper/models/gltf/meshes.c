// Meshes: each primitive is decoded once, and copied for every instance.
#include "shape/helper/models/gltf/gltf.h"
#include "shape/helper/notes.h"
#include "shape/helper/pictures/srgb.h"

enum { POINTS, LINES, LINE_LOOP, LINE_STRIP, TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN };

typedef struct {
    Geometry geometry;
    GltfMaterial material;
    Numbers colours, uvs, glow_uvs; // without values where there are none
    size_t mode;
    const uint32_t *indices; // or NULL for the vertices in order
    size_t index_count;
} Primitive;

static size_t mode_of(const json_t *primitive) {
    return index_in(primitive, "mode") <= TRIANGLE_FAN ? index_in(primitive, "mode") : TRIANGLES;
}

static size_t faces_from(size_t mode, size_t indices) {
    if (mode == LINES || mode == TRIANGLES) return indices / (mode == LINES ? 2 : 3);
    size_t shared = mode == LINE_STRIP ? 1 : mode >= TRIANGLE_STRIP ? 2 : 0;
    return indices - MIN(indices, shared);
}

static json_t *primitives_of(const Gltf *gltf, size_t mesh) {
    return json_object_get(gltf_item(gltf, "meshes", mesh), "primitives");
}

void gltf_count_mesh(const Gltf *gltf, size_t index, double instances, double *vertices,
                     double *faces) {
    const json_t *list = primitives_of(gltf, index);
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *primitive = json_array_get(list, i);
        size_t positions = index_in(json_object_get(primitive, "attributes"), "POSITION");
        size_t count = size_in(gltf_item(gltf, "accessors", positions), "count");
        const json_t *indices = gltf_item(gltf, "accessors", index_in(primitive, "indices"));
        *vertices += instances * (double)MAX(count, 1);
        *faces += instances * (double)faces_from(mode_of(primitive),
                                                 indices ? size_in(indices, "count") : count);
    }
}

// The attributes of a primitive or of a morph target, for `count` vertices.
typedef struct {
    Gltf *gltf;
    const json_t *names;
    uint32_t count;
    GError *failure; // the first
} Attributes;

// Without values if it is absent or faulty.
static Numbers attribute(Attributes *attributes, const char *name, uint32_t width) {
    size_t index = index_in(attributes->names, name);
    Numbers numbers = {0};
    if (index == NO_INDEX || attributes->failure ||
        !gltf_numbers(attributes->gltf, index, width, &numbers, &attributes->failure))
        return (Numbers){0};
    if (numbers.count >= attributes->count) return numbers;
    gltf_is_damaged(&attributes->failure, "accessor", index, "is too short");
    return (Numbers){0};
}

static Numbers attribute_of_set(Attributes *attributes, const char *kind, size_t set,
                                uint32_t width) {
    char name[48];
    g_snprintf(name, sizeof name, "%s_%" G_GSIZE_FORMAT, kind, set);
    return attribute(attributes, name, width);
}

static void read_geometry(Attributes *attributes, const json_t *targets, Geometry *geometry) {
    Numbers positions = attribute(attributes, "POSITION", 3);
    attributes->count = positions.count;
    *geometry = (Geometry){.count = positions.count,
                           .positions = positions.values,
                           .normals = attribute(attributes, "NORMAL", 3).values,
                           .target_count = (uint32_t)json_array_size(targets)};
    for (uint32_t set = 0; set < MOST_INFLUENCE_SETS; set++) {
        Influences influences = {attribute_of_set(attributes, "JOINTS", set, 4).values,
                                 attribute_of_set(attributes, "WEIGHTS", set, 4).values};
        if (influences.joints && influences.weights)
            geometry->influences[geometry->influence_sets++] = influences;
    }
    MorphTarget *morphs =
        assembly_keep(attributes->gltf->assembly, g_new0(MorphTarget, geometry->target_count));
    geometry->targets = morphs;
    for (uint32_t i = 0; i < geometry->target_count; i++) {
        attributes->names = json_array_get(targets, i);
        morphs[i] = (MorphTarget){attribute(attributes, "POSITION", 3).values,
                                  attribute(attributes, "NORMAL", 3).values};
    }
}

static bool read_primitive(Gltf *gltf, const json_t *from, Primitive *primitive, GError **error) {
    *primitive = (Primitive){.material = gltf_material(gltf, index_in(from, "material")),
                             .mode = mode_of(from)};
    bool is_draco = extension_in(from, "KHR_draco_mesh_compression");
    if (is_draco || json_object_get(from, "indices")) {
        GArray *indices = is_draco ? gltf_decompress_draco(gltf, from, error)
                                   : gltf_indices(gltf, index_in(from, "indices"), error);
        if (!indices) return false;
        primitive->index_count = indices->len;
        primitive->indices = assembly_keep(gltf->assembly, g_array_free(indices, false));
        if (is_draco) primitive->mode = TRIANGLES;
    }
    Attributes attributes = {.gltf = gltf, .names = json_object_get(from, "attributes")};
    read_geometry(&attributes, json_object_get(from, "targets"), &primitive->geometry);
    if (!primitive->indices) primitive->index_count = attributes.count;
    attributes.names = json_object_get(from, "attributes");
    primitive->colours = attribute(&attributes, "COLOR_0", 0);
    primitive->uvs = attribute_of_set(&attributes, "TEXCOORD", primitive->material.colour_set, 2);
    primitive->glow_uvs =
        attribute_of_set(&attributes, "TEXCOORD", primitive->material.glow_set, 2);
    if (!attributes.failure) return true;
    g_propagate_error(error, attributes.failure);
    return false;
}

static void add_vertices(const Primitive *primitive, Mesh *mesh) {
    const SrgbCurve *curve = srgb_curve();
    const Numbers *colours = &primitive->colours;
    bool has_colours = colours->values && colours->width >= 3;
    uint32_t first = mesh->vertices->len, count = primitive->geometry.count;
    g_array_set_size(mesh->vertices, first + count);
    for (uint32_t i = 0; i < count; i++) {
        Vertex *vertex = mesh_vertex(mesh, first + i);
        *vertex = (Vertex){.colour = {255, 255, 255, 255}};
        if (primitive->uvs.values)
            memcpy(vertex->uv, primitive->uvs.values + 2 * (size_t)i, sizeof vertex->uv);
        if (!has_colours) continue;
        const float *light = colours->values + (size_t)i * colours->width;
        vertex->colour =
            (Rgba){srgb_code(curve, light[0]), srgb_code(curve, light[1]),
                   srgb_code(curve, light[2]), byte_of(colours->width > 3 ? light[3] : 1)};
    }
    mesh->has_colour |= has_colours;
    if (primitive->material.glow_set == NO_INDEX) return;
    g_array_set_size(mesh->glow_uvs, first + count);
    if (primitive->glow_uvs.values && count > 0)
        memcpy(&g_array_index(mesh->glow_uvs, vec2, first), primitive->glow_uvs.values,
               count * sizeof(vec2));
}

// Where in the indices this corner of this face is.
static size_t index_place(const Primitive *primitive, size_t face, size_t corner) {
    switch (primitive->mode) {
    case LINES: return 2 * face + corner;
    case TRIANGLES: return 3 * face + corner;
    case TRIANGLE_STRIP: return face + (face % 2 && corner ? 3 - corner : corner);
    case TRIANGLE_FAN: return corner ? face + corner : 0;
    default: return (face + corner) % primitive->index_count;
    }
}

static void add_faces(const Primitive *primitive, uint32_t first_vertex, Mesh *mesh) {
    size_t count = primitive->mode == POINTS ? 1 : primitive->mode < TRIANGLES ? 2 : 3;
    size_t faces = faces_from(primitive->mode, primitive->index_count);
    bool has_faults = false;
    for (size_t face = 0; face < faces; face++) {
        uint32_t corners[3];
        bool is_whole = true;
        for (size_t corner = 0; corner < count; corner++) {
            size_t place = index_place(primitive, face, corner);
            uint32_t vertex = primitive->indices ? primitive->indices[place] : (uint32_t)place;
            is_whole &= vertex < primitive->geometry.count;
            corners[corner] = first_vertex + vertex;
        }
        if (is_whole) mesh_add_polygon(mesh, corners, count, primitive->material.number);
        has_faults |= !is_whole;
    }
    if (has_faults) note_warning("faces whose vertices are not there are left out");
}

bool gltf_add_mesh(Gltf *gltf, size_t index, Part part, GError **error) {
    if (!gltf_item(gltf, "meshes", index))
        return gltf_is_damaged(error, "mesh", index, "is not there");
    const json_t *list = primitives_of(gltf, index);
    Primitive *primitives = g_hash_table_lookup(gltf->meshes, GSIZE_TO_POINTER(index));
    if (!primitives) {
        primitives = assembly_keep(gltf->assembly, g_new0(Primitive, json_array_size(list) + 1));
        for (size_t i = 0; i < json_array_size(list); i++)
            if (!read_primitive(gltf, json_array_get(list, i), &primitives[i], error)) return false;
        g_hash_table_insert(gltf->meshes, GSIZE_TO_POINTER(index), primitives);
    }
    Mesh *mesh = gltf->mesh;
    for (size_t i = 0; i < json_array_size(list); i++) {
        part.geometry = &primitives[i].geometry;
        part.first_vertex = mesh->vertices->len;
        part.first_face = mesh->faces->len;
        add_vertices(&primitives[i], mesh);
        add_faces(&primitives[i], part.first_vertex, mesh);
        part.end_face = mesh->faces->len;
        g_array_append_val(gltf->assembly->parts, part);
    }
    return true;
}
