// Animations.
#include "shape/helper/models/clip.h"
#include "shape/helper/models/gltf/gltf.h"
#include "shape/helper/notes.h"

static bool has_length(const Gltf *gltf, const json_t *clip) {
    const json_t *samplers = json_object_get(clip, "samplers");
    for (size_t i = 0; i < json_array_size(samplers); i++) {
        size_t times = index_in(json_array_get(samplers, i), "input");
        if (size_in(gltf_item(gltf, "accessors", times), "count") > 1) return true;
    }
    return false;
}

// KHR_animation_pointer can name the same things as "/nodes/3/rotation". False for any other.
static bool read_target(const Gltf *gltf, const json_t *target, size_t *node, Moved *moved) {
    static const char *const paths[] = {"translation", "rotation", "scale", "weights"};
    static const char nodes[] = "/nodes/";
    const char *pointer = text_in(extension_in(target, "KHR_animation_pointer"), "pointer");
    const char *path = text_in(target, "path");
    *node = index_in(target, "node");
    if (g_str_has_prefix(pointer, nodes)) {
        char *end = NULL;
        *node = g_ascii_strtoull(pointer + strlen(nodes), &end, 10);
        path = end + (*end == '/');
    }
    for (*moved = 0; *moved < G_N_ELEMENTS(paths); ++*moved)
        if (g_str_equal(path, paths[*moved])) return gltf_item(gltf, "nodes", *node);
    if (pointer[0]) note_warning("of KHR_animation_pointer, only what moves nodes is played");
    return false;
}

static bool add_channel(Gltf *gltf, const json_t *sampler, Channel channel, GError **error) {
    const char *interpolation = text_in(sampler, "interpolation");
    channel.interpolation = g_str_equal(interpolation, "STEP")          ? KEYS_STEP
                            : g_str_equal(interpolation, "CUBICSPLINE") ? KEYS_CUBIC
                                                                        : KEYS_LINEAR;
    uint32_t width = (uint32_t[]){3, 4, 3, 1}[channel.moved];
    Numbers times, values;
    if (!gltf_numbers(gltf, index_in(sampler, "input"), 1, &times, error) ||
        !gltf_numbers(gltf, index_in(sampler, "output"), width, &values, error))
        return false;
    uint32_t needed = times.count * (channel.interpolation == KEYS_CUBIC ? 3 : 1);
    if (needed == 0 || values.count < needed)
        return gltf_is_damaged(error, "accessor", index_in(sampler, "output"), "is too short");
    channel.count = times.count;
    channel.width = channel.moved == MOVES_WEIGHTS ? values.count / needed : width;
    channel.times = times.values;
    channel.values = values.values;
    g_array_append_val(gltf->assembly->channels, channel);
    return true;
}

bool gltf_add_clip(Gltf *gltf, const uint32_t *node_numbers, GError **error) {
    size_t count = json_array_size(json_object_get(gltf->root, "animations"));
    g_autofree ClipEntry *entries = g_new(ClipEntry, count);
    for (size_t i = 0; i < count; i++) {
        const json_t *clip = gltf_item(gltf, "animations", i);
        entries[i] = (ClipEntry){text_in(clip, "name"), has_length(gltf, clip)};
    }
    int chosen = clip_choose(entries, count, gltf->file->clip);
    if (chosen < 0) return true;
    const json_t *clip = gltf_item(gltf, "animations", (size_t)chosen);
    const json_t *channels = json_object_get(clip, "channels");
    for (size_t i = 0; i < json_array_size(channels); i++) {
        const json_t *from = json_array_get(channels, i);
        size_t node = 0;
        Channel channel = {0};
        if (!read_target(gltf, json_object_get(from, "target"), &node, &channel.moved)) continue;
        channel.node = node_numbers[node];
        if (!add_channel(
                gltf, json_array_get(json_object_get(clip, "samplers"), index_in(from, "sampler")),
                channel, error))
            return false;
    }
    return true;
}
