#include "support/rig.h"

SettingsPatch patch_of(const char *text) {
    SettingsPatch patch = {0};
    g_auto(GStrv) pairs = g_strsplit(text, " ", -1);
    for (char **pair = pairs; *pair; pair++) {
        if (!**pair) continue;
        g_auto(GStrv) halves = g_strsplit(*pair, "=", 2);
        g_autoptr(GError) error = NULL;
        SettingId id = 0;
        if (setting_find(halves[0], &id, &error)) patch_parse(&patch, id, halves[1], &error);
        assert_no_error(error);
    }
    return patch;
}

Settings settings_of(const char *text) {
    Settings settings = settings_default();
    SettingsPatch patch = patch_of(text);
    settings_patch(&settings, &patch);
    return settings;
}

Rig rig_open(EngineParams params, const char *settings) {
    Settings parsed = settings_of(settings);
    if (!params.size.width) params.size = (Size){320, 180};
    Rig rig = {.params = params};
    params.settings = &parsed;
    g_autoptr(GError) error = NULL;
    rig.engine = engine_create(&params, &error);
    assert_no_error(error);
    return rig;
}

void rig_close(Rig *rig) {
    g_clear_pointer(&rig->engine, engine_destroy);
}

void rig_send(Rig *rig, Event event) {
    g_autoptr(GError) error = NULL;
    engine_apply(rig->engine, &event, &error);
    assert_no_error(error);
}

bool rig_try(Rig *rig, const char *settings, GError **error) {
    SettingsPatch patch = patch_of(settings);
    return engine_apply(rig->engine, &(Event){.kind = EVENT_SET, .patch = &patch}, error);
}

void rig_set(Rig *rig, const char *settings) {
    g_autoptr(GError) error = NULL;
    rig_try(rig, settings, &error);
    assert_no_error(error);
}

void rig_point(Rig *rig, PointerState state, double x, double y) {
    rig_send(rig, (Event){.kind = EVENT_POINTER, .state = state, .x = (float)x, .y = (float)y});
}

void rig_run(Rig *rig, double seconds, double rate) {
    FrameParams frame = {
        .seconds = 1 / rate, .size = rig->params.size, .unseen = true, .seen_in = INFINITY};
    for (long left = lround(seconds * rate); left > 0; left--) {
        g_autoptr(GError) error = NULL;
        engine_frame(rig->engine, &frame, &error);
        assert_no_error(error);
    }
}

static void receive_band(void *context, const Texture *band, int top) {
    ImageReceiver *receiver = context;
    g_autofree uint8_t *rows = g_malloc(band->bytes);
    texture_read(receiver->gpu, band, GL_UNSIGNED_BYTE, rows);
    size_t width = (size_t)band->size.width;
    for (int y = 0; y < band->size.height; y++)
        memcpy(receiver->image.pixels + (size_t)(top + y) * width,
               rows + (size_t)(band->size.height - 1 - y) * width * 4, width * 4);
}

static size_t pixel_count(const Image *image) {
    return (size_t)image->size.width * (size_t)image->size.height;
}

PictureSink image_receiver(ImageReceiver *receiver, Gpu *gpu, Size size) {
    *receiver = (ImageReceiver){gpu, {.size = size}};
    receiver->image.pixels = g_malloc0_n(pixel_count(&receiver->image), 4);
    return (PictureSink){receive_band, receiver};
}

Image rig_frame(Rig *rig, FrameParams frame) {
    if (!frame.size.width) frame.size = rig->params.size;
    ImageReceiver receiver;
    frame.sink = image_receiver(&receiver, rig->params.gpu, frame.size);
    g_autoptr(GError) error = NULL;
    engine_frame(rig->engine, &frame, &error);
    assert_no_error(error);
    return receiver.image;
}

Image rig_draw(Rig *rig, double seconds) {
    return rig_frame(rig, (FrameParams){.seconds = seconds});
}

Image first_frame(Gpu *gpu, Size size, const char *settings) {
    g_auto(Rig) rig = rig_open((EngineParams){.gpu = gpu, .size = size}, settings);
    return rig_draw(&rig, 0);
}

static bool append_records(void *context, const ParticleRecord *records, size_t count) {
    g_array_append_vals(context, records, (guint)count);
    return true;
}

ParticleRecord *rig_particles(Rig *rig) {
    GArray *all = g_array_new(false, false, sizeof(ParticleRecord));
    g_autoptr(GError) error = NULL;
    engine_read_particles(rig->engine, append_records, all, &error);
    assert_no_error(error);
    assert_int_equal(all->len, engine_frame_settings(rig->engine)->particles);
    return (ParticleRecord *)g_array_free(all, false);
}

// Packs from the format's description: fixed point over -8 to 8, in 23 and 19 bits.
void rig_place(Rig *rig, const ParticleRecord *particles, size_t count) {
    const Particles *store = engine_job(rig->engine)->particles;
    g_autofree uint32_t *words = g_new0(uint32_t, count * 4);
    for (size_t i = 0; i < count; i++) {
        for (size_t axis = 0; axis < 3; axis++) {
            uint32_t position = (uint32_t)lround((particles[i].position[axis] + 8.) * 0x1p19);
            uint32_t velocity = (uint32_t)lround((particles[i].velocity[axis] + 8.) * 0x1p15);
            words[i * 4 + axis] = position | velocity >> 10 << 23;
            words[i * 4 + 3] |= (velocity & 1023) << 10 * axis;
        }
    }
    for (const Chunk *chunk = store->chunks;
         chunk < store->chunks + store->chunk_count && chunk->first < count; chunk++)
        buffer_write(rig->params.gpu, &chunk->buffer, 0,
                     MIN(chunk->count, count - chunk->first) * PARTICLE_BYTES,
                     words + chunk->first * 4);
}

void rig_project(const Rig *rig, const float position[3], double pixel[2]) {
    float matrix[16];
    engine_view_projection(rig->engine, matrix);
    double clip[4];
    for (int row = 0; row < 4; row++)
        clip[row] = matrix[row] * position[0] + matrix[4 + row] * position[1] +
                    matrix[8 + row] * position[2] + matrix[12 + row];
    pixel[0] = (1 + clip[0] / clip[3]) / 2 * rig->params.size.width;
    pixel[1] = (1 - clip[1] / clip[3]) / 2 * rig->params.size.height;
}

void image_destroy(Image *image) {
    g_clear_pointer(&image->pixels, g_free);
}

double image_mean(const Image *image) {
    double sum = 0;
    for (size_t i = 0; i < pixel_count(image); i++)
        sum += image->pixels[i][0] + image->pixels[i][1] + image->pixels[i][2];
    return sum / 3 / (double)pixel_count(image);
}

int image_largest_difference(const Image *a, const Image *b) {
    assert_true(size_equal(a->size, b->size));
    int largest = 0;
    for (size_t i = 0; i < pixel_count(a); i++)
        for (int c = 0; c < 4; c++) largest = MAX(largest, abs(a->pixels[i][c] - b->pixels[i][c]));
    return largest;
}

// Blurs the rows of `from`, and writes them as the columns of `to`.
static void blur_across(const float *from, float *to, int width, int height, double sigma) {
    int reach = (int)ceil(3 * sigma);
    g_autofree float *bell = g_new(float, (size_t)reach + 1);
    for (int k = 0; k <= reach; k++)
        bell[k] = (float)(exp(-k * k / (2 * sigma * sigma)) / (sigma * sqrt(2 * G_PI)));
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            float sum = 0;
            for (int k = -reach; k <= reach; k++)
                sum += bell[abs(k)] * from[y * width + CLAMP(x + k, 0, width - 1)];
            to[x * height + y] = sum;
        }
    }
}

static float *blurred_channel(const Image *image, int channel, double sigma) {
    float *values = g_new0(float, pixel_count(image));
    g_autofree float *turned = g_new0(float, pixel_count(image));
    for (size_t i = 0; i < pixel_count(image); i++) values[i] = image->pixels[i][channel];
    blur_across(values, turned, image->size.width, image->size.height, sigma);
    blur_across(turned, values, image->size.height, image->size.width, sigma);
    return values;
}

double image_error(const Image *reference, const Image *image, Colour background) {
    assert_true(size_equal(reference->size, image->size));
    double squares = 0, lit = 0;
    for (size_t i = 0; i < pixel_count(reference); i++) {
        const uint8_t *right = reference->pixels[i];
        if (abs(right[0] - background.red) <= 16 && abs(right[1] - background.green) <= 16 &&
            abs(right[2] - background.blue) <= 16)
            continue;
        for (int c = 0; c < 3; c++) squares += pow(image->pixels[i][c] - right[c], 2);
        lit += 3;
    }
    return sqrt(squares / lit);
}

double image_blurred_difference(const Image *a, const Image *b, double sigma) {
    assert_true(size_equal(a->size, b->size));
    double squares = 0, sum = 0, lit = 0;
    for (int channel = 0; channel < 3; channel++) {
        g_autofree float *first = blurred_channel(a, channel, sigma);
        g_autofree float *second = blurred_channel(b, channel, sigma);
        for (size_t i = 0; i < pixel_count(a); i++) {
            if (first[i] < 8) continue;
            squares += (first[i] - second[i]) * (first[i] - second[i]);
            sum += first[i];
            lit++;
        }
    }
    return sqrt(squares / lit) / (sum / lit);
}
