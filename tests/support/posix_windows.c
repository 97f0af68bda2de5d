#include "support/posix.h"

#include "support/test.h"

void need_linux(void) {
    skip();
}

void make_link(const char *target G_GNUC_UNUSED, const char *path G_GNUC_UNUSED) {
    need_linux();
}

void make_pipe(const char *path G_GNUC_UNUSED) {
    need_linux();
}

void stretch_file(const char *path G_GNUC_UNUSED, gint64 bytes G_GNUC_UNUSED) {
    need_linux();
}

void limit_file_size(size_t bytes G_GNUC_UNUSED) {
    need_linux();
}

void send_signal(GSubprocess *process, int number G_GNUC_UNUSED) {
    g_subprocess_force_exit(process);
    need_linux();
}
