#include "window/remembered.h"

#include "base/paths.h"
#include "platform/system.h"
#include "settings/preset.h"

#include <glib/gstdio.h>
#include <stdlib.h>

#define LAST "last.ini"
#define FAILED "last-failed.ini"
#define MARK "starting"

// The process that left the mark, or 0.
static int marked_by(void) {
    g_autofree char *path = path_in_config(MARK), *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? (int)strtol(text, NULL, 10) : 0;
}

bool remembered_load(SettingsPatch *remembered, GError **error) {
    *remembered = (SettingsPatch){0};
    g_autofree char *path = path_in_config(LAST), *mark = path_in_config(MARK);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) return true;
    int starter = marked_by();
    bool is_good = starter && !system_process_lives(starter) // else a second window is starting
                       ? error_fail(error, "the last start did not finish")
                       : preset_load(path, remembered, error);
    if (!is_good) {
        *remembered = (SettingsPatch){0};
        return remembered_reject(error);
    }
    g_autofree char *id = g_strdup_printf("%d\n", system_process_id());
    g_file_set_contents_full(mark, id, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0666, NULL);
    return true;
}

SettingsPatch remembered_peek(void) {
    g_autofree char *path = path_in_config(LAST);
    SettingsPatch remembered;
    return preset_load(path, &remembered, NULL) ? remembered : (SettingsPatch){0};
}

void remembered_confirm(void) {
    g_autofree char *mark = path_in_config(MARK);
    g_unlink(mark);
}

bool remembered_reject(GError **error) {
    g_autofree char *path = path_in_config(LAST), *aside = path_in_config(FAILED);
    g_rename(path, aside);
    remembered_confirm();
    g_prefix_error(error, "started with the defaults, and kept your settings in %s: ", aside);
    return false;
}

bool remembered_save(const SettingsPatch *remembered, GError **error) {
    g_autofree char *folder = path_in_config(NULL), *path = path_in_config(LAST);
    g_mkdir_with_parents(folder, 0700); // the save tells if there is none
    return preset_save(remembered, path, true, error);
}
