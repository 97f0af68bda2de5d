// The one owner of state. The window, outputs, the benchmark and tests all send an engine events
// and ask it for frames:
//
//     events -> base settings -> this frame's settings -> step -> film -> picture -> sink
#pragma once

#include "audio/song.h"
#include "input/glimpse.h"
#include "input/opening.h"
#include "render/renderer.h"
#include "sim/readback.h"

typedef struct Engine Engine;

typedef struct {
    Gpu *gpu;
    const Settings *settings;
    Events shapes, conditions; // as in an Opening
    Size size;                 // of the first frame
    bool is_live;        // files load beside the frames and are watched; else frames wait for them
    double share;        // see EVENT_SHARE; here 0 means that the user has set the count
    double start_time;   // the clock at the first frame, in seconds
    double loop_seconds; // above 0: the scene repeats with this period...
    double loop_fps;     // ...when stepped at this rate,
    float loop_shutter;  // and drawn with this `least_shutter`
    bool transparent;    // straight alpha in place of the background
    bool is_deep;        // pictures have 16 bits a channel
    bool is_black;       // as after EVENT_BLACKOUT
} EngineParams;

typedef struct {
    double seconds;        // to advance by; 0 draws the scene as it stands
    double paused_seconds; // for which such a frame stands: a fade goes on meanwhile
    Size size;
    RendererKind renderer; // for when the setting is auto; RENDERER_AUTO here chooses by count
    float covered;       // share of the width, from the left, that the subject is to keep clear of
    float least_shutter; // the motion blur is at least this many seconds long
    bool unseen;         // the picture is not needed: step only
    double seen_in;      // when unseen, the seconds until one is: trails start in time for it
    PictureSink sink;    // optional
} FrameParams;

typedef struct {
    RendererKind renderer; // of the last frame
    bool count_is_set;     // by the user, so that all of it is shown
    double share;          // of one that is not
    double most_share;     // above 1 where the count is automatic
    Framing framing;       // of the last frame. Pointers are given as if there were none
    int shape_count;
    const char *shown;   // the path or words of the user's shape that is showing, or NULL
    const char *loading; // the name of the file that is loading, or NULL
    float progress;      // of that, 0 to 1
    bool is_changing;    // a frame of 0 seconds would differ from the last: keep drawing
    bool can_loop;       // the scene honours `loop_seconds`
    bool is_black;
    Song *song;       // that is playing, or NULL
    double song_time; // at the last frame
    Signals signals;  // that it heard
    unsigned bars;    // of music that have ended
} EngineStatus;

// The scene comes already formed.
Engine *engine_create(const EngineParams *params, GError **error);
void engine_destroy(Engine *engine);

// The one door for every input. An event that fails, such as a count that does not fit, changes
// nothing.
bool engine_apply(Engine *engine, const Event *event, GError **error);

// Takes a camera's next picture, and applies the movement in it as an event. True if anything
// moves. NULL makes the engine forget the pictures.
bool engine_watch(Engine *engine, const Glimpse *glimpse);

bool engine_frame(Engine *engine, const FrameParams *params, GError **error);

// From now on `listener`, which may be zero, hears all that decides the picture: the events that
// were accepted, the settings that changed, and the conditions that were met.
void engine_listen(Engine *engine, EventSink listener);

// What starts another engine on these settings and shapes. If `is_exact`, it also has this engine's
// automatic choices and its present conditions. It is valid until the engine's next call.
const Opening *engine_describe(Engine *engine, bool is_exact);

// Appends the user's files and words to an array of Event, and returns the place of the one whose
// turn it is. Their texts are valid until the next frame.
int engine_list(const Engine *engine, GArray *shapes);

// The next failure or notice of work in the background (a file that did not load, a field that did
// not compile), or NULL. The scene has carried on. The caller frees it. Cheap, and uses no GPU.
GError *engine_take_problem(Engine *engine);

// The base settings are what people chose: the panel and presets see them. This frame's settings
// follow from them, and are what is drawn.
const Settings *engine_settings(const Engine *engine);
const Settings *engine_frame_settings(const Engine *engine);

EngineStatus engine_status(const Engine *engine);

// The particles and their shaders' inputs as of the last frame, for tests and benchmarks.
const ParticleJob *engine_job(const Engine *engine);

// Column-major, world to clip, of the last frame.
void engine_view_projection(const Engine *engine, float matrix[16]);

// Every particle, through a buffer of fixed size.
bool engine_read_particles(Engine *engine, ParticleSink sink, void *context, GError **error);
