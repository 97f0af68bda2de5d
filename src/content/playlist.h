// The playlist: keeps the entry whose turn it is on the GPU, in the form that the scene needs.
//
// It outlasts scenes. However long the list, it holds one entry and loads one more ahead. One that
// fails to load is passed over, and what was showing stays. content.c decides when a load arrives.
#pragma once

#include "content/fetch.h"
#include "content/gpu_video.h"
#include "input/opening.h"

typedef struct Playlist Playlist;

typedef enum { FORM_NONE, FORM_SHAPE, FORM_PICTURE } ContentForm;

// For scenes.

// Both are borrowed until the next frame, and NULL while there is none. A picture is sRGB, top row
// first.
GpuShape *playlist_shape(const Playlist *playlist);
const Texture *playlist_picture(const Playlist *playlist);

// What is showing is a video that plays, which `clip none` prevents; else NULL.
const GpuVideo *playlist_video(const Playlist *playlist);

// Plays that on, at the start of each step; see gpu_video_advance.
void playlist_advance(Playlist *playlist, double seconds, int64_t lag);

// Rises with each arrival of something else, as opposed to a finer copy of the same.
unsigned playlist_edition(const Playlist *playlist);

// Ask for a neighbour, or for the shape at `turn`, counted round and round the list.
void playlist_step(Playlist *playlist, int direction);
void playlist_go(Playlist *playlist, int64_t turn);

// The entries that the scene could show.
int playlist_length(const Playlist *playlist);

// The entry that was asked for has not arrived yet.
bool playlist_is_waiting(const Playlist *playlist);

// For content.c.

// What has arrived.
typedef struct {
    bool is_other; // than what was showing
    bool is_picture;
    bool lacks_scene; // a user has added a shape that this scene cannot show
} Arrival;

// Loads nothing yet.
Playlist *playlist_create(const ContentHost *host, Events shapes);
void playlist_destroy(Playlist *playlist);

void playlist_add(Playlist *playlist, const Event *event, bool keeps_scene);

// See EVENT_LIST.
void playlist_relist(Playlist *playlist, int turn);

// Follows the settings and the scene's need. With FORM_NONE it loads only what a
// user has just added.
void playlist_follow(Playlist *playlist, ContentForm need);

// What has been added so far came together.
void playlist_end_batch(Playlist *playlist);

void playlist_drop_unneeded(Playlist *playlist);

// Whether it needs a load now.
bool playlist_awaits(const Playlist *playlist);

// Starts that load or, if live, the one that will be needed next, and returns it. It may be empty.
Fetch *playlist_fetch(Playlist *playlist);

// The path of that load's file; empty for words and built-in shapes.
const char *playlist_fetched_path(const Playlist *playlist);

// Passes over the entry at `path` if it is awaited or, with `is_ahead`, next in turn. `problem`,
// which may be NULL, says why, and is passed on if it is one for the user. False if it is neither.
bool playlist_fail(Playlist *playlist, const char *path, bool is_ahead, const GError *problem);

// Shows the awaited entry, whose load is ready.
Arrival playlist_collect(Playlist *playlist);

// The path or words of the user's entry that is showing, or NULL.
const char *playlist_shown(const Playlist *playlist);

// The name of the user's entry that is awaited, or NULL, and how far it is from 0 to 1.
const char *playlist_loading(const Playlist *playlist, float *progress);

// See entries_describe.
int playlist_describe(const Playlist *playlist, GArray *shapes);
