// Sanitized builds never unload a library. What a graphics driver holds in its globals would
// otherwise look leaked once SDL has closed it.
#include <dlfcn.h>

int dlclose(void *handle) { // NOLINT(readability-inconsistent-declaration-parameter-name)
    (void)handle;
    return 0;
}
