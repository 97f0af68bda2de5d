#include "output/fixtures.h"

#include "base/file_guard.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <glib/gstdio.h>
#include <locale.h>

static char *scratch;

void use_scratch_home(void) {
    // Shaders stay cached where they were.
    g_setenv("XDG_CACHE_HOME", BINARY_DIR "/tests/cache", false);
    scratch = g_dir_make_tmp("curlfield-XXXXXX", NULL);
    g_autofree char *home = g_build_filename(scratch, "home", NULL);
    g_setenv("HOME", home, true);
    g_autofree char *config = g_build_filename(home, ".config", NULL);
    g_setenv("XDG_CONFIG_HOME", config, true);
    g_rmdir(scratch);
}

int enter_scratch(void **state G_GNUC_UNUSED) {
    file_guard_forget();
    return g_mkdir(scratch, 0700) || g_chdir(scratch);
}

static int remove_tree(const char *path) {
    g_autoptr(GDir) folder =
        g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        remove_tree(child);
    }
    return g_remove(path);
}

int leave_scratch(void **state G_GNUC_UNUSED) {
    setlocale(LC_ALL, "C");
    return g_chdir("/") || remove_tree(scratch);
}

void put_file(const char *path, const char *text) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0700);
    g_remove(path);
    assert_true(g_file_set_contents(path, text, -1, NULL));
}

char *get_file(const char *path) {
    char *text = NULL;
    assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return text;
}

GBytes *bytes_of(const char *path) {
    char *bytes = NULL;
    size_t count = 0;
    assert_true(g_file_get_contents(path, &bytes, &count, NULL));
    return g_bytes_new_take(bytes, count);
}

bool files_match(const char *a, const char *b) {
    g_autoptr(GBytes) first = bytes_of(a);
    g_autoptr(GBytes) second = bytes_of(b);
    return g_bytes_equal(first, second);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void assert_folder_holds(const char *names) {
    g_autoptr(GDir) folder = g_dir_open(".", 0, NULL);
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(folder));)
        if (!g_str_equal(name, "home")) g_ptr_array_add(found, g_strdup(name));
    g_ptr_array_sort(found, compare_names);
    g_ptr_array_add(found, NULL);
    g_autofree char *list = g_strjoinv(" ", (char **)found->pdata);
    assert_string_equal(list, names);
}

void put_fake_ffmpeg(const char *body) {
    need_linux();
    g_autofree char *script = g_strconcat("#!/bin/sh\nPATH=/usr/bin:/bin\n", body, "\n", NULL);
    put_file("bin/ffmpeg", script);
    g_chmod("bin/ffmpeg", 0700);
}

GBytes *output_of(const char *format, ...) {
    va_list values;
    va_start(values, format);
    g_autofree char *command = g_strdup_vprintf(format, values);
    va_end(values);
    g_auto(GStrv) words = NULL;
    g_autoptr(GError) error = NULL;
    assert_true(g_shell_parse_argv(command, NULL, &words, NULL));
    g_autoptr(GSubprocess) process =
        g_subprocess_newv((const char **)words, G_SUBPROCESS_FLAGS_STDOUT_PIPE, &error);
    GBytes *output = NULL;
    if (process && g_subprocess_communicate(process, NULL, NULL, &output, NULL, &error))
        g_subprocess_wait_check(process, NULL, &error);
    assert_no_error(error);
    return output;
}

Image image_load(const char *path, bool has_alpha) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GdkPixbuf) file = gdk_pixbuf_new_from_file(path, &error);
    assert_no_error(error);
    assert_int_equal(gdk_pixbuf_get_has_alpha(file), has_alpha);
    g_autoptr(GdkPixbuf) rgba = gdk_pixbuf_add_alpha(file, false, 0, 0, 0);
    return (Image){
        {gdk_pixbuf_get_width(rgba), gdk_pixbuf_get_height(rgba)},
        g_memdup2(gdk_pixbuf_read_pixels(rgba), gdk_pixbuf_get_byte_length(rgba)),
    };
}

void use_german_numbers(void) {
    need_linux();
    g_bytes_unref(output_of("localedef -i de_DE -f ISO-8859-1 ./de_DE"));
    g_setenv("LOCPATH", scratch, true);
    assert_non_null(setlocale(LC_NUMERIC, "de_DE"));
    g_unsetenv("LOCPATH");
    assert_string_equal(localeconv()->decimal_point, ",");
}

char *mutate(const char *text, Random *random) {
    static const char *const strays[] = {
        " ",
        "\n",
        "\r",
        "#",
        ";",
        "=",
        "\"",
        "'",
        "\\",
        "-",
        ",",
        ".",
        "0",
        "9",
        "e99",
        "nan",
        "inf",
        "%s%n",
        "\xff",
        "\xc2",
        "\xef\xbb\xbf",
        "99999999999999999999",
        " off",
        "/",
        "[",
    };
    GString *result = g_string_new(text);
    for (uint32_t changes = 1 + random_bits(random) % 3; changes > 0 && result->len; changes--) {
        size_t at = random_bits(random) % result->len, length = 1 + random_bits(random) % 12;
        size_t from = random_bits(random) % strlen(text);
        switch (random_bits(random) % 4) {
        case 0: g_string_erase(result, (gssize)at, (gssize)MIN(length, result->len - at)); break;
        case 1:
            g_string_insert_len(result, (gssize)at, text + from,
                                (gssize)strnlen(text + from, length));
            break;
        case 2: g_string_insert(result, (gssize)at, strays[from % G_N_ELEMENTS(strays)]); break;
        default: result->str[at] = (char)(1 + random_bits(random) % 255);
        }
    }
    return g_string_free(result, false);
}
