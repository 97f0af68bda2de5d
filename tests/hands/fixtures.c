#include "hands/fixtures.h"

#include <glib/gstdio.h>
#include <sys/wait.h>

static void require_file(const char *path, const char *remedy) {
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) return;
    print_message("Skipped: %s\n", remedy);
    exit(77);
}

void require_models(void) {
    require_file(MODELS "/landmarks.tflite", "run scripts/fetch-models " MODELS);
}

void require_recordings(void) {
    require_models();
    require_file(VIDEO, "set CURLFIELD_HAND_RECORDINGS (see docs/hands.md)");
}

void enter_scratch_folder(const char *name) {
    g_autofree char *folder = g_strconcat(BINARY_DIR "/tests/hands-files/", name, NULL);
    assert_int_equal(g_mkdir_with_parents(folder, 0755), 0);
    assert_int_equal(g_chdir(folder), 0);
    assert_int_equal(shell("rm -rf ./*", NULL), 0);
}

int shell(const char *command, char **output) {
    g_setenv("tracker", TRACKER, true);
    g_setenv("viewer", BINARY_DIR "/curlfield", true);
    g_setenv("video", VIDEO, true);
    g_setenv("still", STILL, true);
    g_autofree char *script = g_strconcat(output ? "exec 2>&1\n" : "", command, NULL);
    int status = 0;
    assert_true(g_spawn_sync(NULL, (char *[]){"/bin/bash", "-c", script, NULL}, NULL, 0, NULL, NULL,
                             output, NULL, &status, NULL));
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

GArray *frames_from(const char *command) {
    g_autofree char *output = NULL;
    if (shell(command, &output) != 0) fail_msg("%s", output);
    GArray *frames = g_array_new(false, false, sizeof(HandFrame));
    g_auto(GStrv) lines = g_strsplit(g_strchomp(output), "\n", -1);
    for (char **line = lines; *line; line++) {
        HandFrame frame;
        if (!hand_frame_parse(*line, &frame)) fail_msg("%s", *line);
        g_array_append_val(frames, frame);
    }
    return frames;
}
