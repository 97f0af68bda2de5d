// usage: taskset -c 0 bench_hands VIDEO
// Tracks a video and prints one JSON object. The `track_` figures are the tracker's processor time
// for a frame, which other load disturbs least. `fps` is by the wall clock, and includes decoding.
#include "hands/tracker.h"
#include "hands/video.h"

#include <stdio.h>
#include <sys/resource.h>
#include <time.h>

static double milliseconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static int compare_costs(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void measure(Tracker *tracker, Video *video, GError **error) {
    g_autoptr(GArray) costs = g_array_new(false, false, sizeof(double));
    double started = 0, total = 0, hands = 0;
    HandFrame frame;
    for (const VideoPicture *picture; (picture = video_read(video, &frame.time, error));) {
        if (costs->len == 0) started = milliseconds(CLOCK_MONOTONIC);
        double before = milliseconds(CLOCK_THREAD_CPUTIME_ID);
        tracker_see(tracker, picture, &frame);
        double cost = milliseconds(CLOCK_THREAD_CPUTIME_ID) - before;
        g_array_append_val(costs, cost);
        total += cost;
        hands += frame.count;
    }
    if (*error) return;
    double wall = milliseconds(CLOCK_MONOTONIC) - started;
    g_array_sort(costs, compare_costs);
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("{\"frames\": %u, \"hands_a_frame\": %.2f, \"fps\": %.1f, \"track_ms_mean\": %.2f, "
           "\"track_ms_median\": %.2f, \"track_ms_p99\": %.2f, \"peak_mib\": %ld}\n",
           costs->len, hands / costs->len, costs->len * 1e3 / wall, total / costs->len,
           g_array_index(costs, double, costs->len / 2),
           g_array_index(costs, double, costs->len * 99 / 100), usage.ru_maxrss / 1024);
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: bench_hands VIDEO\n", stderr);
        return ERROR_USAGE;
    }
    g_autoptr(GError) error = NULL;
    Tracker *tracker = tracker_create(MODELS, &error);
    Video *video = tracker ? video_open(&(VideoSource){SOURCE_FILE, argv[1]}, false, &error) : NULL;
    if (video) measure(tracker, video, &error);
    video_close(video);
    tracker_destroy(tracker);
    if (error) fprintf(stderr, "%s\n", error->message);
    return error ? error->code : 0;
}
