#include "support/posix.h"

#include "support/test.h"

#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

void need_linux(void) {
}

void make_link(const char *target, const char *path) {
    assert_int_equal(symlink(target, path), 0);
}

void make_pipe(const char *path) {
    unlink(path);
    assert_int_equal(mkfifo(path, 0600), 0);
}

void stretch_file(const char *path, gint64 bytes) {
    assert_int_equal(truncate(path, bytes), 0);
}

void limit_file_size(size_t bytes) {
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = bytes ? bytes : limit.rlim_max;
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &limit), 0);
}

void send_signal(GSubprocess *process, int number) {
    g_subprocess_send_signal(process, number);
}
