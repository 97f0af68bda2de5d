#include "base/process.h"

#include <sys/prctl.h>
#include <unistd.h>

typedef struct {
    pid_t parent;
    int signal;
} Tie;

char *process_own_path(void) {
    return g_file_read_link("/proc/self/exe", NULL);
}

char *process_path_beside(const char *name) {
    g_autofree char *program = process_own_path();
    g_autofree char *folder = g_path_get_dirname(program ? program : ".");
    return g_build_filename(folder, name, NULL);
}

static void tie_to_parent(void *context) {
    const Tie *tie = context;
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, tie->signal);
    if (getppid() != tie->parent) _exit(1); // it has died already
}

void process_tie_children(GSubprocessLauncher *launcher, int signal) {
    Tie tie = {getpid(), signal};
    g_subprocess_launcher_set_child_setup(launcher, tie_to_parent, g_memdup2(&tie, sizeof tie),
                                          g_free);
}
