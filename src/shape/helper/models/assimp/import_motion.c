#include "shape/helper/models/assimp/import_motion.h"

#include "shape/helper/models/clip.h"
#include "shape/helper/notes.h"

// NO_NODE if there is none.
static uint32_t node_named(GHashTable *nodes, const struct aiString *name) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(nodes, name->data)) - 1;
}

// A vertex keeps its four heaviest joints.
static void add_influence(float *joints, float *weights, unsigned joint, float weight) {
    int lightest = 0;
    for (int i = 1; i < 4; i++)
        if (weights[i] < weights[lightest]) lightest = i;
    if (weight <= weights[lightest]) return;
    joints[lightest] = (float)joint;
    weights[lightest] = weight;
}

const Skin *import_skin(const struct aiMesh *from, GHashTable *nodes, Assembly *assembly,
                        Geometry *geometry) {
    if (from->mNumBones == 0) return NULL;
    float *joints = assembly_keep(assembly, g_new0(float, 4 * (size_t)from->mNumVertices));
    float *weights = assembly_keep(assembly, g_new0(float, 4 * (size_t)from->mNumVertices));
    uint32_t *numbers = assembly_keep(assembly, g_new0(uint32_t, from->mNumBones));
    Affine *binds = assembly_keep(assembly, g_new0(Affine, from->mNumBones));
    for (unsigned joint = 0; joint < from->mNumBones; joint++) {
        const struct aiBone *bone = from->mBones[joint];
        if (node_named(nodes, &bone->mName) == NO_NODE) continue;
        numbers[joint] = node_named(nodes, &bone->mName);
        binds[joint] = affine_of_assimp(&bone->mOffsetMatrix);
        for (unsigned i = 0; i < bone->mNumWeights; i++) {
            size_t vertex = bone->mWeights[i].mVertexId;
            if (vertex < from->mNumVertices)
                add_influence(joints + 4 * vertex, weights + 4 * vertex, joint,
                              bone->mWeights[i].mWeight);
        }
    }
    geometry->influence_sets = 1;
    geometry->influences[0] = (Influences){joints, weights};
    return assembly_keep(assembly,
                         g_memdup2(&(Skin){from->mNumBones, numbers, binds}, sizeof(Skin)));
}

static void add_channel(const struct aiNodeAnim *from, Channel channel, double ticks_a_second,
                        Assembly *assembly) {
    channel.count = (unsigned[]){from->mNumPositionKeys, from->mNumRotationKeys,
                                 from->mNumScalingKeys}[channel.moved];
    channel.width = channel.moved == MOVES_ROTATION ? 4 : 3;
    if (channel.count == 0) return;
    float *times = assembly_keep(assembly, g_new(float, channel.count));
    float *values = assembly_keep(assembly, g_new(float, (size_t)channel.count *channel.width));
    for (size_t i = 0; i < channel.count; i++) {
        if (channel.moved == MOVES_ROTATION) {
            struct aiQuaternion q = from->mRotationKeys[i].mValue;
            times[i] = narrow(from->mRotationKeys[i].mTime / ticks_a_second);
            memcpy(values + 4 * i, (float[]){q.x, q.y, q.z, q.w}, sizeof(float[4]));
        } else {
            const struct aiVectorKey *key =
                (channel.moved == MOVES_SCALE ? from->mScalingKeys : from->mPositionKeys) + i;
            times[i] = narrow(key->mTime / ticks_a_second);
            memcpy(values + 3 * i, &key->mValue, sizeof(float[3]));
        }
    }
    channel.times = times;
    channel.values = values;
    g_array_append_val(assembly->channels, channel);
}

void import_clip(const struct aiScene *scene, const char *wish, GHashTable *nodes,
                 Assembly *assembly) {
    static const double USUAL_TICKS_A_SECOND = 25;
    g_autofree ClipEntry *entries = g_new(ClipEntry, scene->mNumAnimations);
    for (unsigned i = 0; i < scene->mNumAnimations; i++) {
        const struct aiAnimation *clip = scene->mAnimations[i];
        entries[i] =
            (ClipEntry){clip->mName.data, clip->mDuration > 0 &&
                                              clip->mNumChannels + clip->mNumMorphMeshChannels > 0};
    }
    int chosen = clip_choose(entries, scene->mNumAnimations, wish);
    if (chosen < 0) return;
    const struct aiAnimation *clip = scene->mAnimations[chosen];
    if (clip->mNumMorphMeshChannels > 0)
        note_warning("its blend shapes do not move (export it as glTF)");
    double rate = clip->mTicksPerSecond > 0 ? clip->mTicksPerSecond : USUAL_TICKS_A_SECOND;
    for (unsigned i = 0; i < clip->mNumChannels; i++) {
        uint32_t node = node_named(nodes, &clip->mChannels[i]->mNodeName);
        for (Moved moved = 0; node != NO_NODE && moved <= MOVES_SCALE; moved++)
            add_channel(clip->mChannels[i], (Channel){.node = node, .moved = moved}, rate,
                        assembly);
    }
}
