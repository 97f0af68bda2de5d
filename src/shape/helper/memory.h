// A cap on the helper's memory, which grows with its input: a small file cannot take the machine's.
#pragma once

#include "base/error.h"

// Until this is called, there is no cap.
void memory_cap_start(void);

// Raises the cap, but never past half of the machine's memory. Any thread may call it.
void memory_allow(size_t bytes);

// Sets the error for a load that has met the cap, and yields false. Lifts the cap to do so.
bool memory_ran_out(GError **error);
