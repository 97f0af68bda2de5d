// What the tests of the real tracker share.
#pragma once

#include "input/hand.h"
#include "support/test.h"

#define TRACKER BINARY_DIR "/curlfield-hands"
#define MODELS BINARY_DIR "/models"
#define VIDEO RECORDINGS "/open-hand.mp4"
#define STILL RECORDINGS "/thumb-up.jpg"

// Each exits with the status of a skipped test if its files are missing.
void require_models(void);
void require_recordings(void);

// Makes an empty folder of this name the current one.
void enter_scratch_folder(const char *name);

// Runs a shell command, in which $tracker, $viewer, $video and $still are set, and returns its
// status. `output`, if not NULL, receives what it wrote to standard output and error.
int shell(const char *command, char **output);

// The HandFrames that a shell command prints. It must succeed and print nothing else.
GArray *frames_from(const char *command);
