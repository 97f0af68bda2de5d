#include "export/draft.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

static bool fail(const char *name, int cause, GError **error) {
    if (cause == ENOSPC) return error_fail(error, "cannot write %s: " DRAFT_DISK_IS_FULL, name);
    const char *way_out = "";
    if (cause == ENOENT) way_out = "; create its folder first";
    if (cause == EACCES || cause == EROFS) way_out = "; choose another name or folder";
    return error_fail(error, "cannot write %s: %s%s", name, g_strerror(cause), way_out);
}

// The file that `name` will replace or create.
static char *find_target(const char *name) {
    char *target = realpath(name, NULL);
    if (target) return target;
    g_autofree char *current = g_get_current_dir();
    return g_path_is_absolute(name) ? g_strdup(name) : g_build_filename(current, name, NULL);
}

bool draft_open(Draft *draft, Drafts *owner, const char *name, GError **error) {
    *draft = (Draft){0};
    g_autofree char *target = find_target(name);
    struct stat old;
    bool is_new = stat(target, &old) != 0;
    if (is_new && errno != ENOENT) return fail(name, errno, error);
    if (!is_new && !S_ISREG(old.st_mode))
        return error_fail(error, "cannot write %s: it is %s; choose another name", name,
                          S_ISDIR(old.st_mode) ? "a folder" : "not a regular file");
    if (!is_new && access(target, W_OK) != 0) return fail(name, errno, error);

    g_autofree char *folder = g_path_get_dirname(target);
    g_autofree char *path = g_build_filename(folder, ".curlfield-XXXXXX", NULL);
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&owner->lock);
    int descriptor = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0666);
    if (descriptor < 0) return fail(name, errno, error);
    if (!is_new) fchmod(descriptor, (old.st_mode & 0777) | S_IWUSR);
    owner->paths = g_slist_prepend(owner->paths, path);
    *draft = (Draft){owner, g_strdup(name), g_steal_pointer(&target), g_steal_pointer(&path),
                     descriptor};
    return true;
}

bool draft_write(const Draft *draft, const void *data, size_t bytes, GError **error) {
    for (size_t done = 0; done < bytes;) {
        ssize_t count = write(draft->descriptor, (const char *)data + done, bytes - done);
        if (count < 0 && errno != EINTR) return fail(draft->name, errno, error);
        done += (size_t)MAX(count, 0);
    }
    return true;
}

static bool close_draft(Draft *draft, bool keep, GError **error) {
    Drafts *owner = draft->owner;
    bool is_kept = close(draft->descriptor) == 0 && keep;
    int cause = errno;
    g_mutex_lock(&owner->lock);
    if (is_kept && g_rename(draft->path, draft->target) != 0) is_kept = false, cause = errno;
    if (!is_kept) g_unlink(draft->path);
    owner->committed += is_kept;
    owner->paths = g_slist_remove(owner->paths, draft->path);
    g_mutex_unlock(&owner->lock);

    if (keep && !is_kept) fail(draft->name, cause, error);
    g_free(draft->name);
    g_free(draft->target);
    g_free(draft->path);
    *draft = (Draft){0};
    return is_kept;
}

bool draft_commit(Draft *draft, GError **error) {
    // The new file must be on the disk before it displaces an old one.
    if (g_file_test(draft->target, G_FILE_TEST_EXISTS) && fsync(draft->descriptor) != 0 &&
        errno != EINVAL) {
        fail(draft->name, errno, error);
        return close_draft(draft, false, NULL);
    }
    return close_draft(draft, true, error);
}

void draft_discard(Draft *draft) {
    if (draft->owner) close_draft(draft, false, NULL);
}

bool draft_check(Drafts *owner, const char *name, GError **error) {
    g_auto(Draft) draft = {0};
    return draft_open(&draft, owner, name, error) && draft_write(&draft, "", 1, error);
}

void drafts_halt(Drafts *drafts) {
    g_mutex_lock(&drafts->lock);
    for (GSList *path = drafts->paths; path; path = path->next) g_unlink(path->data);
}
