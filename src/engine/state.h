// The engine's state, for its own files. Each calls only those after it: engine.c has the door,
// step.c moves time on, change.c takes settings, and draw.c makes the picture.
#pragma once

#include "air/air.h"
#include "content/content.h"
#include "engine/bursts.h"
#include "engine/drive.h"
#include "engine/eases.h"
#include "engine/engine.h"
#include "engine/orbit.h"
#include "engine/sound.h"
#include "motion/push.h"
#include "motion/sensor.h"
#include "render/letterbox.h"

struct Engine {
    Gpu *gpu;
    GQueue problems;

    Settings base, settings; // the latter of this frame
    Settings undriven;       // of this frame: eased, and not yet driven
    Eases eases;
    Sound sound;
    FlashLimit flash_limit;
    Bursts bursts;
    double share;
    bool count_is_set;
    int64_t most_automatic; // particles

    Content content;
    SceneHost host;
    const SceneType *type;
    void *scene;
    Settings scene_settings; // for which it was made
    Particles particles;
    ParticleJob job; // of the latest step
    bool needs_start;
    Air air;
    bool needs_forming; // if the scene drives the air
    Pointers pointers;
    Sensor sensor;
    MovementPush movement;
    Orbit orbit;

    FrameParams frame; // the latest, without its sink
    float stretch;     // a take's frame is this much wider, for its height, than the one asked for
    bool has_frames, has_stepped, is_paused;
    double last_arrival; // by the clock

    Texture palette;
    Renderer *renderer;
    Letterbox letterbox;
    RendererKind last_renderer;
    Framing framing; // of the latest picture
    bool is_deep;
    double fade_seconds, fade_left;
    bool is_black;
    float darkness;   // follows that, from 0 to 1
    bool is_drawn;    // the renderer holds the picture of the latest frame
    bool has_changed; // what the picture shows, since the latest frame

    EventSink listener;
    Settings told; // as the listener knows them
    bool has_news; // something was told since the latest frame
    Opening opening;
    GArray *opening_shapes, *opening_conditions;
};

static inline void engine_tell(Engine *engine, const Event *event) {
    engine->has_news = true;
    if (engine->listener.receive) event_send(engine->listener, event);
}

static inline SceneView engine_view(const Engine *engine) {
    SceneView view = engine->type->view(engine->scene);
    view.can_loop &= !air_is_driven(&engine->settings) && !playlist_video(engine->content.playlist);
    const SolidFile *solid = &engine->content.solid;
    if (solid->buffer.id) {
        view.style.mesh = &solid->vertices;
        view.style.mesh_vertices = solid->vertex_count;
    }
    return view;
}
