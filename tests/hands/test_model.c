// The model reader, on the real models and on seeded damage to them.
#include "base/random.h"
#include "hands/fixtures.h"
#include "hands/landmarks.h"
#include "hands/model_check.h"
#include "hands/palms.h"

static const struct {
    const char *path;
    const NetworkShape *shape;
} models[] = {{MODELS "/palm.tflite", &palm_network_shape},
              {MODELS "/landmarks.tflite", &landmark_network_shape}};

static GByteArray *load(int model) {
    char *bytes = NULL;
    size_t size = 0;
    assert_true(g_file_get_contents(models[model].path, &bytes, &size, NULL));
    return g_byte_array_new_take((uint8_t *)bytes, size);
}

// CURLFIELD_FUZZ multiplies the rounds, for a long run under the sanitizers or Valgrind.
static long rounds(long usual) {
    const char *factor = g_getenv("CURLFIELD_FUZZ");
    return usual * (factor ? strtol(factor, NULL, 10) : 1);
}

// What the reader accepts must also be safe to run.
static bool read_and_run(const uint8_t *bytes, size_t size, NetworkShape shape) {
    g_autoptr(GError) error = NULL;
    Model *model = model_read(bytes, size, &error);
    Network *network = model ? network_create(model, shape, &error) : NULL;
    assert_true(!network != !error);
    if (network) network_run(network);
    network_destroy(network);
    return !error;
}

TEST(each_model_runs_only_as_itself) {
    for (int i = 0; i < 2; i++) {
        g_autoptr(GByteArray) file = load(i);
        assert_true(read_and_run(file->data, file->len, *models[i].shape));
        assert_false(read_and_run(file->data, file->len, *models[1 - i].shape));
    }
}

TEST(a_model_that_is_cut_short_is_refused) {
    g_autoptr(GByteArray) file = load(0);
    for (size_t size = 0; size < file->len - 64; size += 1 + size / 4) {
        g_autofree uint8_t *part = g_memdup2(file->data, size);
        assert_false(read_and_run(part, size, palm_network_shape));
    }
}

// Offsets, counts, indices and shapes are small words, which weights hardly ever are three times
// running.
static GArray *find_structure(const GByteArray *file) {
    GArray *places = g_array_new(false, false, sizeof(guint));
    for (guint at = 0, run = 0; at + 4 <= file->len; at += 4) {
        int32_t word = 0;
        memcpy(&word, file->data + at, 4);
        run = word && word > -(1 << 21) && word < 1 << 21 ? run + 1 : 0;
        guint middle = at - 4;
        if (run >= 3) g_array_append_val(places, middle);
    }
    return places;
}

TEST(a_damaged_model_is_refused_or_runs_in_bounds) {
    for (int i = 0; i < 2; i++) {
        g_autoptr(GByteArray) file = load(i);
        g_autoptr(GArray) places = find_structure(file);
        Random random = {7};
        long refused = 0;
        for (long round = 0; round < rounds(60); round++) {
            uint8_t *place =
                file->data + g_array_index(places, guint, random_bits(&random) % places->len);
            uint32_t word = 0;
            memcpy(&word, place, 4);
            const uint32_t damage[] = {0,         word + 1,   word - 1,       word * 2,
                                       INT32_MAX, UINT32_MAX, word ^ 1 << 16, random_bits(&random)};
            memcpy(place, &damage[random_bits(&random) % G_N_ELEMENTS(damage)], 4);
            refused += !read_and_run(file->data, file->len, *models[i].shape);
            memcpy(place, &word, 4);
        }
        assert_true(refused > rounds(60) / 4);
    }
}

TEST(every_wrong_size_of_a_result_is_noticed) {
    for (int i = 0; i < 2; i++) {
        g_autoptr(GByteArray) file = load(i);
        Model *model = model_read(file->data, file->len, NULL);
        assert_non_null(model);
        for (uint32_t op = 0; op < model->operator_count; op++) {
            Tensor *result = &model->tensors[model->operators[op].output], right = *result;
            for (size_t axis = 0; axis < right.rank; axis++) {
                result->count = right.count / right.shape[axis] * ++result->shape[axis];
                assert_false(model_is_sound(model));
                *result = right;
            }
        }
        model_destroy(model);
    }
}

int main(void) {
    require_models();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_model_runs_only_as_itself),
        cmocka_unit_test(a_model_that_is_cut_short_is_refused),
        cmocka_unit_test(a_damaged_model_is_refused_or_runs_in_bounds),
        cmocka_unit_test(every_wrong_size_of_a_result_is_noticed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
