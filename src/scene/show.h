// The show: the list of shapes, and the loading of the one whose turn it is.
//
// It belongs to the stage and outlasts scenes. However long the list, it holds one shape on the GPU
// and loads one more ahead. Until a user gives it a file or text, it plays the built-in shapes. A
// shape that fails to load is reported as a problem and passed over; what was showing stays.
#pragma once

#include "scene/figure.h"
#include "scene/scene.h"

// Whether the scene that these settings choose draws on the show.
static inline bool show_is_used(const Settings *settings) {
    return settings->scene == SCENE_SHAPES ||
           (settings->scene == SCENE_FLOW && settings->emitter == EMITTER_SHAPE);
}

// Takes the host's files and texts, and loads nothing yet.
Show *show_create(const SceneHost *host);
void show_destroy(Show *show);

// Files, texts, next and previous.
void show_apply(Show *show, const Event *event);

// Asks for the shape at `turn`, counted round and round the list.
void show_go(Show *show, int64_t turn);

// Starts and collects loads, and follows the settings; unless the host is live, it waits for them.
// While not `is_needed` it holds no shape, and loads only what a user has just added.
// True when such a shape has arrived.
bool show_update(Show *show, bool is_needed);

// Brings up the first shape. Unless the host is live, a file that is missing or a first shape that
// does not load is an error.
bool show_open(Show *show, GError **error);

// Borrowed until the next update. NULL while there is none.
Figure *show_figure(const Show *show);

// Fills the view's `shape_count`, `shown`, `loading` and `progress`.
void show_describe(const Show *show, SceneView *view);

// The shapes that have not failed.
int show_length(const Show *show);

// The shape that was asked for has not arrived yet.
bool show_is_waiting(const Show *show);
