// What a load says beside its product: the files that it read, and what it left out.
#include "shapes/fixtures.h"

static void assert_lists(const Loaded *loaded, const char *name) {
    g_autofree char *path = scratch_path(name);
    assert_non_null(loaded->files_read);
    assert_true(g_strv_contains((const char *const *)loaded->files_read, path));
}

TEST(a_model_lists_its_files_and_names_a_missing_texture) {
    g_free(scratch_png("there.png", quarters_picture((Size){4, 4})));
    g_free(scratch_file("two.mtl", "newmtl a\nmap_Kd there.png\nnewmtl b\nmap_Kd gone.png\n", -1));
    g_autofree char *path = scratch_file("two.obj",
                                         "mtllib two.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\n"
                                         "usemtl a\nf 1/1 2/1 3/1\nusemtl b\nf 1/1 2/1 3/1\n",
                                         -1);
    g_auto(Loaded) whole = loaded_from(load_file(path, 1));
    g_auto(Loaded) list = loaded_from(load_list_files(path));
    for (const char *const *name = (const char *[]){"two.mtl", "there.png", "gone.png", NULL};
         *name; name++) {
        assert_lists(&whole, *name);
        assert_lists(&list, *name);
    }
    assert_string_equal(whole.warning, "the texture gone.png is missing");
    assert_int_equal(list.shape.count, 0);
    assert_null(list.warning);
}

TEST(an_svg_names_the_picture_that_it_only_links_to) {
    g_autofree char *path =
        scratch_file("linked.svg",
                     "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'><circle r='4'/>"
                     "<image href='data:,'/><image width='9'\n href=\"my%20photo.png\"/></svg>",
                     -1);
    g_auto(Loaded) loaded = loaded_from(load_file(path, 1));
    assert_lists(&loaded, "my photo.png");
    assert_int_equal(g_strv_length(loaded.files_read), 1);
    assert_contains(loaded.warning, "linked picture my photo.png is not drawn");
}

TEST(a_whole_file_has_no_notes) {
    g_autofree char *path = scratch_png("alone.png", quarters_picture((Size){4, 4}));
    g_auto(Loaded) loaded = loaded_from(load_file(path, 1));
    assert_null(loaded.files_read);
    assert_null(loaded.warning);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_model_lists_its_files_and_names_a_missing_texture),
        cmocka_unit_test(an_svg_names_the_picture_that_it_only_links_to),
        cmocka_unit_test(a_whole_file_has_no_notes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
