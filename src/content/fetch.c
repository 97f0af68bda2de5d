#include "content/fetch.h"

#include "base/file_guard.h"

void fetch_drop(Fetch *fetch) {
    load_cancel(fetch->load);
    loaded_destroy(&fetch->loaded);
    *fetch = (Fetch){0};
}

bool fetch_poll(Fetch *fetch, const ContentHost *host, GError **error) {
    if (!fetch->load || (host->is_live && !load_is_done(fetch->load))) return true;
    return fetch->is_ready = load_finish(g_steal_pointer(&fetch->load), &fetch->loaded, error);
}

void fetch_report(const Fetch *fetch, const ContentHost *host, const char *name) {
    for (char **path = fetch->loaded.files_read; path && *path; path++)
        file_guard_protect(*path, NULL);
    if (fetch->loaded.warning)
        g_queue_push_tail(host->problems, notice_new("%s: %s", name, fetch->loaded.warning));
}
