// Where live sound comes from. Each gives mono floats at HEARING_RATE.
#pragma once

#include "base/error.h"

typedef struct {
    const char *name;  // as --audio takes it
    const char *title; // as messages call it
    bool returns;      // once lost, it may be opened again
    void *(*open)(GError **error);
    // Never waits. Returns how many samples it wrote, or -1 once lost, with any known cause.
    int (*read)(void *input, float *samples, int most, GError **error);
    void (*close)(void *input);
} InputType;

extern const InputType INPUT_SYSTEM, INPUT_MICROPHONE, INPUT_STREAM;

// NULL if `name` is none of theirs, and so a file's.
const InputType *input_type_find(const char *name);
