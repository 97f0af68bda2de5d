// The video that is playing: its latest frames on the GPU, and the shape that wears them.
#pragma once

#include "content/fetch.h"
#include "content/gpu_shape.h"
#include "video/reel.h"

// Zero is none.
typedef struct {
    char *path;
    Reel *reel;               // NULL once it has failed
    double time;              // at which it stands
    Texture picture, earlier; // sRGB, top row first; empty until a frame has come
    double shown_at;          // when `picture` came
    double gap;  // seconds since `earlier` came, in the step that brought `picture`; else 0
    int64_t lag; // frames by which `picture` is late
    Texture spare;
} GpuVideo;

// Plays `path` on by a step, from its start if another was playing. True if there is a new frame.
// Unless the host is live, it waits for the decoder. It stays at least `lag` frames late.
bool gpu_video_advance(GpuVideo *video, const ContentHost *host, const char *path, double seconds,
                       int64_t lag);

void gpu_video_stop(GpuVideo *video, Gpu *gpu);

// Readies a flat shape that was made of a video's first frame.
void gpu_video_adopt(GpuShape *gpu_shape);

// Gives its sites the latest frame's colours, and loosens those where that has changed.
void gpu_video_paint(GpuVideo *video, GpuShape *gpu_shape);
