#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): F_SETPIPE_SZ
#include "base/os.h"

#include <fcntl.h>
#include <gio/gunixoutputstream.h>
#include <sys/prctl.h>
#include <unistd.h>

typedef struct {
    pid_t parent;
    int signal;
} Tie;

char *os_own_path(void) {
    return g_file_read_link("/proc/self/exe", NULL);
}

char *os_path_beside(const char *name) {
    g_autofree char *program = os_own_path();
    g_autofree char *folder = g_path_get_dirname(program ? program : ".");
    return g_build_filename(folder, name, NULL);
}

static void tie_to_parent(void *context) {
    const Tie *tie = context;
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, tie->signal);
    if (getppid() != tie->parent) _exit(1); // it has died already
}

void os_tie_children(GSubprocessLauncher *launcher, int signal) {
    Tie tie = {getpid(), signal};
    g_subprocess_launcher_set_child_setup(launcher, tie_to_parent, g_memdup2(&tie, sizeof tie),
                                          g_free);
}

void os_widen_pipe(GOutputStream *pipe, int bytes) {
    fcntl(g_unix_output_stream_get_fd(G_UNIX_OUTPUT_STREAM(pipe)), F_SETPIPE_SZ, bytes);
}

size_t os_memory_bytes(void) {
    return (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
}
