#include "base/os.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

const char OS_STDIN_URL[] = "file:/dev/stdin";

void os_start(void) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

char *os_own_path(void) {
    return g_file_read_link("/proc/self/exe", NULL);
}

char *os_real_path(const char *path) {
    return realpath(path, NULL);
}

int os_make_temporary(char *pattern) {
    return g_mkstemp_full(pattern, O_RDWR | O_CLOEXEC, 0666);
}

bool os_sync_file(int descriptor) {
    return fsync(descriptor) == 0 || errno == EINVAL;
}

static void *await_reader(void *unused G_GNUC_UNUSED) {
    struct pollfd output = {.fd = STDOUT_FILENO};
    while (poll(&output, 1, -1) < 1) continue;
    _exit(0);
}

void os_exit_with_reader(void) {
    g_thread_unref(g_thread_new("exit", await_reader, NULL));
}

size_t os_memory_bytes(void) {
    return (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
}

void os_limit_memory(size_t bytes G_GNUC_UNUSED) {
#ifndef __SANITIZE_ADDRESS__ // which maps terabytes
    struct rlimit limit = {0};
    getrlimit(RLIMIT_DATA, &limit);
    limit.rlim_cur = MIN(bytes, limit.rlim_max);
    setrlimit(RLIMIT_DATA, &limit);
#endif
}
