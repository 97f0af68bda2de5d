// Saves a frame as a PNG file in the user's pictures folder, never over an older one.
//
//     Screenshot *screenshot = screenshot_begin(gpu, size);
//     ...a frame, with the sink {screenshot_receive, screenshot}...
//     char *path = screenshot_finish(screenshot, &error);
#pragma once

#include "gpu/memory.h"

typedef struct Screenshot Screenshot;

Screenshot *screenshot_begin(Gpu *gpu, Size size);

// A PictureSink. The picture on screen will do as the only band, with `top` 0.
void screenshot_receive(void *screenshot, const Texture *band, int top);

// Frees the screenshot. Returns the file's path, or NULL and leaves no file.
char *screenshot_finish(Screenshot *screenshot, GError **error);

// Creates an empty file in the user's pictures or videos folder that was not there before. It has
// `suffix`, and is called `name` or, without one, "curlfield-2027-03-14-150926". Returns its path,
// or NULL.
char *screenshot_claim_path(GUserDirectory place, const char *name, const char *suffix,
                            GError **error);
