#include "base/process.h"

#include <signal.h>
#include <sys/prctl.h>
#include <unistd.h>

char *process_path_beside(const char *name) {
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(program ? program : ".");
    return g_build_filename(folder, name, NULL);
}

static void die_with_parent(void *parent) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != GPOINTER_TO_INT(parent)) _exit(1); // it has died already
}

void process_tie_children(GSubprocessLauncher *launcher) {
    g_subprocess_launcher_set_child_setup(launcher, die_with_parent, GINT_TO_POINTER(getpid()),
                                          NULL);
}
