#include "hands/landmarks.h"

#include <cglm/vec2.h>

enum { SIDE = 224 };

static const float LEAST_PRESENCE = 0.5f;

const NetworkShape landmark_network_shape = {SIDE, {HAND_LANDMARKS * 3, 1}};

// Twice the box around the landmarks that move least when fingers bend.
static Crop crop_around_hand(vec2 places[HAND_LANDMARKS]) {
    static const int steady[] = {0, 1, 2, 3, 5, 6, 9, 10, 13, 14, 17, 18};
    vec2 knuckles, least = {INFINITY, INFINITY}, most = {-INFINITY, -INFINITY};
    glm_vec2_lerp(places[INDEX_BASE], places[RING_BASE], 0.5f, knuckles);
    glm_vec2_lerp(knuckles, places[MIDDLE_BASE], 0.5f, knuckles);
    Crop crop = {0};
    crop_aim(&crop, places[WRIST], knuckles);
    vec2 right = {-crop.up[1], crop.up[0]};
    for (size_t i = 0; i < G_N_ELEMENTS(steady); i++) {
        vec2 turned = {glm_vec2_dot(places[steady[i]], right),
                       glm_vec2_dot(places[steady[i]], crop.up)};
        glm_vec2_minv(least, turned, least);
        glm_vec2_maxv(most, turned, most);
    }
    glm_vec2_muladds(right, glm_lerp(least[0], most[0], 0.5f), crop.centre);
    glm_vec2_muladds(crop.up, glm_lerp(least[1], most[1], 0.6f), crop.centre);
    crop.side = 2 * fmaxf(most[0] - least[0], most[1] - least[1]);
    return crop;
}

bool landmarks_find(Network *network, const VideoPicture *picture, Crop *crop, Hand *hand) {
    crop_sample(crop, picture, SIDE, network_input(network));
    network_run(network);
    if (!(*network_output(network, 1) > LEAST_PRESENCE)) return false;

    float width = (float)picture->size.width, height = (float)picture->size.height;
    vec2 places[HAND_LANDMARKS];
    for (int i = 0; i < HAND_LANDMARKS; i++) {
        const float *found = network_output(network, 0) + 3 * i;
        crop_locate(crop, found[0] / SIDE, found[1] / SIDE, places[i]);
        // The network guesses at fingers beyond the picture's edge.
        hand->landmarks[i][0] = glm_clamp_zo(places[i][0] / width);
        hand->landmarks[i][1] = glm_clamp_zo(places[i][1] / height);
        hand->landmarks[i][2] = found[2] / SIDE * crop->side / width;
        if (!isfinite(places[i][0] + places[i][1] + found[2])) return false;
    }
    *crop = crop_around_hand(places);
    return true;
}
