// All that comes from the user's files: the playlist, the mesh particle and the field.
//
// When a load arrives decides the picture, so arrivals pass one gate, at the start of a frame. A
// live engine finds the gate shut while a load runs, and tells of that in conditions
// (input/event.h). A replay is given those, and so waits just as long.
#pragma once

#include "content/field.h"
#include "content/playlist.h"
#include "content/solid_file.h"

// Set `host` and `playlist` to begin.
typedef struct {
    ContentHost host;
    EventSink listener; // hears the conditions
    Playlist *playlist;
    SolidFile solid;
    Field field;

    // Private.
    FieldWatch watch;
    char *given_field; // by a take, for the next change of the setting or else the next frame
    bool is_held;      // by a take
    bool is_shut;      // as last told
    int64_t given_lag, told_lag; // frames by which a video is late
    bool keeps_scene;            // for the next that is added
} Content;

void content_destroy(Content *content);

// Takes shapes, steps through them, and conditions.
void content_apply(Content *content, const Event *event);

// Follows a change of the settings or of the scene's need.
void content_follow(Content *content, ContentForm need);

// The field that `path` names, which may be empty, unless it is the present one: then false, with
// no error. The caller may try it out as `content->field`, and calls content_keep_field if it
// stays.
bool content_open_field(Content *content, const char *path, Field *field, GError **error);
void content_keep_field(Content *content);

// The text that the field is to take from now on, or NULL. Free with g_free.
char *content_take_field_edit(Content *content);

// Starts loads and passes over failures. True if the gate is open and something is awaited.
bool content_is_due(Content *content);

// Then brings it in.
Arrival content_collect(Content *content);

// Plays a video on. Its lag is a condition too.
void content_advance(Content *content, double seconds);

bool content_awaits(const Content *content);

// The name of the user's file that is awaited, or NULL, and how far it is from 0 to 1.
const char *content_loading(const Content *content, float *progress);

// Appends the conditions of a take that starts now to an array of Event. From here on the listener
// hears what differs from them. Without `is_exact`, they leave out what is merely slow.
void content_describe(Content *content, bool is_exact, GArray *conditions);
