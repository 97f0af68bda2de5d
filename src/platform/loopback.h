// What the computer is playing through its default output.
#pragma once

#include "base/error.h"

typedef struct Loopback Loopback;

// Mono floats at `rate`.
Loopback *loopback_open(int rate, GError **error);

// Never waits. Returns how many samples it wrote, or -1 once the device is lost. In silence there
// may be none.
int loopback_read(Loopback *loopback, float *samples, int most);

void loopback_close(Loopback *loopback);
