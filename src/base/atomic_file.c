#include "base/atomic_file.h"

#include "base/file_guard.h"
#include "base/os.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <unistd.h>

static bool fail(const char *name, int cause, GError **error) {
    if (cause == ENOSPC) return error_fail(error, "cannot write %s: " DISK_IS_FULL, name);
    const char *way_out = "";
    if (cause == ENOENT) way_out = "; create its folder first";
    if (cause == EACCES || cause == EROFS) way_out = "; choose another name or folder";
    return error_fail(error, "cannot write %s: %s%s", name, g_strerror(cause), way_out);
}

static bool is_allowed(const AtomicFiles *owner, const char *name, GError **error) {
    return owner->is_confirmed || file_guard_allows(name, owner->writer, error);
}

bool atomic_file_open(AtomicFile *file, AtomicFiles *owner, const char *name, GError **error) {
    *file = (AtomicFile){0};
    if (!is_allowed(owner, name, error)) return false;
    g_autofree char *target = file_real_path(name);
    GStatBuf old;
    bool is_new = g_stat(target, &old) != 0;
    if (is_new && errno != ENOENT) return fail(name, errno, error);
    if (!is_new && !S_ISREG(old.st_mode))
        return error_fail(error, "cannot write %s: it is %s; choose another name", name,
                          S_ISDIR(old.st_mode) ? "a folder" : "not a regular file");
    if (!is_new && g_access(target, W_OK) != 0) return fail(name, errno, error);

    g_autofree char *folder = g_path_get_dirname(target);
    g_autofree char *path = g_build_filename(folder, ".curlfield-XXXXXX", NULL);
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&owner->lock);
    int descriptor = os_make_temporary(path);
    if (descriptor < 0) return fail(name, errno, error);
    if (!is_new) g_chmod(path, (old.st_mode & 0777) | S_IWUSR);
    owner->paths = g_slist_prepend(owner->paths, path);
    *file = (AtomicFile){owner, g_strdup(name), g_steal_pointer(&target), g_steal_pointer(&path),
                         descriptor};
    return true;
}

bool atomic_file_write(const AtomicFile *file, const void *data, size_t bytes, GError **error) {
    for (size_t done = 0; done < bytes;) {
        ssize_t count = write(file->descriptor, (const char *)data + done,
                              (unsigned)MIN(bytes - done, 1U << 30));
        if (count < 0 && errno != EINTR) return fail(file->name, errno, error);
        done += (size_t)MAX(count, 0);
    }
    return true;
}

static bool close_file(AtomicFile *file, bool keep, GError **error) {
    AtomicFiles *owner = file->owner;
    bool is_kept = close(file->descriptor) == 0 && keep;
    int cause = errno;
    g_mutex_lock(&owner->lock);
    if (is_kept && g_rename(file->path, file->target) != 0) is_kept = false, cause = errno;
    if (!is_kept) g_unlink(file->path);
    owner->committed += is_kept;
    owner->paths = g_slist_remove(owner->paths, file->path);
    g_mutex_unlock(&owner->lock);

    if (keep && !is_kept) fail(file->name, cause, error);
    g_free(file->name);
    g_free(file->target);
    g_free(file->path);
    *file = (AtomicFile){0};
    return is_kept;
}

bool atomic_file_commit(AtomicFile *file, GError **error) {
    // A model may have named it as a texture since it was opened.
    if (!is_allowed(file->owner, file->name, error)) return close_file(file, false, NULL);
    // The new file must be on the disk before it displaces an old one.
    if (g_file_test(file->target, G_FILE_TEST_EXISTS) && !os_sync_file(file->descriptor)) {
        fail(file->name, errno, error);
        return close_file(file, false, NULL);
    }
    return close_file(file, true, error);
}

void atomic_file_discard(AtomicFile *file) {
    if (file->owner) close_file(file, false, NULL);
}

bool atomic_file_check(AtomicFiles *owner, const char *name, GError **error) {
    g_auto(AtomicFile) file = {0};
    return atomic_file_open(&file, owner, name, error) && atomic_file_write(&file, "", 1, error);
}

void atomic_files_halt(AtomicFiles *files) {
    g_mutex_lock(&files->lock);
    for (GSList *path = files->paths; path; path = path->next) g_unlink(path->data);
}
