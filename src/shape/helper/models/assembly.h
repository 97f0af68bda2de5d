// A model as its file builds it: parts on a tree of nodes, which skins, morph targets and a clip
// move. A reader adds each part's vertices and faces to the mesh, and the assembly places them.
#pragma once

#include "shape/helper/models/affine.h"
#include "shape/helper/models/mesh.h"

#define NO_NODE UINT32_MAX

// Every pointer below is borrowed, for example from assembly_keep.

typedef struct {
    uint32_t parent; // an earlier node, or NO_NODE
    Placement placement;
    bool has_matrix; // which then stands for the placement
    Affine matrix;
    uint32_t weight_count; // of morph targets
    double *weights;
} Node;

typedef struct {
    uint32_t count;
    const uint32_t *nodes;
    const Affine *inverse_binds;
} Skin;

// Four joints for each vertex, and their weights.
typedef struct {
    const float *joints, *weights;
} Influences;

// What a morph target adds at a weight of 1. Either may be NULL.
typedef struct {
    const float *positions, *normals;
} MorphTarget;

enum { MOST_INFLUENCE_SETS = 4 };

typedef struct {
    uint32_t count;
    const float *positions, *normals; // three a vertex; the second may be NULL
    uint32_t influence_sets, target_count;
    Influences influences[MOST_INFLUENCE_SETS];
    const MorphTarget *targets;
} Geometry;

typedef struct {
    const Geometry *geometry;
    const Skin *skin; // or NULL
    uint32_t node;
    Affine instance; // within the node
    uint32_t first_vertex, first_face, end_face;
} Part;

typedef enum { MOVES_TRANSLATION, MOVES_ROTATION, MOVES_SCALE, MOVES_WEIGHTS } Moved;
typedef enum { KEYS_LINEAR, KEYS_STEP, KEYS_CUBIC } Interpolation;

// A cubic key has three values: the slope before it, its own, and the slope after it.
typedef struct {
    uint32_t node;
    Moved moved;
    Interpolation interpolation;
    uint32_t count, width; // keys, at least one; and numbers in a value
    const float *times, *values;
} Channel;

typedef struct {
    GArray *nodes, *parts, *channels; // the channels are those of the chosen clip
    GPtrArray *kept;
} Assembly;

Assembly assembly_create(void);
void assembly_destroy(Assembly *assembly);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Assembly, assembly_destroy)

// Returns `memory`, and frees it with the assembly.
void *assembly_keep(Assembly *assembly, void *memory);

// Gives the mesh's vertices their positions and normals and, if a clip moves them, its poses.
void assembly_build(Assembly *assembly, Mesh *mesh, Progress progress);

static inline Node *assembly_node(const Assembly *assembly, uint32_t index) {
    return &g_array_index(assembly->nodes, Node, index);
}
