// A scene decides how particles move and what else is in the picture. The engine owns the particles
// and the clock; each step it calls `advance`, then steps and draws whatever `view` describes.
// settings/scenes.h lists the scenes.
#pragma once

#include "content/field.h"
#include "content/playlist.h"
#include "input/autopilot.h"
#include "input/pointers.h"
#include "render/draw_style.h"
#include "sim/particles.h"

// The engine's side. It outlives the scene and is always current, so a scene keeps the pointer.
typedef struct {
    Gpu *gpu;
    const Settings *settings; // of this frame
    const Settings *undriven; // the same without drives, for what must not follow the music
    const Particles *particles;
    Size size;           // of the frame
    double time;         // at the end of the latest step; negative while a loop settles
    double loop_seconds; // above 0: repeat with this period
    bool is_live;        // in a window
    bool is_transparent; // the background is not shown
    Playlist *playlist;
    const Field *field;
    const Texture *movement; // before the camera; empty while there is none
} SceneHost;

typedef struct {
    const Strokes *strokes;
    const CameraParams *camera;
    const StepParams *params;
    bool is_pause; // `params->seconds` is 0, and no time will come for changes to travel in
} SceneStep;

typedef struct {
    ParticleModel model; // without a source, there are no particles
    DrawStyle style;
    bool is_flat;     // a fixed camera without perspective
    bool fills_frame; // magnify to cover a frame of any shape; else its short side is -1 to 1
    float sways;      // how far the camera may drift by itself, 0 to 1
    bool needs_start; // after this `advance`, the particles are to start anew
    bool can_loop;
    double settling; // seconds of exact steps after which a loop repeats
} SceneView;

// The engine runs the model's particle_start after `create`, after a change of count, and on a
// reset that `apply` does not handle.
typedef struct {
    // What it is like.
    const char *hint;      // what a newcomer should try
    ContentForm shows;     // the form in which it takes the playlist's entries...
    bool shows_by_emitter; // ...if the emitter is `shape`, or as an obstacle
    bool is_painted;       // every finger paints, and it can be cleared
    bool is_brushed;       // a hand pushes it aside by passing, and does not attract
    bool reforms;         // under a fade, a new look starts formed and does not grow out of the old
    const Flight *flight; // for the autopilot; NULL circles it and strokes it now and then

    // Optional. Gives the SETTING_AUTOMATIC rows that are 0 their values. `host->settings` is not
    // yet current.
    void (*choose)(const SceneHost *host, Settings *settings);
    // Optional, both or neither: a scene without state gets NULL for `scene`.
    void *(*create)(const SceneHost *host, GError **error);
    void (*destroy)(void *scene);
    // Optional. The settings, the count or the field have changed from `old`. If it fails, the
    // engine restores them and calls it again. A SETTING_RESTARTS row makes a new scene instead.
    bool (*configure)(void *scene, const Settings *old, GError **error);
    // Optional. Next, previous, reset and clear. True if nothing more is to be done.
    bool (*apply)(void *scene, const Event *event);
    void (*advance)(void *scene, const SceneStep *step); // optional
    // Optional. Makes what only a picture needs, and changes nothing else.
    void (*prepare_picture)(void *scene);
    // Cheap, and valid until the next call of any of these functions.
    SceneView (*view)(void *scene);
} SceneType;

#define DECLARE_SCENE(KIND, name) extern const SceneType name##_scene;
EACH_SCENE(DECLARE_SCENE)

// Where files and words go that the present scene cannot show.
#define SCENE_FOR_CONTENT SCENE_SHAPES

const SceneType *scene_type(const Settings *settings);

// The form in which the scene needs the playlist under these settings.
ContentForm scene_need(const Settings *settings);

const Flight *scene_flight(const Settings *settings);
