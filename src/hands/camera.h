// How each operating system names its cameras, and how ffmpeg opens one.
#pragma once

#include "base/error.h"

// The device that "camera" means: the first that gives pictures, in colour if any does. Free with
// g_free.
char *camera_first(GError **error);

// The device of that number, whether or not it is plugged in. Free with g_free.
char *camera_numbered(const char *digits);

// For a system whose cameras are not files: whether `device` is one that is plugged in.
bool camera_is_present(const char *device);

// ffmpeg's options for reading `device`, up to and including its name.
void camera_add_input(GStrvBuilder *command, const char *device);
