// An engine on the test's GPU, with what it takes to drive it and read it back. Any error fails the
// test.
#pragma once

#include "engine/engine.h"
#include "support/test.h"

// Top row first.
typedef struct {
    Size size;
    uint8_t (*pixels)[4];
} Image;

typedef struct {
    EngineParams params; // `gpu` at least; the size defaults to 320x180
    Engine *engine;
} Rig;

// `text` is "name=value name=value", over the defaults.
Settings settings_of(const char *text);
SettingsPatch patch_of(const char *text);

Rig rig_open(EngineParams params, const char *settings);
void rig_close(Rig *rig);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Rig, rig_close)

void rig_send(Rig *rig, Event event);
void rig_set(Rig *rig, const char *settings);
bool rig_try(Rig *rig, const char *settings, GError **error);
void rig_point(Rig *rig, PointerState state, double x, double y);

// Frames that are not drawn.
void rig_run(Rig *rig, double seconds, double rate);

// One frame; a size of zero in `frame` means the rig's.
Image rig_frame(Rig *rig, FrameParams frame);
Image rig_draw(Rig *rig, double seconds);

typedef struct {
    Gpu *gpu;
    Image image;
} ImageReceiver;

// A sink that fills a new image.
PictureSink image_receiver(ImageReceiver *receiver, Gpu *gpu, Size size);

// The first frame of an engine of its own.
Image first_frame(Gpu *gpu, Size size, const char *settings);

// All of them, in order. Free with g_free.
ParticleRecord *rig_particles(Rig *rig);

// Overwrites the first particles. Only position and velocity count.
void rig_place(Rig *rig, const ParticleRecord *particles, size_t count);

// Where a position is seen, in pixels from the top left.
void rig_project(const Rig *rig, const float position[3], double pixel[2]);

void image_destroy(Image *image);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Image, image_destroy)

// Of red, green and blue, 0 to 255.
double image_mean(const Image *image);
int image_largest_difference(const Image *a, const Image *b);

// The RMS difference in levels, over the pixels of `reference` that are more than 16 levels from
// the background.
double image_error(const Image *reference, const Image *image, Colour background);

// The RMS difference after a Gaussian blur of `sigma` pixels, over the pixels that are lit in `a`,
// as a share of their mean.
double image_blurred_difference(const Image *a, const Image *b, double sigma);
