#include "shape/load.h"

#include "base/os.h"
#include "platform/child.h"
#include "shape/protocol.h"

#include <stdatomic.h>

struct Load {
    char *name; // what errors call the source
    Child *helper;
    GThread *listener;
    _Atomic float progress;
    atomic_bool is_done;

    // The listener's until it is done.
    Loaded loaded;
    GError *failure;
};

static bool receive(Load *load, void *into, size_t bytes, GError **error) {
    return child_read(load->helper, into, bytes) == bytes ||
           error_fail(error, "the decoder crashed: the file is damaged, or memory ran out");
}

static bool receive_result(Load *load, GError **error) {
    Loaded loaded;
    if (!receive(load, &loaded, sizeof loaded, error)) return false;
    LoadedArray arrays[LOADED_ARRAYS];
    loaded_list_arrays(&loaded, arrays);
    for (int i = 0; i < LOADED_ARRAYS; i++) *arrays[i].data = g_malloc0(arrays[i].room);
    loaded.files_read = NULL;
    loaded.warning = NULL;
    load->loaded = loaded;
    for (int i = 0; i < LOADED_ARRAYS; i++)
        if (!receive(load, *arrays[i].data, arrays[i].bytes, error)) return false;
    return true;
}

static char *receive_text(Load *load, size_t length) {
    char *text = g_malloc0(length + 1);
    child_read(load->helper, text, length); // if it falls short, so does the next message
    return text;
}

static bool receive_all(Load *load, GError **error) {
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    Message message;
    while (receive(load, &message, sizeof message, error)) {
        switch (message.kind) {
        case MESSAGE_PROGRESS: load->progress = message.progress; break;
        case MESSAGE_FAILURE: return error_fail(error, "%s", message.cause);
        case MESSAGE_RESULT:
            if (!receive_result(load, error)) return false;
            break;
        case MESSAGE_FILE: g_ptr_array_add(files, receive_text(load, message.length)); break;
        case MESSAGE_WARNING: load->loaded.warning = receive_text(load, message.length); break;
        case MESSAGE_END:
            if (files->len == 0) return true;
            g_ptr_array_add(files, NULL);
            load->loaded.files_read = (char **)g_ptr_array_steal(files, NULL);
            return true;
        }
    }
    return false;
}

static void *listen_to_helper(void *data) {
    Load *load = data;
    if (receive_all(load, &load->failure)) load->progress = 1;
    load->is_done = true;
    return NULL;
}

static Child *start_helper(const Job *job, GError **error) {
    const ShapeRequest *request = &job->request;
    const char *text = request->text ? request->text : "";
    if (g_utf8_strlen(text, -1) > MOST_TEXT_CHARACTERS) {
        (void)error_fail(error, "it is longer than %d characters; shorten it",
                         MOST_TEXT_CHARACTERS);
        return NULL;
    }
    g_autofree char *helper = os_path_beside("curlfield-shape");
    g_autofree char *encoded = g_base64_encode((const guchar *)job, sizeof *job);
    const char *arguments[] = {helper, encoded, text, request->font ? request->font : "", NULL};
    return child_start_with(arguments, (ChildOptions){0}, error);
}

static char *name_of(const ShapeRequest *request) {
    enum { QUOTED_CHARACTERS = 24 };
    if (request->kind == SOURCE_BUILTIN) return g_strdup("a built-in shape");
    g_autofree char *text = g_strdelimit(g_utf8_make_valid(request->text, -1), "\r\n", ' ');
    if (request->kind == SOURCE_FILE) return g_steal_pointer(&text);
    bool is_long = g_utf8_strlen(text, -1) > QUOTED_CHARACTERS;
    if (is_long) *g_utf8_offset_to_pointer(text, QUOTED_CHARACTERS) = '\0';
    return g_strdup_printf("the text \"%s%s\"", text, is_long ? "..." : "");
}

static Load *start(const Job *job) {
    Load *load = g_new0(Load, 1);
    load->name = name_of(&job->request);
    load->helper = start_helper(job, &load->failure);
    if (load->helper)
        load->listener = g_thread_new("load", listen_to_helper, load);
    else
        load->is_done = true;
    return load;
}

Load *load_shape(const ShapeRequest *request) {
    Job job = {.product = MAKE_SHAPE, .request = *request};
    if (request->clip) g_strlcpy(job.clip, request->clip, sizeof job.clip);
    return start(&job);
}

Load *load_solid(const char *path) {
    return start(&(Job){.product = MAKE_SOLID, .request.text = path});
}

Load *load_picture(const char *path, Size largest) {
    return start(&(Job){.product = MAKE_PICTURE, .request.text = path, .largest = largest});
}

Load *load_list_files(const char *path) {
    return start(&(Job){.product = MAKE_FILE_LIST, .request.text = path});
}

bool load_is_done(const Load *load) {
    return load->is_done;
}

float load_progress(const Load *load) {
    return load->progress;
}

bool load_finish(Load *load, Loaded *loaded, GError **error) {
    if (load->listener) g_thread_join(g_steal_pointer(&load->listener));
    bool is_good =
        !load->failure || error_fail(error, "%s: %s", load->name, load->failure->message);
    *loaded = (Loaded){0};
    if (is_good) {
        *loaded = load->loaded;
        load->loaded = (Loaded){0};
    }
    load_cancel(load);
    return is_good;
}

void load_cancel(Load *load) {
    if (!load) return;
    if (load->listener) {
        child_stop(load->helper);
        g_thread_join(load->listener);
    }
    child_destroy(load->helper);
    loaded_destroy(&load->loaded);
    g_clear_error(&load->failure);
    g_free(load->name);
    g_free(load);
}

void loaded_destroy(Loaded *loaded) {
    shape_destroy(&loaded->shape);
    g_free(loaded->picture.pixels);
    g_free(loaded->solid.triangles);
    g_strfreev(loaded->files_read);
    g_free(loaded->warning);
    *loaded = (Loaded){0};
}
