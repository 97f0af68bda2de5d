#include "motion/pairs.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

typedef struct {
    char tag[4];
    Size size;
} FlowHeader;

static size_t bytes_of(Size size) {
    return (size_t)size.width * (size_t)size.height * 2 * sizeof(float);
}

bool grey_load(Gpu *gpu, const char *path, Texture *grey, GError **error) {
    g_autofree char *file = NULL;
    size_t length = 0;
    if (!g_file_get_contents(path, &file, &length, error)) return false;
    g_autoptr(GdkPixbufLoader) loader = gdk_pixbuf_loader_new_with_type("png", error);
    if (!loader || !gdk_pixbuf_loader_write(loader, (const guchar *)file, length, error) ||
        !gdk_pixbuf_loader_close(loader, error))
        return false;
    const GdkPixbuf *image = gdk_pixbuf_loader_get_pixbuf(loader);
    Size size = {gdk_pixbuf_get_width(image), gdk_pixbuf_get_height(image)};
    g_autofree uint8_t *pixels = g_malloc_n((size_t)size.width, (size_t)size.height);
    for (ptrdiff_t y = 0; y < size.height; y++)
        for (ptrdiff_t x = 0; x < size.width; x++) {
            const uint8_t *rgb = gdk_pixbuf_read_pixels(image) +
                                 y * gdk_pixbuf_get_rowstride(image) +
                                 x * gdk_pixbuf_get_n_channels(image);
            pixels[y * size.width + x] =
                (uint8_t)((77 * rgb[0] + 150 * rgb[1] + 29 * rgb[2] + 128) / 256);
        }
    *grey = texture_create(gpu, GL_R8, size);
    texture_write(gpu, grey, GL_UNSIGNED_BYTE, pixels);
    return gpu_check(gpu, error);
}

FlowField flow_between(Gpu *gpu, const Texture *earlier, const Texture *later) {
    OpticalFlow flow = {0};
    FlowField field = {earlier->size, g_malloc0(bytes_of(earlier->size))};
    texture_read(gpu, optical_flow_find(gpu, &flow, earlier, later), GL_FLOAT, field.shifts);
    optical_flow_destroy(gpu, &flow);
    return field;
}

bool flow_save(const FlowField *field, const char *path, GError **error) {
    FlowHeader header = {{'P', 'I', 'E', 'H'}, field->size};
    g_autoptr(GString) file = g_string_new_len((const char *)&header, sizeof header);
    g_string_append_len(file, (const char *)field->shifts, (gssize)bytes_of(field->size));
    return g_file_set_contents(path, file->str, (gssize)file->len, error);
}

bool flow_load(const char *path, FlowField *field, GError **error) {
    g_autofree char *file = NULL;
    size_t length = 0;
    FlowHeader header = {0};
    if (!g_file_get_contents(path, &file, &length, error)) return false;
    memcpy(&header, file, MIN(length, sizeof header));
    if (length != sizeof header + bytes_of(header.size))
        return error_fail(error, "%s is not a .flo file", path);
    *field = (FlowField){header.size, g_memdup2(file + sizeof header, bytes_of(header.size))};
    return true;
}
