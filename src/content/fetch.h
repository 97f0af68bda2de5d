// What all content shares: its view of the engine, and a load on its way.
#pragma once

#include "gpu/gpu.h"
#include "settings/settings.h"
#include "shape/load.h"

// It outlives the content and is always current.
typedef struct {
    Gpu *gpu;
    const Settings *settings; // of this frame
    const Settings *base;
    const Size *size; // of the frame
    bool is_live;     // loads run beside the frames; else frames wait for them
    GQueue *problems; // takes GErrors
} ContentHost;

// A load that is under way or has ended well. Zero is none.
typedef struct {
    Load *load;
    Loaded loaded;
    bool is_ready;
} Fetch;

void fetch_drop(Fetch *fetch);

// Ends the load if it is done or, unless the host is live, waits for that. False if it has failed.
bool fetch_poll(Fetch *fetch, const ContentHost *host, GError **error);

// Protects the files that a ready load has read, and passes on its warning under `name`.
void fetch_report(const Fetch *fetch, const ContentHost *host, const char *name);
