// A scene decides how particles move and what else is in the picture. The engine owns the particles
// and the clock; each step it calls `advance`, then steps and draws whatever `view` describes.
#pragma once

#include "input/pointers.h"
#include "render/draw_style.h"
#include "sim/particles.h"

typedef struct Playlist Playlist; // content/playlist.h

// The engine's side. It outlives the scene and is always current, so a scene keeps the pointer.
typedef struct {
    Gpu *gpu;
    const Settings *settings;
    const Particles *particles;
    Size size;           // of the frame
    double time;         // at the end of the latest step; negative while a loop settles
    double loop_seconds; // above 0: repeat with this period
    bool is_live;        // work beside the frames; else frames wait for it
    const Event *shapes; // the files and texts that the engine was started with
    int shape_count;
    Playlist *playlist;
    GQueue *problems; // takes GErrors from work in the background
} SceneHost;

typedef struct {
    const Strokes *strokes;
    const CameraParams *camera;
    const StepParams *params; // its `seconds` is 0 for a paused frame
    bool is_drawn;            // else another step comes before the next picture
} SceneStep;

typedef struct {
    ParticleModel model; // without a source, there are no particles
    DrawStyle style;
    bool is_flat;     // a fixed camera without perspective
    bool fills_frame; // magnify to cover a frame of any shape; else its short side is -1 to 1
    float sways;      // how far the camera may drift by itself, 0 to 1
    bool needs_start; // after this `advance`, the particles are to start anew
    bool is_changing; // even a paused frame would differ from the last
    bool can_loop;
    double settling; // seconds of exact steps after which a loop repeats
    int shape_count;
    const char *shown;   // the path or words of the user's shape that is showing, or NULL
    const char *loading; // the name of the file that is loading, or NULL
    float progress;      // of that, 0 to 1
} SceneView;

// The engine runs the model's particle_start after `create`, after a change of count, and on a
// reset that `apply` does not handle.
typedef struct {
    void *(*create)(const SceneHost *host, GError **error);
    void (*destroy)(void *scene);
    // Optional. The settings, and perhaps the count, have changed from `old`. If it fails, the
    // stage restores them and calls it again. A new seed or back end makes a new scene instead.
    bool (*configure)(void *scene, const Settings *old, GError **error);
    // Optional. Files, texts, next, previous, reset and clear. True if it handled the event.
    bool (*apply)(void *scene, const Event *event);
    void (*advance)(void *scene, const SceneStep *step);
    // Cheap, and valid until the next call of any of these functions.
    SceneView (*view)(void *scene);
} SceneType;

extern const SceneType flow_scene, swarm_scene, shapes_scene, fluid_scene;
