// The tree of nodes, with their skins and instances.
#include "shape/helper/models/gltf/gltf.h"

// The nodes in an order that has parents first, which is also the assembly's.
typedef struct {
    uint32_t *numbers; // by index in the file; NO_NODE until it is reached
    size_t *indices;   // by number
    size_t count;      // in the file
} Tree;

static Affine affine_of_columns(const double columns[16]) {
    Affine affine;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            affine.m[row][column] = columns[4 * column + row];
    return affine;
}

static void add_node(Gltf *gltf, Tree *tree, size_t index, uint32_t parent) {
    const json_t *from = gltf_item(gltf, "nodes", index);
    Node node = {.parent = parent, .placement = PLACEMENT_IDENTITY};
    numbers_in(from, "translation", 3, node.placement.translation);
    numbers_in(from, "rotation", 4, node.placement.rotation);
    numbers_in(from, "scale", 3, node.placement.scale);
    double columns[16];
    node.has_matrix = numbers_in(from, "matrix", 16, columns);
    if (node.has_matrix) node.matrix = affine_of_columns(columns);

    const json_t *mesh = gltf_item(gltf, "meshes", index_in(from, "mesh"));
    const json_t *primitive = json_array_get(json_object_get(mesh, "primitives"), 0);
    node.weight_count = (uint32_t)json_array_size(json_object_get(primitive, "targets"));
    if (node.weight_count > 0) {
        node.weights = assembly_keep(gltf->assembly, g_new0(double, node.weight_count));
        if (!numbers_in(from, "weights", node.weight_count, node.weights))
            numbers_in(mesh, "weights", node.weight_count, node.weights);
    }
    tree->numbers[index] = gltf->assembly->nodes->len;
    tree->indices[gltf->assembly->nodes->len] = index;
    g_array_append_val(gltf->assembly->nodes, node);
}

static const json_t *children_of(const Gltf *gltf, size_t index) {
    return json_object_get(gltf_item(gltf, "nodes", index), "children");
}

static bool add_nodes(Gltf *gltf, Tree *tree, GError **error) {
    g_autofree bool *is_child = g_new0(bool, tree->count + 1);
    for (size_t index = 0; index < tree->count; index++) {
        tree->numbers[index] = NO_NODE;
        for (size_t i = 0; i < json_array_size(children_of(gltf, index)); i++) {
            size_t child = index_of(json_array_get(children_of(gltf, index), i));
            if (child >= tree->count) return gltf_is_damaged(error, "node", child, "is not there");
            if (is_child[child])
                return gltf_is_damaged(error, "node", child, "is a child twice over");
            is_child[child] = true;
        }
    }
    for (size_t index = 0; index < tree->count; index++)
        if (!is_child[index]) add_node(gltf, tree, index, NO_NODE);
    for (uint32_t parent = 0; parent < gltf->assembly->nodes->len; parent++) {
        const json_t *children = children_of(gltf, tree->indices[parent]);
        for (size_t i = 0; i < json_array_size(children); i++)
            add_node(gltf, tree, index_of(json_array_get(children, i)), parent);
    }
    for (size_t index = 0; index < tree->count; index++)
        if (tree->numbers[index] == NO_NODE)
            return gltf_is_damaged(error, "node", index, "is in a ring of nodes");
    return true;
}

// By number: whether the node is in the scene, and visible. With no scene, all are in it.
static bool *find_shown(const Gltf *gltf, const Tree *tree) {
    const json_t *roots =
        json_object_get(gltf_item(gltf, "scenes", size_in(gltf->root, "scene")), "nodes");
    bool *is_shown = g_new0(bool, tree->count + 1);
    for (size_t i = 0; i < json_array_size(roots); i++)
        if (index_of(json_array_get(roots, i)) < tree->count)
            is_shown[tree->numbers[index_of(json_array_get(roots, i))]] = true;
    for (uint32_t number = 0; number < tree->count; number++) {
        uint32_t parent = assembly_node(gltf->assembly, number)->parent;
        const json_t *node = gltf_item(gltf, "nodes", tree->indices[number]);
        is_shown[number] |= parent == NO_NODE ? json_array_size(roots) == 0 : is_shown[parent];
        is_shown[number] &=
            !json_is_false(json_object_get(extension_in(node, "KHR_node_visibility"), "visible"));
    }
    return is_shown;
}

static const Skin *read_skin(Gltf *gltf, const Tree *tree, size_t index, GError **error) {
    Skin *skin = g_hash_table_lookup(gltf->skins, GSIZE_TO_POINTER(index));
    if (skin) return skin;
    const json_t *from = gltf_item(gltf, "skins", index), *joints = json_object_get(from, "joints");
    Numbers matrices = {0};
    if (json_object_get(from, "inverseBindMatrices") &&
        !gltf_numbers(gltf, index_in(from, "inverseBindMatrices"), 16, &matrices, error))
        return NULL;
    uint32_t count = (uint32_t)json_array_size(joints);
    uint32_t *nodes = assembly_keep(gltf->assembly, g_new(uint32_t, count));
    Affine *binds = assembly_keep(gltf->assembly, g_new(Affine, count));
    for (size_t i = 0; i < count; i++) {
        size_t joint = index_of(json_array_get(joints, i));
        if (joint >= tree->count) {
            gltf_is_damaged(error, "node", joint, "is not there");
            return NULL;
        }
        nodes[i] = tree->numbers[joint];
        binds[i] = AFFINE_IDENTITY;
        if (i >= matrices.count) continue;
        double columns[16];
        for (size_t k = 0; k < 16; k++) columns[k] = matrices.values[16 * i + k];
        binds[i] = affine_of_columns(columns);
    }
    skin = assembly_keep(gltf->assembly, g_memdup2(&(Skin){count, nodes, binds}, sizeof(Skin)));
    g_hash_table_insert(gltf->skins, GSIZE_TO_POINTER(index), skin);
    return skin;
}

static const char *const instanced[] = {"TRANSLATION", "ROTATION", "SCALE"};

static size_t instancing_accessor(const json_t *node, size_t which) {
    return index_in(json_object_get(extension_in(node, "EXT_mesh_gpu_instancing"), "attributes"),
                    instanced[which]);
}

static size_t count_instances(const Gltf *gltf, const json_t *node) {
    size_t count = NO_INDEX;
    for (size_t i = 0; i < G_N_ELEMENTS(instanced); i++)
        if (instancing_accessor(node, i) != NO_INDEX)
            count = MIN(count, size_in(gltf_item(gltf, "accessors", instancing_accessor(node, i)),
                                       "count"));
    return count == NO_INDEX ? 1 : count;
}

static bool add_parts(Gltf *gltf, const Tree *tree, uint32_t number, GError **error) {
    const json_t *node = gltf_item(gltf, "nodes", tree->indices[number]);
    Part part = {.node = number};
    if (json_object_get(node, "skin") &&
        !(part.skin = read_skin(gltf, tree, index_in(node, "skin"), error)))
        return false;
    Numbers lists[G_N_ELEMENTS(instanced)] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(instanced); i++)
        if (instancing_accessor(node, i) != NO_INDEX &&
            !gltf_numbers(gltf, instancing_accessor(node, i), i == 1 ? 4 : 3, &lists[i], error))
            return false;
    for (size_t instance = 0, count = count_instances(gltf, node); instance < count; instance++) {
        Placement placement = PLACEMENT_IDENTITY;
        double *into[] = {placement.translation, placement.rotation, placement.scale};
        for (size_t i = 0; i < G_N_ELEMENTS(instanced); i++)
            for (size_t k = 0; k < lists[i].width; k++)
                into[i][k] = lists[i].values[instance * lists[i].width + k];
        part.instance = affine_of_placement(&placement);
        if (!gltf_add_mesh(gltf, index_in(node, "mesh"), part, error)) return false;
    }
    return true;
}

// A file may be a library of meshes that no node places.
static void give_meshes_nodes(const Gltf *gltf) {
    if (gltf_item(gltf, "nodes", 0) || !json_is_object(gltf->root)) return;
    json_t *nodes = json_array();
    for (size_t i = 0; gltf_item(gltf, "meshes", i); i++)
        json_array_append_new(nodes, json_pack("{sf}", "mesh", (double)i));
    json_object_set_new(gltf->root, "nodes", nodes);
    json_object_del(gltf->root, "scenes");
}

bool gltf_add_scene(Gltf *gltf, const uint32_t **numbers, GError **error) {
    give_meshes_nodes(gltf);
    size_t count = json_array_size(json_object_get(gltf->root, "nodes"));
    Tree tree = {assembly_keep(gltf->assembly, g_new0(uint32_t, count + 1)),
                 assembly_keep(gltf->assembly, g_new0(size_t, count + 1)), count};
    *numbers = tree.numbers;
    if (!add_nodes(gltf, &tree, error)) return false;

    // Every instance counts, so a small file can still be too large.
    g_autofree bool *is_shown = find_shown(gltf, &tree);
    double vertices = 0, faces = 0;
    for (uint32_t number = 0; number < count; number++) {
        const json_t *node = gltf_item(gltf, "nodes", tree.indices[number]);
        is_shown[number] &= json_object_get(node, "mesh") != NULL;
        if (!is_shown[number]) continue;
        gltf_count_mesh(gltf, index_in(node, "mesh"), (double)count_instances(gltf, node),
                        &vertices, &faces);
        if (!mesh_check_size((uint64_t)MIN(vertices, 1e18), (uint64_t)MIN(faces, 1e18), error))
            return false;
    }
    for (uint32_t number = 0; number < count; number++) {
        if (is_shown[number] && !add_parts(gltf, &tree, number, error)) return false;
        progress_report(progress_part(gltf->file->progress, 0, 0.6f), gltf->mesh->vertices->len,
                        (size_t)vertices);
    }
    return true;
}
