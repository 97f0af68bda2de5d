#include "base/random.h"
#include "input/pointers.h"
#include "support/rig.h"

TEST(every_default_parses_and_every_row_is_in_one_group) {
    Settings settings = {0};
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        assert_true(settings_parse(&settings, id, setting_table[id].default_text, NULL));
    SettingGroup group;
    SettingId next = 0;
    for (int i = 0; setting_group(i, &group); i++) {
        assert_int_equal(group.first, next);
        next = group.end;
    }
    assert_int_equal(next, SETTING_COUNT);
}

TEST(counts_read_as_people_write_them) {
    static const char *const forms[] = {"2500000", "2,500,000", "2.500.000", "2 500 000",
                                        "2.5M",    "2,5m",      "2500k",     "2.5e6",
                                        "0.0025B", " 2.5 M "};
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        Settings settings = {0};
        assert_true(settings_parse(&settings, SETTING_particles, forms[i], NULL));
        assert_int_equal(settings.particles, 2500000);
    }
}

TEST(a_bad_value_says_why_and_changes_nothing) {
    static const struct {
        SettingId id;
        const char *text, *reason;
    } cases[] = {
        {SETTING_particles, "0", "out of range"},
        {SETTING_particles, "1.5", "whole number"},
        {SETTING_particles, "1.500", "thousands or decimals"},
        {SETTING_particles, "1e400", "whole number"},
        {SETTING_particles, "", "whole number"},
        {SETTING_speed, "nan", "not a number"},
        {SETTING_life, "1,500", "thousands or decimals"},
        {SETTING_renderer, "spalt", "did you mean 'splat'"},
        {SETTING_palette, "embre", "did you mean 'ember'"},
        {SETTING_palette, "#ff0,#12", "'#12'"},
        {SETTING_background, "auto", "not a colour"},
        {SETTING_reduce_motion, "maybe", "neither on nor off"},
    };
    const Settings usual = settings_default();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Settings settings = usual;
        g_autoptr(GError) error = NULL;
        assert_false(settings_parse(&settings, cases[i].id, cases[i].text, &error));
        assert_contains(error->message, cases[i].reason);
        assert_true(settings_agree(&settings, &usual, cases[i].id));
    }
}

TEST(any_number_in_range_survives_being_written) {
    Random random = {3};
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        const Setting *setting = &setting_table[id];
        for (int i = 0; setting->type == SETTING_NUMBER && i < 30; i++) {
            Settings written = {0}, read = {0};
            double value = i == 0   ? setting->min
                           : i == 1 ? setting->max
                                    : random_between(&random, setting->min, setting->max);
            *(float *)settings_field(&written, id) = (float)value;
            g_autofree char *text = settings_format(&written, id);
            assert_true(settings_parse(&read, id, text, NULL));
            assert_true(settings_agree(&written, &read, id));
        }
    }
}

TEST(a_press_that_ends_within_a_frame_is_one_stroke) {
    Pointers pointers = {0};
    const Event events[] = {{.state = POINTER_HOVER, .x = 0.1f},
                            {.state = POINTER_REPEL, .x = 0.2f},
                            {.state = POINTER_REPEL, .x = 0.3f},
                            {.state = POINTER_HOVER, .x = 0.4f}};
    for (size_t i = 0; i < G_N_ELEMENTS(events); i++) pointers_move(&pointers, &events[i]);
    Strokes strokes = pointers_take(&pointers);
    assert_int_equal(strokes.count, 1);
    assert_true(strokes.each[0].state == POINTER_REPEL && strokes.each[0].begins);
    assert_near(strokes.each[0].from[0], 0.2, 1e-6);
    assert_near(strokes.each[0].to[0], 0.4, 1e-6);
    assert_int_equal(pointers_take(&pointers).each[0].state, POINTER_HOVER);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_default_parses_and_every_row_is_in_one_group),
        cmocka_unit_test(counts_read_as_people_write_them),
        cmocka_unit_test(a_bad_value_says_why_and_changes_nothing),
        cmocka_unit_test(any_number_in_range_survives_being_written),
        cmocka_unit_test(a_press_that_ends_within_a_frame_is_one_stroke),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
