// The playlist: the list of shapes, and the loading of the one whose turn it is.
//
// It belongs to the engine and outlasts scenes. However long the list, it holds one shape on the
// GPU and loads one more ahead. Until a user gives it a file or text, it plays the built-in shapes.
// A shape that fails to load is reported as a problem and passed over; what was showing stays.
#pragma once

#include "content/gpu_shape.h"
#include "scene/scene.h"

// Whether the scene that these settings choose draws on the playlist.
static inline bool playlist_is_used(const Settings *settings) {
    return settings->scene == SCENE_SHAPES ||
           (settings->scene == SCENE_FLOW && settings->emitter == EMITTER_SHAPE);
}

// Takes the host's files and texts, and loads nothing yet.
Playlist *playlist_create(const SceneHost *host);
void playlist_destroy(Playlist *playlist);

// Files, texts, next and previous.
void playlist_apply(Playlist *playlist, const Event *event);

// Asks for the shape at `turn`, counted round and round the list.
void playlist_go(Playlist *playlist, int64_t turn);

// Starts and collects loads, and follows the settings; unless the host is live, it waits for them.
// While not `is_needed` it holds no shape, and loads only what a user has just added.
// True when such a shape has arrived.
bool playlist_update(Playlist *playlist, bool is_needed);

// Brings up the first shape. Unless the host is live, a file that is missing or a first shape that
// does not load is an error.
bool playlist_open(Playlist *playlist, GError **error);

// Borrowed until the next update. NULL while there is none.
GpuShape *playlist_shape(const Playlist *playlist);

// Fills the view's `shape_count`, `shown`, `loading` and `progress`.
void playlist_describe(const Playlist *playlist, SceneView *view);

// The shapes that have not failed.
int playlist_length(const Playlist *playlist);

// The shape that was asked for has not arrived yet.
bool playlist_is_waiting(const Playlist *playlist);
