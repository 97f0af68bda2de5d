#include "shape/helper/make.h"

#include "shape/helper/models/builtin.h"
#include "shape/helper/models/model.h"
#include "shape/helper/notes.h"
#include "shape/helper/pictures/picture.h"
#include "shape/helper/pictures/svg_links.h"
#include "shape/helper/sampling/sites.h"
#include "shape/helper/sampling/solid.h"
#include "shape/helper/text/text.h"
#include "video/frames.h"

// The share of a load that goes to decoding; the rest makes the sites.
static const float DECODING = 0.75f;

static bool is_model(const char *path, Bytes file) {
    return model_is_known(&(ModelFile){.path = path, .bytes = file});
}

static bool read_model(const ShapeRequest *request, Bytes bytes, Progress progress, Mesh *mesh,
                       GError **error) {
    ModelFile file = {request->text, bytes, progress_part(progress, 0, 0.6f),
                      .clip = request->clip};
    if (!model_read(&file, mesh, error)) return false;
    mesh_finish(mesh, request->up, progress_part(progress, 0.6f, DECODING));
    return true;
}

static bool shape_of_text(const char *words, const ShapeRequest *request, Progress progress,
                          Shape *shape, GError **error) {
    Picture picture;
    if (!text_draw(words, request->font, request->pixels, &picture, error)) return false;
    picture_reduce(&picture, (PictureWish){.most_visible = request->pixels});
    bool is_made = sites_from_picture(&picture, progress_part(progress, DECODING, 1), shape, error);
    g_free(picture.pixels);
    shape->takes_palette = true;
    return is_made;
}

static bool shape_of_picture(const ShapeRequest *request, Bytes file, Progress progress,
                             Shape *shape, GError **error) {
    Picture picture;
    bool is_reduced = false;
    if (!picture_decode(file, (PictureWish){.most_visible = request->pixels},
                        progress_part(progress, 0, DECODING), &picture, &is_reduced, error))
        return false;
    bool is_made = sites_from_picture(&picture, progress_part(progress, DECODING, 1), shape, error);
    g_free(picture.pixels);
    shape->is_complete = !is_reduced;
    return is_made;
}

// Each frame of a GIF follows a block that says how long it stands.
static bool is_animated_gif(Bytes file) {
    static const uint8_t control[] = {0x21, 0xf9, 0x04};
    enum { CONTROL_BYTES = 8 }; // it ends in 0, and a picture or another extension follows
    if (!bytes_match(file, 0, "GIF89a")) return false;
    int frames = 0;
    for (size_t at = 0; at + CONTROL_BYTES < file.size && frames < 2; at++) {
        const uint8_t *block = file.data + at, *next = block + CONTROL_BYTES;
        frames +=
            !memcmp(block, control, sizeof control) && !next[-1] && (*next == ',' || *next == '!');
    }
    return frames > 1;
}

// Every pixel gets a site, since a later frame may show something there.
static bool shape_of_video(const ShapeRequest *request, Progress progress, Shape *shape,
                           GError **error) {
    Picture picture;
    if (!frames_read_first(request->text, &picture, error)) return false;
    for (size_t i = 0; i < pixels_in(picture.size); i++)
        picture.pixels[i].alpha = MAX(picture.pixels[i].alpha, LEAST_ALPHA);
    bool is_reduced = picture_reduce(&picture, (PictureWish){.most_visible = request->pixels});
    bool is_made = sites_from_picture(&picture, progress_part(progress, DECODING, 1), shape, error);
    g_free(picture.pixels);
    // What is dark in this frame need not be in the next, so nothing is kept visible.
    for (uint32_t i = 0; i < shape->count; i++) shape->places[i].normal = 0;
    shape->is_complete = !is_reduced;
    return is_made;
}

// `file` is empty unless the request is for one.
static bool make_shape(const ShapeRequest *request, Bytes file, Progress progress, Shape *shape,
                       GError **error) {
    bool is_builtin = request->kind == SOURCE_BUILTIN;
    if (request->kind == SOURCE_TEXT)
        return shape_of_text(request->text, request, progress, shape, error);
    if (is_builtin && request->builtin == BUILTIN_NAME)
        return shape_of_text("curlfield", request, progress, shape, error);
    if (!is_builtin && !is_model(request->text, file))
        return shape_of_picture(request, file, progress, shape, error);

    g_auto(Mesh) mesh = mesh_create();
    if (is_builtin) builtin_build(request->builtin, &mesh);
    return (is_builtin || read_model(request, file, progress, &mesh, error)) &&
           sites_from_mesh(&mesh, request->sites, request->seed,
                           progress_part(progress, DECODING, 1), shape, error);
}

static bool make_product(const Job *job, Progress progress, Loaded *loaded, GError **error) {
    ShapeRequest request = job->request;
    request.clip = job->product == MAKE_SHAPE ? job->clip : "none";
    request.sites = CLAMP(request.sites, LEAST_SITES, MOST_SITES);
    request.pixels = request.pixels ? MIN(request.pixels, request.sites) : request.sites;
    g_autoptr(GMappedFile) mapping = NULL;
    if (request.kind == SOURCE_FILE && !(mapping = file_open(request.text, error))) return false;
    Bytes file = mapping ? file_bytes(mapping) : (Bytes){0};

    if (mapping) svg_note_links(request.text, file);
    if (job->product == MAKE_FILE_LIST) {
        g_auto(Mesh) mesh = mesh_create();
        model_read(&(ModelFile){request.text, file, progress, .lists_only = true}, &mesh, NULL);
        return true;
    }
    bool is_movie = mapping && frames_is_video_name(request.text);
    bool is_held = job->product == MAKE_SHAPE && !g_ascii_strcasecmp(request.clip, "none");
    loaded->is_video = is_movie || (!is_held && is_animated_gif(file));
    if (job->product == MAKE_SHAPE && loaded->is_video)
        return shape_of_video(&request, progress, &loaded->shape, error);
    if (job->product == MAKE_PICTURE && is_movie) {
        if (!frames_read_first(request.text, &loaded->picture, error)) return false;
        picture_reduce(&loaded->picture, (PictureWish){.largest = job->largest});
        return true;
    }
    if (job->product == MAKE_SHAPE)
        return make_shape(&request, file, progress, &loaded->shape, error);
    if (job->product == MAKE_PICTURE) {
        if (is_model(request.text, file))
            return error_fail(error, "it is a model, and this needs a picture");
        return picture_decode(file, (PictureWish){.largest = job->largest}, progress,
                              &loaded->picture, NULL, error);
    }
    g_auto(Mesh) mesh = mesh_create();
    return read_model(&request, file, progress, &mesh, error) &&
           solid_from_mesh(&mesh, &loaded->solid, error);
}

bool make(const Job *job, Progress progress, Loaded *loaded, GError **error) {
    bool is_made = make_product(job, progress, loaded, error);
    notes_move(loaded);
    if (job->product == MAKE_FILE_LIST) g_clear_pointer(&loaded->warning, g_free);
    return is_made;
}
