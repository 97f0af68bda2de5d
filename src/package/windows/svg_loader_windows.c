// A gdk-pixbuf loader for SVG. It draws with librsvg, as Linux does, but with the copy inside
// libvips's DLL, because Debian's Rust cannot build that library for Windows. The DLL has a GLib of
// its own: what it allocates, only it may free.
#define GDK_PIXBUF_ENABLE_BACKEND
#include <gdk-pixbuf/gdk-pixbuf.h>
#include <stdbool.h>

typedef struct VipsImage VipsImage;

static struct {
    int (*init)(const char *program);
    int (*load)(void *bytes, size_t count, VipsImage **image, ...);
    int (*width)(VipsImage *), (*height)(VipsImage *);
    void *(*draw)(VipsImage *, size_t *bytes);
    const char *(*complaint)(void);
    void (*unref)(void *), (*free)(void *);
} vips;

typedef struct {
    GByteArray *file;
    GdkPixbufModuleSizeFunc choose_size;
    GdkPixbufModulePreparedFunc deliver;
    void *loader;
} Reading;

static bool start_vips(void) {
    if (vips.free) return true;
    GModule *dll = g_module_open("libvips-42.dll", G_MODULE_BIND_LOCAL);
#define FIND(field, name) g_module_symbol(dll, name, (void **)&vips.field)
    return dll && FIND(init, "vips_init") && FIND(load, "vips_svgload_buffer") &&
           FIND(width, "vips_image_get_width") && FIND(height, "vips_image_get_height") &&
           FIND(draw, "vips_image_write_to_memory") && FIND(complaint, "vips_error_buffer") &&
           FIND(unref, "g_object_unref") && vips.init("curlfield") == 0 && FIND(free, "g_free");
}

static void free_pixels(guchar *pixels, void *unused G_GNUC_UNUSED) {
    vips.free(pixels);
}

static GdkPixbuf *draw(const Reading *reading) {
    GByteArray *file = reading->file;
    VipsImage *image = NULL;
    if (vips.load(file->data, file->len, &image, NULL) != 0) return NULL;
    int own_width = vips.width(image), own_height = vips.height(image);
    int width = own_width, height = own_height;
    vips.unref(image);
    if (reading->choose_size) reading->choose_size(&width, &height, reading->loader);
    double scale = own_width > own_height ? (double)width / own_width : (double)height / own_height;
    if (vips.load(file->data, file->len, &image, "scale", scale, NULL) != 0) return NULL;
    width = vips.width(image);
    height = vips.height(image);
    size_t bytes = 0;
    guchar *pixels = vips.draw(image, &bytes);
    vips.unref(image);
    return pixels ? gdk_pixbuf_new_from_data(pixels, GDK_COLORSPACE_RGB, true, 8, width, height,
                                             4 * width, free_pixels, NULL)
                  : NULL;
}

static void *begin(GdkPixbufModuleSizeFunc choose_size, GdkPixbufModulePreparedFunc deliver,
                   GdkPixbufModuleUpdatedFunc updated G_GNUC_UNUSED, void *loader,
                   GError **error G_GNUC_UNUSED) {
    return g_memdup2(&(Reading){g_byte_array_new(), choose_size, deliver, loader}, sizeof(Reading));
}

static gboolean add(void *reading, const guchar *bytes, guint count, GError **error G_GNUC_UNUSED) {
    g_byte_array_append(((Reading *)reading)->file, bytes, count);
    return true;
}

static gboolean finish(void *context, GError **error) {
    g_autofree Reading *reading = context;
    g_autoptr(GdkPixbuf) picture = start_vips() ? draw(reading) : NULL;
    g_byte_array_unref(reading->file);
    if (picture)
        reading->deliver(picture, NULL, reading->loader);
    else
        g_set_error_literal(error, GDK_PIXBUF_ERROR, GDK_PIXBUF_ERROR_FAILED,
                            vips.free ? vips.complaint() : "libvips-42.dll is missing");
    return picture != NULL;
}

G_MODULE_EXPORT void fill_vtable(GdkPixbufModule *module) {
    module->begin_load = begin;
    module->load_increment = add;
    module->stop_load = finish;
}

G_MODULE_EXPORT void fill_info(GdkPixbufFormat *format) {
    // The star lets the words stand anywhere near the file's start.
    static GdkPixbufModulePattern signs[] = {
        {" <svg", "*    ", 100}, {" <!DOCTYPE svg", "*             ", 100}, {0}};
    static char *types[] = {"image/svg+xml", NULL}, *extensions[] = {"svg", NULL};
    format->name = "svg";
    format->description = "Scalable Vector Graphics";
    format->signature = signs;
    format->mime_types = types;
    format->extensions = extensions;
    format->flags = GDK_PIXBUF_FORMAT_SCALABLE;
    format->license = "MIT";
}
