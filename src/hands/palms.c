#include "hands/palms.h"

#include <cglm/vec2.h>

// Each anchor is a cell's centre: two a cell in a fine grid, then six a cell in a coarse one.
enum { SIDE = 192, FINE_GRID = 24, COARSE_GRID = 12, FINE_ANCHORS = FINE_GRID * FINE_GRID * 2 };
enum { ANCHORS = FINE_ANCHORS + COARSE_GRID * COARSE_GRID * 6, VALUES_AN_ANCHOR = 18 };

static const float SAME_PALM_OVERLAP = 0.3f;
static const float HAND_OVER_PALM = 2.6f;

const NetworkShape palm_network_shape = {SIDE, {ANCHORS * VALUES_AN_ANCHOR, ANCHORS}};

// From 0 to 1 across the network's input.
typedef struct {
    vec2 centre, size, wrist, knuckle;
    float score;
} Palm;

static Palm decode_palm(int anchor, const float *values, float logit) {
    bool is_fine = anchor < FINE_ANCHORS;
    int grid = is_fine ? FINE_GRID : COARSE_GRID;
    div_t cell = div(is_fine ? anchor / 2 : (anchor - FINE_ANCHORS) / 6, grid);
    vec2 origin = {((float)cell.rem + 0.5f) / (float)grid, ((float)cell.quot + 0.5f) / (float)grid};
    Palm palm = {.score = 1 / (1 + expf(-logit))};
    for (int axis = 0; axis < 2; axis++) {
        palm.centre[axis] = origin[axis] + values[axis] / SIDE;
        palm.size[axis] = values[2 + axis] / SIDE;
        palm.wrist[axis] = origin[axis] + values[4 + axis] / SIDE;
        palm.knuckle[axis] = origin[axis] + values[8 + axis] / SIDE;
    }
    return palm;
}

// Intersection over union.
static float overlap(const Palm *a, const Palm *b) {
    float shared = 1;
    for (int axis = 0; axis < 2; axis++) {
        float reach = (a->size[axis] + b->size[axis]) / 2;
        shared *= glm_clamp(reach - fabsf(a->centre[axis] - b->centre[axis]), 0,
                            fminf(a->size[axis], b->size[axis]));
    }
    return shared / (a->size[0] * a->size[1] + b->size[0] * b->size[1] - shared);
}

// Removes the likeliest palm and those that overlap it, and returns their mean, weighted by score.
static Palm take_best(GArray *palms) {
    guint best = 0;
    for (guint i = 1; i < palms->len; i++)
        if (g_array_index(palms, Palm, i).score > g_array_index(palms, Palm, best).score) best = i;
    Palm leader = g_array_index(palms, Palm, best), mean = leader;
    g_array_remove_index_fast(palms, best);
    for (guint i = palms->len; i-- > 0;) {
        Palm *palm = &g_array_index(palms, Palm, i);
        if (overlap(&leader, palm) <= SAME_PALM_OVERLAP) continue;
        mean.score += palm->score;
        float weight = palm->score / mean.score;
        glm_vec2_lerp(mean.centre, palm->centre, weight, mean.centre);
        glm_vec2_lerp(mean.size, palm->size, weight, mean.size);
        glm_vec2_lerp(mean.wrist, palm->wrist, weight, mean.wrist);
        glm_vec2_lerp(mean.knuckle, palm->knuckle, weight, mean.knuckle);
        g_array_remove_index_fast(palms, i);
    }
    return mean;
}

static Crop crop_around_palm(const Crop *whole, Palm palm) {
    Crop crop = {.side = HAND_OVER_PALM * fmaxf(palm.size[0], palm.size[1]) * whole->side};
    crop_aim(&crop, palm.wrist, palm.knuckle);
    crop_locate(whole, palm.centre[0], palm.centre[1], crop.centre);
    glm_vec2_muladds(crop.up, palm.size[1] * whole->side / 2, crop.centre);
    return crop;
}

int palms_find(Network *network, const VideoPicture *picture, Crop *crops, int most) {
    Crop whole = crop_whole(picture->size);
    crop_sample(&whole, picture, SIDE, network_input(network));
    network_run(network);
    const float *values = network_output(network, 0), *logits = network_output(network, 1);
    g_autoptr(GArray) palms = g_array_new(false, false, sizeof(Palm));
    for (int anchor = 0; anchor < ANCHORS; anchor++) {
        if (!(logits[anchor] > 0)) continue;
        Palm palm = decode_palm(anchor, values + anchor * VALUES_AN_ANCHOR, logits[anchor]);
        g_array_append_val(palms, palm);
    }
    int count = 0;
    while (count < most && palms->len) crops[count++] = crop_around_palm(&whole, take_best(palms));
    return count;
}
