// The one frame function. The window, outputs, the benchmark and tests all send an engine events
// and ask it for frames: events -> settings and strokes -> step -> film -> image passes -> sink.
#pragma once

#include "input/event.h"
#include "render/renderer.h"
#include "sim/readback.h"

typedef struct Engine Engine;

typedef struct {
    Gpu *gpu;
    const Settings *settings;
    Size size;           // of the first frame
    const Event *shapes; // EVENT_FILE and EVENT_TEXT: the playlist, in order
    int shape_count;
    bool is_live;        // files load beside the frames and are watched; else frames wait for them
    double start_time;   // the clock at the first frame, in seconds
    double loop_seconds; // above 0: the scene repeats with this period...
    double loop_fps;     // ...when stepped at this rate,
    float loop_shutter;  // and drawn with this `least_shutter`
} EngineParams;

typedef struct {
    double seconds; // to advance by; 0 draws the scene as it stands
    Size size;
    RendererKind renderer; // for when the setting is auto; RENDERER_AUTO here chooses by count
    float least_shutter;   // the motion blur is at least this many seconds long
    bool transparent;      // straight alpha in place of the background
    bool unseen;           // the picture is not needed: step only
    double seen_in;        // when unseen, the seconds until one is: trails start in time for it
    PictureSink sink;      // optional
} FrameParams;

typedef struct {
    RendererKind renderer; // of the last frame
    int shape_count;
    const char *shown;   // the path or words of the user's shape that is showing, or NULL
    const char *loading; // the name of the file that is loading, or NULL
    float progress;      // of that, 0 to 1
    bool is_changing;    // a frame of 0 seconds would differ from the last: keep drawing
    bool can_loop;       // the scene honours `loop_seconds`
} EngineStatus;

// The scene comes already formed.
Engine *engine_create(const EngineParams *params, GError **error);
void engine_destroy(Engine *engine);

// An event that fails, such as a count that does not fit, changes nothing.
bool engine_apply(Engine *engine, const Event *event, GError **error);

// Takes many settings in one change, all or none.
bool engine_configure(Engine *engine, const Settings *settings, GError **error);

bool engine_frame(Engine *engine, const FrameParams *params, GError **error);

// The next failure of work in the background (a file that did not load, a field that did not
// compile), or NULL. The scene has carried on. The caller frees it. Cheap, and uses no GPU.
GError *engine_take_problem(Engine *engine);

const Settings *engine_settings(const Engine *engine);
EngineStatus engine_status(const Engine *engine);

// The particles and their shaders' inputs as of the last frame, for tests and benchmarks.
const ParticleJob *engine_job(const Engine *engine);

// Column-major, world to clip, of the last frame.
void engine_view_projection(const Engine *engine, float matrix[16]);

// Every particle, `particles` of them, through a buffer of fixed size.
bool engine_read_particles(Engine *engine, ParticleSink sink, void *context, GError **error);
