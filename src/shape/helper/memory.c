#include "shape/helper/memory.h"

#include "base/os.h"

// Enough for MOST_SITES, whatever they are made from.
static const size_t LEAST_CAP = 2000000000;

static GMutex lock;
static size_t cap;

void memory_cap_start(void) {
    cap = LEAST_CAP;
    os_limit_memory(cap);
}

void memory_allow(size_t bytes) {
    g_mutex_lock(&lock);
    if (cap > 0) {
        cap = MIN(cap + bytes, MAX(os_memory_bytes() / 2, LEAST_CAP));
        os_limit_memory(cap);
    }
    g_mutex_unlock(&lock);
}

bool memory_ran_out(GError **error) {
    if (cap > 0) os_limit_memory(2 * cap);
    return error_fail(error, "loading it takes more than its limit of %.0f GB of memory; reduce it",
                      (double)cap / 1e9);
}
