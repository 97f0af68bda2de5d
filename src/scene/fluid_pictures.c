#include "scene/fluid_pictures.h"

#include "content/playlist.h"

enum { LARGEST_SIDE = 8192 };

static void begin_load(FluidPictures *pictures, int turn) {
    const SceneHost *host = pictures->host;
    int count = (int)pictures->paths->len, side = MIN(LARGEST_SIDE, host->gpu->largest_texture);
    if (count == 0) return;
    pictures->turn = (turn + count) % count;
    const char *path = pictures->paths->pdata[pictures->turn];
    load_cancel(pictures->load);
    pictures->load =
        load_picture(path, (Size){MIN(host->size.width, side), MIN(host->size.height, side)});
    g_free(pictures->title);
    pictures->title = g_filename_display_basename(path);
}

static bool finish_load(FluidPictures *pictures, GError **error) {
    Gpu *gpu = pictures->host->gpu;
    Loaded loaded;
    if (!load_finish(g_steal_pointer(&pictures->load), &loaded, error)) return false;
    texture_ensure(gpu, &pictures->texture, GL_SRGB8_ALPHA8, loaded.picture.size);
    texture_write(gpu, &pictures->texture, GL_UNSIGNED_BYTE, loaded.picture.pixels);
    loaded_destroy(&loaded);
    return true;
}

bool fluid_pictures_open(FluidPictures *pictures, const SceneHost *host, GError **error) {
    *pictures = (FluidPictures){.host = host, .paths = g_ptr_array_new_with_free_func(g_free)};
    for (int i = 0; i < host->shape_count && !playlist_shape(host->playlist); i++)
        if (host->shapes[i].kind == EVENT_FILE)
            g_ptr_array_add(pictures->paths, g_strdup(host->shapes[i].text));
    begin_load(pictures, 0);
    return !pictures->load || host->is_live || finish_load(pictures, error);
}

void fluid_pictures_destroy(FluidPictures *pictures) {
    load_cancel(pictures->load);
    g_ptr_array_unref(pictures->paths);
    g_free(pictures->title);
    texture_destroy(pictures->host->gpu, &pictures->texture);
}

bool fluid_pictures_apply(FluidPictures *pictures, const Event *event) {
    switch (event->kind) {
    case EVENT_FILE:
        g_ptr_array_add(pictures->paths, g_strdup(event->text));
        begin_load(pictures, -1);
        return true;
    case EVENT_NEXT: begin_load(pictures, pictures->turn + 1); return true;
    case EVENT_PREVIOUS: begin_load(pictures, pictures->turn - 1); return true;
    default: return false;
    }
}

bool fluid_pictures_update(FluidPictures *pictures) {
    const SceneHost *host = pictures->host;
    if (!pictures->load || (host->is_live && !load_is_done(pictures->load))) return false;
    if (finish_load(pictures, NULL)) return true;
    g_autofree char *path = g_ptr_array_steal_index(pictures->paths, (unsigned)pictures->turn);
    pictures->turn = MAX(pictures->turn - 1, 0);
    playlist_apply(host->playlist, &(Event){.kind = EVENT_FILE, .text = path});
    return false;
}

void fluid_pictures_describe(const FluidPictures *pictures, SceneView *view) {
    view->shape_count = (int)pictures->paths->len;
    if (!pictures->load) return;
    view->is_changing = true;
    view->loading = pictures->title;
    view->progress = load_progress(pictures->load);
}
