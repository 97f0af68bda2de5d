#include "ui/thumbnails.h"

#include "base/os.h"
#include "platform/child.h"
#include "shape/load.h"

#include <glib/gstdio.h>

enum { NAME_DIGITS = 12 }; // of a key, which depend on the name alone

static const Size LARGEST = {176, 99};

typedef struct {
    char *name, *path;
    Texture texture;
    bool is_on_disk, is_settled; // the latter: it has its texture, or will get none
} Thumbnail;

struct Thumbnails {
    Gpu *gpu;
    char *folder;
    GPtrArray *all;
    Thumbnail *drawn, *read; // by these two
    Child *child;
    Load *load;
};

Thumbnails *thumbnails_create(Gpu *gpu) {
    Thumbnails *thumbnails = g_new(Thumbnails, 1);
    *thumbnails = (Thumbnails){
        .gpu = gpu,
        .folder = g_build_filename(g_get_user_cache_dir(), "curlfield", "thumbnails", NULL),
        .all = g_ptr_array_new()};
    return thumbnails;
}

void thumbnails_destroy(Thumbnails *thumbnails) {
    if (!thumbnails) return;
    child_destroy(thumbnails->child);
    load_cancel(thumbnails->load);
    for (guint i = 0; i < thumbnails->all->len; i++) {
        g_autofree Thumbnail *thumbnail = thumbnails->all->pdata[i];
        texture_destroy(thumbnails->gpu, &thumbnail->texture);
        g_free(thumbnail->name);
        g_free(thumbnail->path);
    }
    g_ptr_array_unref(thumbnails->all);
    g_free(thumbnails->folder);
    g_free(thumbnails);
}

char *thumbnail_key(const char *name, const Settings *look) {
    g_autoptr(GString) text = g_string_new(CURLFIELD_VERSION);
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        g_autofree char *value = settings_format(look, id);
        g_string_append_printf(text, "\n%s", value);
    }
    g_autofree char *of_name = g_compute_checksum_for_string(G_CHECKSUM_SHA1, name, -1);
    g_autofree char *of_look = g_compute_checksum_for_string(G_CHECKSUM_SHA1, text->str, -1);
    return g_strdup_printf("%.*s-%.12s.png", NAME_DIGITS, of_name, of_look);
}

GLuint thumbnails_find(Thumbnails *thumbnails, const char *key, const char *name) {
    for (guint i = 0; i < thumbnails->all->len; i++) {
        const Thumbnail *thumbnail = thumbnails->all->pdata[i];
        if (g_str_has_suffix(thumbnail->path, key)) return thumbnail->texture.id;
    }
    Thumbnail *added = g_new(Thumbnail, 1);
    *added = (Thumbnail){.name = g_strdup(name),
                         .path = g_build_filename(thumbnails->folder, key, NULL)};
    added->is_on_disk = g_file_test(added->path, G_FILE_TEST_IS_REGULAR);
    g_ptr_array_add(thumbnails->all, added);
    return 0;
}

static Thumbnail *next_unsettled(const Thumbnails *thumbnails, bool is_on_disk) {
    for (guint i = 0; i < thumbnails->all->len; i++) {
        Thumbnail *thumbnail = thumbnails->all->pdata[i];
        if (!thumbnail->is_settled && thumbnail->is_on_disk == is_on_disk) return thumbnail;
    }
    return NULL;
}

// Those of the same preset as it was before.
static void remove_outdated(const Thumbnails *thumbnails, const Thumbnail *thumbnail) {
    g_autofree char *key = g_path_get_basename(thumbnail->path);
    g_autoptr(GDir) files = g_dir_open(thumbnails->folder, 0, NULL);
    for (const char *file; files && (file = g_dir_read_name(files));) {
        g_autofree char *path = g_build_filename(thumbnails->folder, file, NULL);
        if (strncmp(file, key, NAME_DIGITS) == 0) g_unlink(path);
    }
}

static void start_drawing(Thumbnails *thumbnails, Thumbnail *thumbnail) {
    g_mkdir_with_parents(thumbnails->folder, 0700);
    remove_outdated(thumbnails, thumbnail);
    g_autofree char *program = os_own_path();
    g_autofree char *preset = g_strconcat("--preset=", thumbnail->name, NULL);
    g_autofree char *output = g_strconcat("--output=", thumbnail->path, NULL);
    const char *command[] = {
        program,    preset,          output, "--size=352x198", "--particles=150k", "--duration=2",
        "--fps=30", "--air-grid=32", NULL};
    thumbnails->child = child_start(command, NULL);
    thumbnails->drawn = thumbnail;
    thumbnail->is_settled = !thumbnails->child;
}

static void tend_drawing(Thumbnails *thumbnails) {
    for (char *line; (line = child_read_line(thumbnails->child));) g_free(line);
    if (!child_is_done(thumbnails->child)) return;
    thumbnails->drawn->is_on_disk = child_finish(g_steal_pointer(&thumbnails->child), NULL);
    thumbnails->drawn->is_settled = !thumbnails->drawn->is_on_disk;
}

static void finish_reading(Thumbnails *thumbnails) {
    Thumbnail *thumbnail = thumbnails->read;
    Loaded loaded;
    thumbnail->is_settled = true;
    if (!load_finish(g_steal_pointer(&thumbnails->load), &loaded, NULL)) {
        g_unlink(thumbnail->path); // the next start draws it again
        return;
    }
    thumbnail->texture = texture_create(thumbnails->gpu, GL_RGBA8, loaded.picture.size);
    texture_write(thumbnails->gpu, &thumbnail->texture, GL_UNSIGNED_BYTE, loaded.picture.pixels);
    loaded_destroy(&loaded);
}

bool thumbnails_tend(Thumbnails *thumbnails, bool may_draw) {
    if (thumbnails->child) tend_drawing(thumbnails);
    Thumbnail *missing = may_draw && !thumbnails->child ? next_unsettled(thumbnails, false) : NULL;
    if (missing) start_drawing(thumbnails, missing);

    bool has_arrived = thumbnails->load && load_is_done(thumbnails->load);
    if (has_arrived) finish_reading(thumbnails);
    if (!thumbnails->load && (thumbnails->read = next_unsettled(thumbnails, true)))
        thumbnails->load = load_picture(thumbnails->read->path, LARGEST);
    return has_arrived;
}

bool thumbnails_are_drawing(const Thumbnails *thumbnails) {
    return thumbnails->child;
}
