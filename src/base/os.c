// The part of os.h that is the same on each system.
#include "base/os.h"

char *os_path_beside(const char *name) {
    g_autofree char *program = os_own_path();
    g_autofree char *folder = g_path_get_dirname(program ? program : ".");
    return g_build_filename(folder, name, NULL);
}
