// The part of system.h that is the same on each system.
#include "platform/system.h"

#include "base/os.h"
#include "platform/child.h"

#define DIALOG "curlfield-dialog"

void system_alert(const char *message) {
    if (!system_needs_alert()) return;
    g_autofree char *dialog = os_path_beside(DIALOG);
    child_destroy(child_start_with((const char *[]){dialog, "message", message, NULL},
                                   (ChildOptions){.ending = CHILD_STAYS}, NULL));
}

char **system_file_dialog(const char *title, bool takes_several) {
    g_autofree char *dialog = os_path_beside(DIALOG);
    return g_strdupv((char *[]){dialog, takes_several ? "files" : "file", (char *)title, NULL});
}
