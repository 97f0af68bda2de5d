#include "shapes/fixtures.h"

static Load *load_text(const char *words, const char *font) {
    return load_shape(
        &(ShapeRequest){.kind = SOURCE_TEXT, .text = words, .font = font, .sites = 20000});
}

static double aspect_of(const char *words, const char *font) {
    g_auto(Loaded) loaded = loaded_from(load_text(words, font));
    assert_between(loaded.shape.count, 15000, 20000);
    return loaded.shape.extent[0] / loaded.shape.extent[1];
}

TEST(words_are_neither_markup_nor_options) {
    assert_between(aspect_of("<b>I</b>", ""), 3, 8);
    assert_between(aspect_of("--help %n &", ""), 4, 10);
}

TEST(lines_stack_whatever_ends_them) {
    double stacked = aspect_of("HHHH\nHHHH", "");
    assert_between(stacked, 1, aspect_of("HHHH", "") / 2);
    assert_near(aspect_of("HHHH\r\nHHHH", ""), stacked, 1e-6);
}

TEST(a_letter_is_upright_and_unmirrored) {
    g_auto(Loaded) loaded = loaded_from(load_text("L", ""));
    const Shape *shape = &loaded.shape;
    assert_true(shape->takes_palette);
    for (const Place *place = shape->places; place < shape->places + shape->count; place++)
        assert_true(coordinate_of(place->x) < 0 || coordinate_of(place->y) < 0);
}

TEST(other_scripts_get_their_own_fonts) {
    assert_between(aspect_of("\u4e00", ""), 4, 30);      // the Chinese for one is a single stroke
    assert_between(aspect_of("\u0627", ""), 0.03, 0.35); // as is the Arabic alif
    g_auto(Loaded) loaded = loaded_from(load_text("\U0001f7e9", "")); // a green square
    Rgba middle = loaded.shape.colours[loaded.shape.count / 2];
    assert_true(middle.green > middle.red + 30 && middle.green > middle.blue + 30);
}

TEST(the_font_is_the_chosen_one_or_an_error) {
    assert_true(aspect_of("llll", "Monospace") > 1.5 * aspect_of("llll", "inter"));
    assert_refused(load_text("Hello", "No Such Face Bold"), "\"Hello\"",
                   "\"No Such Face\" is not installed");
}

TEST(blank_or_endless_text_is_refused) {
    assert_refused(load_text(" \n ", ""), "the text", "nothing to see");
    g_autofree char *endless = g_strnfill(MOST_TEXT_CHARACTERS + 1, 'a');
    assert_refused(load_text(endless, ""), "aaa...", "longer than 10000");
}

TEST(every_builtin_fills_its_box) {
    for (Builtin builtin = 0; builtin < BUILTIN_COUNT; builtin++) {
        g_auto(Loaded) loaded = loaded_from(load_shape(
            &(ShapeRequest){.kind = SOURCE_BUILTIN, .builtin = builtin, .sites = 20000}));
        const Shape *shape = &loaded.shape;
        assert_between(shape->count, 15000, 20000);
        double right = 0;
        for (uint32_t i = 0; i < shape->count; i++)
            right = fmax(right, coordinate_of(shape->places[i].x));
        assert_near(right, shape->extent[0], 0.05);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(words_are_neither_markup_nor_options),
        cmocka_unit_test(lines_stack_whatever_ends_them),
        cmocka_unit_test(a_letter_is_upright_and_unmirrored),
        cmocka_unit_test(other_scripts_get_their_own_fonts),
        cmocka_unit_test(the_font_is_the_chosen_one_or_an_error),
        cmocka_unit_test(blank_or_endless_text_is_refused),
        cmocka_unit_test(every_builtin_fills_its_box),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
