#include "shape/helper/models/assembly.h"

#include "shape/helper/models/clip.h"
#include "shape/helper/notes.h"

// Frames a second of the poses. The GPU blends between them.
enum { FINEST_RATE = 60, COARSEST_RATE = 10 };

Assembly assembly_create(void) {
    return (Assembly){
        .nodes = g_array_new(false, false, sizeof(Node)),
        .parts = g_array_new(false, false, sizeof(Part)),
        .channels = g_array_new(false, false, sizeof(Channel)),
        .kept = g_ptr_array_new_with_free_func(g_free),
    };
}

void assembly_destroy(Assembly *assembly) {
    g_array_unref(assembly->nodes);
    g_array_unref(assembly->parts);
    g_array_unref(assembly->channels);
    g_ptr_array_unref(assembly->kept);
}

void *assembly_keep(Assembly *assembly, void *memory) {
    g_ptr_array_add(assembly->kept, memory);
    return memory;
}

// The assembly at one time.
typedef struct {
    Assembly *assembly;
    Mesh *mesh;
    Affine *worlds;   // of the nodes
    const Skin *skin; // the one that `joints` is for
    GArray *joints;   // of Affine
    GArray *targets;  // of uint32_t: those of the part in hand that have a weight
} Poser;

static void go_to(Poser *poser, double time) {
    Assembly *assembly = poser->assembly;
    for (uint32_t i = 0; i < assembly->channels->len; i++) {
        const Channel *channel = &g_array_index(assembly->channels, Channel, i);
        channel_apply(channel, time, assembly_node(assembly, channel->node));
    }
    for (uint32_t i = 0; i < assembly->nodes->len; i++) {
        const Node *node = assembly_node(assembly, i);
        Affine own = node->has_matrix ? node->matrix : affine_of_placement(&node->placement);
        poser->worlds[i] =
            node->parent == NO_NODE ? own : affine_product(&poser->worlds[node->parent], &own);
    }
    poser->skin = NULL;
}

// Returns what places those of the part's vertices that no joint holds.
static Affine take_up(Poser *poser, const Part *part) {
    const Node *node = assembly_node(poser->assembly, part->node);
    g_array_set_size(poser->targets, 0);
    for (uint32_t i = 0; i < MIN(node->weight_count, part->geometry->target_count); i++)
        if (node->weights[i] != 0) g_array_append_val(poser->targets, i);
    const Skin *skin = part->skin;
    if (skin && skin != poser->skin) {
        g_array_set_size(poser->joints, skin->count);
        for (uint32_t i = 0; i < skin->count; i++)
            g_array_index(poser->joints, Affine, i) =
                affine_product(&poser->worlds[skin->nodes[i]], &skin->inverse_binds[i]);
        poser->skin = skin;
    }
    return affine_product(&poser->worlds[part->node], &part->instance);
}

// False if no joint holds the vertex.
static bool blend_joints(const Poser *poser, const Part *part, size_t vertex, Affine *blend) {
    const Geometry *geometry = part->geometry;
    double total = 0;
    *blend = (Affine){0};
    for (uint32_t set = 0; set < geometry->influence_sets; set++) {
        for (size_t i = 4 * vertex; i < 4 * vertex + 4; i++) {
            double weight = geometry->influences[set].weights[i];
            double joint = geometry->influences[set].joints[i];
            if (!(weight > 0 && joint >= 0 && joint < part->skin->count)) continue;
            const Affine *moved = &g_array_index(poser->joints, Affine, (uint32_t)joint);
            for (int row = 0; row < 3; row++)
                for (int column = 0; column < 4; column++)
                    blend->m[row][column] += weight * moved->m[row][column];
            total += weight;
        }
    }
    for (int row = 0; row < 3 && total > 0; row++)
        for (int column = 0; column < 4; column++) blend->m[row][column] *= 1 / total;
    return total > 0;
}

static void add_scaled(double sum[3], const float *list, size_t vertex, double weight) {
    for (size_t axis = 0; list && axis < 3; axis++) sum[axis] += weight * list[3 * vertex + axis];
}

// `rigid` is what take_up gave, and then the same for normals.
static PosedVertex pose_vertex(const Poser *poser, const Part *part, const Affine rigid[2],
                               size_t vertex) {
    const Geometry *geometry = part->geometry;
    double position[3] = {0}, normal[3] = {0}, placed[3];
    add_scaled(position, geometry->positions, vertex, 1);
    add_scaled(normal, geometry->normals, vertex, 1);
    for (uint32_t i = 0; i < poser->targets->len; i++) {
        uint32_t target = g_array_index(poser->targets, uint32_t, i);
        double weight = assembly_node(poser->assembly, part->node)->weights[target];
        add_scaled(position, geometry->targets[target].positions, vertex, weight);
        add_scaled(normal, geometry->targets[target].normals, vertex, weight);
    }
    Affine skinned[2];
    const Affine *transforms = rigid;
    if (part->skin && blend_joints(poser, part, vertex, &skinned[0])) {
        skinned[1] = affine_for_normals(&skinned[0]);
        transforms = skinned;
    }
    PosedVertex posed = {0};
    affine_apply(&transforms[0], position, placed);
    mesh_place(poser->mesh, placed, posed.position);
    if (!geometry->normals) return posed;
    affine_apply(&transforms[1], normal, placed);
    normal_set(posed.normal, placed);
    return posed;
}

static void place_part(Poser *poser, const Part *part) {
    Affine rigid[2] = {take_up(poser, part)};
    rigid[1] = affine_for_normals(&rigid[0]);
    for (uint32_t i = 0; i < part->geometry->count; i++) {
        PosedVertex posed = pose_vertex(poser, part, rigid, i);
        Vertex *vertex = mesh_vertex(poser->mesh, part->first_vertex + i);
        memcpy(vertex->position, posed.position, sizeof posed.position);
        memcpy(vertex->normal, posed.normal, sizeof posed.normal);
    }
    // A mirror turns triangles inside out.
    Affine blend;
    bool is_held = part->skin && part->geometry->count > 0 && blend_joints(poser, part, 0, &blend);
    if (affine_determinant(is_held ? &blend : &rigid[0]) >= 0) return;
    for (uint32_t i = part->first_face; i < part->end_face; i++) {
        uint32_t *corners = mesh_face(poser->mesh, i)->corners, second = corners[1];
        corners[1] = corners[2];
        corners[2] = second;
    }
}

// The parts that the clip moves.
static GPtrArray *find_moving(const Assembly *assembly) {
    g_autofree bool *moves = g_new0(bool, assembly->nodes->len + 1);
    g_autofree bool *morphs = g_new0(bool, assembly->nodes->len + 1);
    for (uint32_t i = 0; i < assembly->channels->len; i++) {
        const Channel *channel = &g_array_index(assembly->channels, Channel, i);
        (channel->moved == MOVES_WEIGHTS ? morphs : moves)[channel->node] |=
            !channel_is_constant(channel);
    }
    for (uint32_t i = 0; i < assembly->nodes->len; i++)
        if (assembly_node(assembly, i)->parent != NO_NODE)
            moves[i] |= moves[assembly_node(assembly, i)->parent];
    GPtrArray *moving = g_ptr_array_new();
    for (uint32_t i = 0; i < assembly->parts->len; i++) {
        Part *part = &g_array_index(assembly->parts, Part, i);
        bool is_moved = moves[part->node] || (morphs[part->node] && part->geometry->target_count);
        for (uint32_t joint = 0; part->skin && joint < part->skin->count; joint++)
            is_moved |= moves[part->skin->nodes[joint]];
        if (is_moved) g_ptr_array_add(moving, part);
    }
    return moving;
}

// Decides on the frames and their slots. A clip that is too much to hold is cut short.
static void plan_poses(const Assembly *assembly, const GPtrArray *moving, double seconds,
                       Mesh *mesh) {
    size_t vertices = 0;
    for (unsigned i = 0; i < moving->len; i++)
        vertices += ((Part *)moving->pdata[i])->geometry->count;
    if (vertices == 0 || !(seconds > 1e-3)) return;
    size_t work = vertices + assembly->nodes->len + assembly->channels->len;
    double steps = floor((double)MOST_POSED_VERTICES / (double)work) - 1;
    if (steps < MIN(seconds, 1) * COARSEST_RATE) {
        note_warning("it stands still, as too many of its vertices move (decimate it)");
        return;
    }
    if (steps < seconds * COARSEST_RATE) {
        seconds = steps / COARSEST_RATE;
        note_warning("only the first %.0f s of its clip play (decimate it for more)", seconds);
    }
    Poses *poses = &mesh->poses;
    *poses = (Poses){.frames = (uint32_t)MIN(steps, ceil(seconds * FINEST_RATE - 0.01)) + 1,
                     .seconds = (float)seconds,
                     .slots = g_new(uint32_t, mesh->vertices->len)};
    for (uint32_t i = 0; i < mesh->vertices->len; i++) poses->slots[i] = NO_SLOT;
    for (unsigned i = 0; i < moving->len; i++) {
        const Part *part = moving->pdata[i];
        for (uint32_t vertex = 0; vertex < part->geometry->count; vertex++)
            poses->slots[part->first_vertex + vertex] = poses->moving++;
    }
    poses->vertices = g_new(PosedVertex, (size_t)poses->frames * poses->moving);
}

static void record_poses(Poser *poser, double start, double end, Progress progress) {
    g_autoptr(GPtrArray) moving = find_moving(poser->assembly);
    plan_poses(poser->assembly, moving, end - start, poser->mesh);
    const Poses *poses = &poser->mesh->poses;
    PosedVertex *next = poses->vertices;
    for (uint32_t frame = 0; frame < poses->frames; frame++) {
        go_to(poser, start + (double)poses->seconds * frame / (poses->frames - 1));
        for (unsigned i = 0; i < moving->len; i++) {
            const Part *part = moving->pdata[i];
            Affine rigid[2] = {take_up(poser, part)};
            rigid[1] = affine_for_normals(&rigid[0]);
            for (uint32_t vertex = 0; vertex < part->geometry->count; vertex++)
                *next++ = pose_vertex(poser, part, rigid, vertex);
        }
        progress_report(progress, frame, poses->frames);
    }
}

void assembly_build(Assembly *assembly, Mesh *mesh, Progress progress) {
    double start = INFINITY, end = -INFINITY;
    for (uint32_t i = 0; i < assembly->channels->len; i++) {
        const Channel *channel = &g_array_index(assembly->channels, Channel, i);
        start = fmin(start, channel->times[0]);
        end = fmax(end, channel->times[channel->count - 1]);
    }
    g_autofree Affine *worlds = g_new0(Affine, assembly->nodes->len + 1);
    g_autoptr(GArray) joints = g_array_new(false, false, sizeof(Affine));
    g_autoptr(GArray) targets = g_array_new(false, false, sizeof(uint32_t));
    Poser poser = {assembly, mesh, worlds, .joints = joints, .targets = targets};
    go_to(&poser, start);
    for (uint32_t i = 0; i < assembly->parts->len; i++) {
        place_part(&poser, &g_array_index(assembly->parts, Part, i));
        progress_report(progress_part(progress, 0, 0.3f), i, assembly->parts->len);
    }
    if (isfinite(end - start)) record_poses(&poser, start, end, progress_part(progress, 0.3f, 1));
}
