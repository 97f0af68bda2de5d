#include "hands/tracker.h"

#include "hands/landmarks.h"
#include "hands/palms.h"

#include <cglm/vec2.h>

enum { SEARCH_INTERVAL = 15 }; // pictures between searches for a second hand

struct Tracker {
    Network *palm_network, *landmark_network;
    Crop crops[MOST_HANDS]; // where the last picture had hands
    int count;
    int pictures_since_search;
};

static Network *load_network(const char *folder, const char *name, NetworkShape shape,
                             GError **error) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GError) failure = NULL;
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, NULL);
    Model *model = file ? model_read((const uint8_t *)g_mapped_file_get_contents(file),
                                     g_mapped_file_get_length(file), &failure)
                        : NULL;
    Network *network = model ? network_create(model, shape, &failure) : NULL;
    if (!network)
        (void)error_fail(error, "%s: %s; run scripts/fetch-models to install the hand models", path,
                         failure ? failure->message : "the model is missing");
    return network;
}

Tracker *tracker_create(const char *folder, GError **error) {
    Tracker *tracker = g_new0(Tracker, 1);
    tracker->palm_network = load_network(folder, "palm.tflite", palm_network_shape, error);
    if (tracker->palm_network)
        tracker->landmark_network =
            load_network(folder, "landmarks.tflite", landmark_network_shape, error);
    if (!tracker->landmark_network) g_clear_pointer(&tracker, tracker_destroy);
    return tracker;
}

void tracker_destroy(Tracker *tracker) {
    if (!tracker) return;
    network_destroy(tracker->palm_network);
    network_destroy(tracker->landmark_network);
    g_free(tracker);
}

static bool is_tracked(Tracker *tracker, Crop *crop) {
    for (int i = 0; i < tracker->count; i++) {
        Crop *known = &tracker->crops[i];
        if (glm_vec2_distance(known->centre, crop->centre) < fmaxf(known->side, crop->side) / 5)
            return true;
    }
    return false;
}

// Adds the hand in `crop` to `frame`, if there is one and it is new. Each look fits the crop
// better.
static void look(Tracker *tracker, const VideoPicture *picture, Crop crop, int looks,
                 HandFrame *frame) {
    if (tracker->count == MOST_HANDS || is_tracked(tracker, &crop)) return;
    for (int i = 0; i < looks; i++)
        if (!landmarks_find(tracker->landmark_network, picture, &crop,
                            &frame->hands[tracker->count]) ||
            is_tracked(tracker, &crop))
            return;
    tracker->crops[tracker->count++] = crop;
}

void tracker_see(Tracker *tracker, const VideoPicture *picture, HandFrame *frame) {
    int had = tracker->count;
    tracker->count = 0;
    for (int i = 0; i < had; i++) look(tracker, picture, tracker->crops[i], 1, frame);

    bool is_due = ++tracker->pictures_since_search >= SEARCH_INTERVAL;
    if (tracker->count < MAX(had, 1) || (tracker->count < MOST_HANDS && is_due)) {
        tracker->pictures_since_search = 0;
        Crop found[MOST_HANDS];
        int count = palms_find(tracker->palm_network, picture, found, MOST_HANDS);
        for (int i = 0; i < count; i++) look(tracker, picture, found[i], 2, frame);
    }
    frame->count = tracker->count;
}
