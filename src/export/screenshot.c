#include "export/screenshot.h"

#include "export/png.h"
#include "export/readback.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>

struct Screenshot {
    char *path;
    AtomicFiles files;
    Encoder *encoder;
    Readback *readback; // NULL after a failure to begin
    GError *failure;
};

static char *find_folder(GUserDirectory place) {
    const char *chosen = g_get_user_special_dir(place);
    if (chosen && g_mkdir_with_parents(chosen, 0777) == 0) return g_strdup(chosen);
    // Without a desktop's list of folders, the usual one may still be there.
    const char *usual = place == G_USER_DIRECTORY_VIDEOS ? "Videos" : "Pictures";
    g_autofree char *folder = g_build_filename(g_get_home_dir(), usual, NULL);
    return g_strdup(g_mkdir_with_parents(folder, 0777) == 0 ? folder : g_get_home_dir());
}

// A name that any system takes, and that is no pattern for frames. Free with g_free.
static char *stem_of(const char *name, const char *suffix) {
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    if (!name || !*name) return g_date_time_format(now, "curlfield-%Y-%m-%d-%H%M%S");
    size_t length = strlen(name) - (g_str_has_suffix(name, suffix) ? strlen(suffix) : 0);
    return g_strdelimit(g_strndup(name, length), "/\\:*?\"<>|%", '-');
}

char *screenshot_claim_path(GUserDirectory place, const char *name, const char *suffix,
                            GError **error) {
    g_autofree char *folder = find_folder(place);
    g_autofree char *stem = stem_of(name, suffix);
    for (int copy = 1;; copy++) {
        g_autofree char *path =
            copy == 1
                ? g_strdup_printf("%s" G_DIR_SEPARATOR_S "%s%s", folder, stem, suffix)
                : g_strdup_printf("%s" G_DIR_SEPARATOR_S "%s-%d%s", folder, stem, copy, suffix);
        int descriptor = g_open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor >= 0) {
            g_close(descriptor, NULL);
            return g_steal_pointer(&path);
        }
        if (errno == EEXIST) continue;
        g_set_error(error, CURLFIELD_ERROR, ERROR_FAILED, "cannot save in %s: %s", folder,
                    g_strerror(errno));
        return NULL;
    }
}

Screenshot *screenshot_begin(Gpu *gpu, Size size) {
    Screenshot *shot = g_new0(Screenshot, 1);
    shot->path = screenshot_claim_path(G_USER_DIRECTORY_PICTURES, NULL, ".png", &shot->failure);
    EncoderParams params = {.path = shot->path, .files = &shot->files, .size = size};
    if (shot->path) shot->encoder = png_encoder_create(&params, &shot->failure);
    if (shot->encoder) shot->readback = readback_create(gpu, shot->encoder);
    return shot;
}

void screenshot_receive(void *screenshot, const Texture *band, int top) {
    const Screenshot *shot = screenshot;
    if (shot->readback) readback_receive(shot->readback, band, top);
}

char *screenshot_finish(Screenshot *screenshot, GError **error) {
    g_autofree Screenshot *shot = screenshot;
    if (shot->readback && readback_finish(shot->readback, &shot->failure) && !shot->files.committed)
        g_set_error(&shot->failure, CURLFIELD_ERROR, ERROR_FAILED, "there was no picture to save");
    encoder_destroy(shot->encoder);
    readback_destroy(shot->readback);
    if (!shot->failure) return shot->path;
    g_propagate_error(error, shot->failure);
    if (shot->path) g_unlink(shot->path);
    g_free(shot->path);
    return NULL;
}
