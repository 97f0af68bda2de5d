// Scratch folders, child processes and decoders that owe nothing to the code under test.
#pragma once

#include "base/random.h"
#include "support/rig.h"

#include <gio/gio.h>

#define DATA_DIR SOURCE_DIR "/tests/output/data"

// The test runs in a new, empty folder.
#define IN_SCRATCH(test) cmocka_unit_test_setup_teardown(test, enter_scratch, leave_scratch)
int enter_scratch(void **state);
int leave_scratch(void **state);

// Call first in main: the user's folders become "home" in whichever scratch folder is current.
void use_scratch_home(void);

void put_file(const char *path, const char *text);
char *get_file(const char *path);
GBytes *bytes_of(const char *path);
bool files_match(const char *a, const char *b);

// Fails unless the current folder holds just these names, in order, separated by spaces.
void assert_folder_holds(const char *names);

// Makes "bin/ffmpeg" a shell script with this body.
void put_fake_ffmpeg(const char *body);

// Standard output of a command that must succeed. It is split as a shell would.
G_GNUC_PRINTF(1, 2) GBytes *output_of(const char *format, ...);

// Fails unless the file has an alpha channel exactly when `has_alpha`.
Image image_load(const char *path, bool has_alpha);

static inline uint8_t *image_at(const Image *image, int x, int y) {
    return image->pixels[y * image->size.width + x];
}

// Numbers are written with a decimal comma until leave_scratch.
void use_german_numbers(void);

// `text` with a few random cuts, copies and stray characters.
char *mutate(const char *text, Random *random);
