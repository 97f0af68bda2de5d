#include "base/os.h"

#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

void os_start(void) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

char *os_own_path(void) {
    return g_file_read_link("/proc/self/exe", NULL);
}

size_t os_memory_bytes(void) {
    return (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
}

void os_limit_memory(size_t bytes G_GNUC_UNUSED) {
#ifndef __SANITIZE_ADDRESS__ // which maps terabytes
    setrlimit(RLIMIT_DATA, &(struct rlimit){bytes, bytes});
#endif
}
