// Most kinds of picture go to gdk-pixbuf and its loaders.
#include "shape/helper/pictures/decoders.h"
#include "shape/helper/pictures/metadata.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <math.h>

// A drawing has no size of its own. It is drawn large enough for the wish even if much of it turns
// out to be transparent.
enum { DRAWING_OVERSIZE = 4, DRAWING_LEAST_PIXELS = 1 << 20, DRAWING_MOST_PIXELS = 1 << 25 };
enum { DRAWING_LONGEST_SIDE = 16384 };

typedef struct {
    PictureWish wish;
    GError *refusal;
    bool is_drawing;
} Reading;

static void choose_size(GdkPixbufLoader *loader, int width, int height, Reading *reading) {
    Size size = {width, height};
    GdkPixbufFormat *format = gdk_pixbuf_loader_get_format(loader);
    reading->is_drawing = format && gdk_pixbuf_format_is_scalable(format);
    if (reading->is_drawing) {
        PictureWish wish = reading->wish;
        wish.most_visible = CLAMP(wish.most_visible * DRAWING_OVERSIZE,
                                  (size_t)DRAWING_LEAST_PIXELS, (size_t)DRAWING_MOST_PIXELS);
        if (!reading->wish.most_visible) wish.most_visible = DRAWING_MOST_PIXELS;
        size = size_scaled(size, fmin(picture_wish_scale(wish, size, (double)pixels_in(size)),
                                      (double)DRAWING_LONGEST_SIDE / MAX(width, height)));
        gdk_pixbuf_loader_set_size(loader, size.width, size.height);
    } else if (!reading->refusal && !picture_check_size(size, &reading->refusal)) {
        gdk_pixbuf_loader_set_size(loader, 0, 0); // stops the loader
    }
}

static bool feed_bytes(GdkPixbufLoader *loader, Bytes file, Progress progress, GError **error) {
    enum { PORTION = 1 << 16 };
    for (size_t at = 0; at < file.size; at += PORTION) {
        Bytes portion = bytes_part(file, at, PORTION);
        if (!gdk_pixbuf_loader_write(loader, portion.data, portion.size, error)) return false;
        progress_report(progress, at, file.size);
    }
    return gdk_pixbuf_loader_close(loader, error);
}

// Some loaders apply a file's profile and some do not, and none says which. So all are
// given a blank in its place.
static bool feed(GdkPixbufLoader *loader, Bytes file, Progress progress, GError **error) {
    Bytes profile = metadata_profile(file);
    if (!profile.size) return feed_bytes(loader, file, progress, error);
    g_autofree uint8_t *copy = g_memdup2(file.data, file.size);
    memset(copy + (profile.data - file.data), 0, profile.size);
    return feed_bytes(loader, (Bytes){copy, file.size}, progress, error);
}

static bool explain(Bytes file, const GError *failure, GError **error) {
    if (g_error_matches(failure, GDK_PIXBUF_ERROR, GDK_PIXBUF_ERROR_UNKNOWN_TYPE)) {
        const char *package = bytes_match(file, 4, "ftypavi")   ? "libavif-gdk-pixbuf"
                              : bytes_match(file, 4, "ftyphei") ? "heif-gdk-pixbuf"
                              : bytes_match(file, 8, "WEBP")    ? "webp-pixbuf-loader"
                                                                : NULL;
        if (package) return error_fail(error, "reading it needs the package %s", package);
        return error_fail(error, "it is not a picture (PNG, JPEG, WebP, GIF, BMP, TIFF, AVIF, "
                                 "HEIC, SVG), a video or a model (" MODEL_FORMATS ")");
    }
    g_autofree char *cause = g_strdup(failure ? failure->message : "it holds no picture");
    return error_fail(error, "the picture is damaged or cut off (%s); save or copy it again",
                      g_strstrip(cause));
}

static Picture copy_pixels(const GdkPixbuf *pixbuf) {
    Size size = {gdk_pixbuf_get_width(pixbuf), gdk_pixbuf_get_height(pixbuf)};
    int channels = gdk_pixbuf_get_n_channels(pixbuf);
    Picture picture = {size, g_new(Rgba, pixels_in(size))};
    Rgba *to = picture.pixels;
    for (size_t y = 0; y < (size_t)size.height; y++) {
        const uint8_t *from =
            gdk_pixbuf_read_pixels(pixbuf) + y * (size_t)gdk_pixbuf_get_rowstride(pixbuf);
        for (int x = 0; x < size.width; x++, from += channels)
            *to++ = (Rgba){from[0], from[1], from[2], channels == 4 ? from[3] : 255};
    }
    return picture;
}

static void read_metadata(Bytes file, GdkPixbuf *pixbuf, Decoded *decoded) {
    const char *orientation = gdk_pixbuf_get_option(pixbuf, "orientation");
    decoded->orientation = orientation ? (int)g_ascii_strtoll(orientation, NULL, 10)
                                       : exif_orientation(metadata_exif(file));
    const char *encoded = gdk_pixbuf_get_option(pixbuf, "icc-profile");
    Bytes chunk = metadata_profile(file);
    if (chunk.size) {
        decoded->profile = g_bytes_new(chunk.data, chunk.size);
    } else if (encoded) {
        size_t size = 0;
        guchar *profile = g_base64_decode(encoded, &size);
        decoded->profile = g_bytes_new_take(profile, size);
    }
}

bool pixbuf_decode(Bytes file, PictureWish wish, Progress progress, Decoded *decoded,
                   GError **error) {
    Reading reading = {.wish = wish};
    g_autoptr(GdkPixbufLoader) loader = gdk_pixbuf_loader_new();
    g_signal_connect(loader, "size-prepared", G_CALLBACK(choose_size), &reading);
    g_autoptr(GError) failure = NULL;
    bool is_fed = feed(loader, file, progress, &failure);
    if (reading.refusal) {
        g_propagate_error(error, reading.refusal);
        return false;
    }
    if (metadata_promises_more(file)) return file_is_cut_off(error);
    GdkPixbuf *pixbuf = is_fed ? gdk_pixbuf_loader_get_pixbuf(loader) : NULL;
    if (!pixbuf) return explain(file, failure, error);
    decoded->picture = copy_pixels(pixbuf);
    decoded->is_reduced = reading.is_drawing;
    read_metadata(file, pixbuf, decoded);
    return true;
}
