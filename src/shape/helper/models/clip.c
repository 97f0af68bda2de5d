#include "shape/helper/models/clip.h"

#include "shape/helper/notes.h"

static char *folded(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return g_utf8_casefold(g_strstrip(valid), -1);
}

// A whole name comes before a number, and that before a part of a name such as "Armature|Walk".
static int find(const ClipEntry *clips, size_t count, const char *wanted) {
    int partial = -1;
    for (size_t i = 0; i < count; i++) {
        g_autofree char *name = folded(clips[i].name);
        if (g_str_equal(name, wanted)) return (int)i;
        if (partial < 0 && strstr(name, wanted)) partial = (int)i;
    }
    guint64 number = 0;
    return g_ascii_string_to_unsigned(wanted, 10, 1, count, &number, NULL) ? (int)number - 1
                                                                           : partial;
}

int clip_choose(const ClipEntry *clips, size_t count, const char *wish) {
    g_autofree char *wanted = folded(wish ? wish : "");
    if (count == 0 || g_str_equal(wanted, "none")) return -1;
    if (wanted[0]) {
        int found = find(clips, count, wanted);
        if (found >= 0) return found;
        g_autoptr(GString) list = g_string_new(NULL);
        for (size_t i = 0; i < count; i++)
            g_string_append_printf(list, "%s%d %s", i ? ", " : "", (int)i + 1, clips[i].name);
        note_warning("it has no clip \"%s\", only %s", wish, g_strchomp(list->str));
    }
    for (size_t i = 0; i < count; i++)
        if (clips[i].has_length) return (int)i;
    return -1;
}

bool channel_is_constant(const Channel *channel) {
    size_t numbers = (size_t)channel->count * channel->width;
    if (channel->interpolation == KEYS_CUBIC) return channel->count == 1;
    for (size_t i = channel->width; i < numbers; i++)
        if (channel->values[i] != channel->values[i - channel->width]) return false;
    return true;
}

// The last key at or before `time`, or the first.
static uint32_t key_at(const Channel *channel, double time) {
    uint32_t low = 0;
    for (uint32_t high = channel->count; high - low > 1;) {
        uint32_t middle = low + (high - low) / 2;
        *(channel->times[middle] <= time ? &low : &high) = middle;
    }
    return low;
}

// The shares of two quaternions that turn at an even rate, by the shorter way.
static void share_rotations(const float *a, const float *b, double t, double shares[2]) {
    double cosine = 0;
    for (int i = 0; i < 4; i++) cosine += (double)a[i] * b[i];
    double angle = acos(MIN(fabs(cosine), 1));
    shares[0] = angle > 1e-4 ? sin((1 - t) * angle) : 1 - t;
    shares[1] = copysign(angle > 1e-4 ? sin(t * angle) : t, cosine);
}

void channel_apply(const Channel *channel, double time, Node *node) {
    Placement *placement = &node->placement;
    double *into = (double *[]){placement->translation, placement->rotation, placement->scale,
                                node->weights}[channel->moved];
    size_t width = channel->width;
    size_t count = channel->moved == MOVES_WEIGHTS ? MIN(width, node->weight_count) : width;
    node->has_matrix &= channel->moved == MOVES_WEIGHTS;

    uint32_t key = key_at(channel, time), next = MIN(key + 1, channel->count - 1);
    double span = (double)channel->times[next] - channel->times[key];
    double t = span > 0 && channel->interpolation != KEYS_STEP
                   ? CLAMP((time - channel->times[key]) / span, 0, 1)
                   : 0;
    if (channel->interpolation == KEYS_CUBIC) {
        const float *a = channel->values + 3 * width * key, *b = channel->values + 3 * width * next;
        double eased = t * t * (3 - 2 * t), bend = span * t * (1 - t);
        for (size_t i = 0; i < count; i++)
            into[i] = (1 - eased) * a[width + i] + eased * b[width + i] +
                      bend * ((1 - t) * a[2 * width + i] - t * b[i]);
        return;
    }
    const float *a = channel->values + width * key, *b = channel->values + width * next;
    double shares[2] = {1 - t, t};
    if (channel->moved == MOVES_ROTATION) share_rotations(a, b, t, shares);
    for (size_t i = 0; i < count; i++) into[i] = shares[0] * a[i] + shares[1] * b[i];
}
