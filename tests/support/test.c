#include "support/test.h"

#include "base/os.h"
#include "platform/context.h"

static Context context;

__attribute__((constructor)) static void start(void) {
    os_start();
}

void check_between(double value, double low, double high, const char *text, const char *file,
                   int line) {
    if (value >= low && value <= high) return;
    print_error("%s is %g, outside %g to %g\n", text, value, low, high);
    _fail(file, line);
}

void check_contains(const char *text, const char *part, const char *file, int line) {
    if (text && strstr(text, part)) return;
    print_error("\"%s\" does not contain \"%s\"\n", text ? text : "(null)", part);
    _fail(file, line);
}

void check_contains_path(const char *text, const char *part, const char *file, int line) {
    g_autofree char *own = g_strdelimit(g_strdup(part), "/", G_DIR_SEPARATOR);
    check_contains(text, own, file, line);
}

int gpu_setup(void **state) {
    g_autoptr(GError) error = NULL;
    if (context_open_headless(&context, &error)) *state = gpu_create(context_find_function, &error);
    assert_no_error(error);
    return 0;
}

int gpu_teardown(void **state) {
    Gpu *gpu = *state;
    g_autoptr(GError) error = NULL;
    bool is_clean = gpu_check(gpu, &error) && gpu->bytes == 0;
    if (!is_clean) {
        print_error("%s\n", error ? error->message : "GPU memory was not freed");
        exit(EXIT_FAILURE); // cmocka does not count a failed group teardown
    }
    gpu_destroy(gpu);
    context_close(&context);
    return 0;
}
