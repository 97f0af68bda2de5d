#include "shapes/fixtures.h"

#include "base/os.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

const Rgba quarter_colours[4] = {
    {200, 50, 50, 255}, {50, 180, 80, 255}, {60, 80, 200, 255}, {128, 128, 128, 255}};

Picture quarters_picture(Size size) {
    Picture picture = {size, g_new(Rgba, (size_t)size.width * (size_t)size.height)};
    for (int y = 0; y < size.height; y++)
        for (int x = 0; x < size.width; x++)
            picture.pixels[y * size.width + x] =
                quarter_colours[2 * y / size.height * 2 + 2 * x / size.width];
    return picture;
}

void assert_colour_near(Rgba colour, Rgba expected, int tolerance) {
    assert_near(colour.red, expected.red, tolerance);
    assert_near(colour.green, expected.green, tolerance);
    assert_near(colour.blue, expected.blue, tolerance);
}

char *scratch_path(const char *name) {
    g_autofree char *program = os_own_path();
    g_autofree char *folder = g_strconcat(program, ".files", NULL);
    assert_int_equal(g_mkdir_with_parents(folder, 0755), 0);
    return g_build_filename(folder, name, NULL);
}

char *scratch_file(const char *name, const void *data, gssize size) {
    char *path = scratch_path(name);
    assert_true(
        g_file_set_contents_full(path, data, size, G_FILE_SET_CONTENTS_CONSISTENT, 0644, NULL));
    return path;
}

char *scratch_png(const char *name, Picture picture) {
    char *path = scratch_path(name);
    g_autoptr(GdkPixbuf) pixbuf = gdk_pixbuf_new_from_data(
        (const guchar *)picture.pixels, GDK_COLORSPACE_RGB, true, 8, picture.size.width,
        picture.size.height, 4 * picture.size.width, NULL, NULL);
    assert_true(gdk_pixbuf_save(pixbuf, path, "png", NULL, NULL));
    g_free(picture.pixels);
    return path;
}

Loaded loaded_from(Load *load) {
    Loaded loaded;
    g_autoptr(GError) error = NULL;
    load_finish(load, &loaded, &error);
    assert_no_error(error);
    return loaded;
}

void assert_refused(Load *load, const char *name, const char *cause) {
    g_auto(Loaded) loaded;
    g_autoptr(GError) error = NULL;
    assert_false(load_finish(load, &loaded, &error));
    assert_contains(error->message, name);
    assert_contains(error->message, cause);
    assert_null(strchr(error->message, '\n'));
}

Load *load_file(const char *path, uint32_t sites) {
    return load_shape(&(ShapeRequest){.text = path, .sites = sites, .seed = 1});
}

char *scratch_plain(const char *name, Size size, Rgba colour) {
    Picture picture = quarters_picture(size);
    for (int i = 0; i < size.width * size.height; i++) picture.pixels[i] = colour;
    return scratch_png(name, picture);
}
