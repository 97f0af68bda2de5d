// Sanitized builds never unload a library. What a graphics driver holds in its globals would
// otherwise look leaked once SDL has closed it.
#include <dlfcn.h>

int dlclose(void *handle) { // NOLINT(readability-inconsistent-declaration-parameter-name)
    (void)handle;
    return 0;
}

// SDL 2 never frees the questions that it asks PulseAudio about its devices.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
const char *__lsan_default_suppressions(void) {
    return "leak:pa_xmalloc";
}

// GCC 12 guesses the size of a driver's thread-local storage, and the leak check then crashes.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
const char *__asan_default_options(void) {
    return "intercept_tls_get_addr=0";
}
