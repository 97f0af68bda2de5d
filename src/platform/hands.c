#include "platform/hands.h"

#include "base/os.h"
#include "platform/child.h"

#define TRACKER "curlfield-hands"

static const double RETRY_SECONDS = 1;
static const double SILENCE_SECONDS = 0.5; // without a frame, after which the hands let go

struct Hands {
    char *source;
    CameraUse use;
    HandsPace pace;
    HandsState state;
    Gestures *gestures;
    double clock;
    HandFrame in_view;
    Glimpse glimpse;
    bool has_glimpse;         // that has not been taken
    double seen_at, retry_at; // by `clock`
    char *last_problem;       // which is not reported twice running

    // One run of the tracker.
    Child *tracker;
    char *next_line; // read, and not yet due
    long frames;     // seen so far
};

// The tracker is beside this program, unless CURLFIELD_HANDS names another.
static char *tracker_path(void) {
    const char *other = g_getenv("CURLFIELD_HANDS");
    return other ? g_strdup(other) : os_path_beside(TRACKER);
}

static bool start_tracker(Hands *hands, GError **error) {
    g_autofree char *path = tracker_path();
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add_many(words, path, "--aspect", NULL);
    if (hands->pace == HANDS_LIVE) g_strv_builder_add(words, "--live");
    if (hands->use.movement) g_strv_builder_add(words, "--pictures");
    if (!hands->use.hands) g_strv_builder_add(words, "--no-hands");
    g_strv_builder_add_many(words, "--", hands->source, NULL);
    g_auto(GStrv) command = g_strv_builder_end(words);
    g_autoptr(GError) failure = NULL;
    // The source may be /dev/stdin.
    hands->tracker = child_start_with((const char **)command,
                                      (ChildOptions){.input = CHILD_INPUT_OURS}, &failure);
    hands->frames = 0;
    if (g_error_matches(failure, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT))
        return error_fail(error, "the camera needs " TRACKER ", which was not built; install "
                                 "libxnnpack-dev and libpthreadpool-dev, run scripts/fetch-models "
                                 "and build again");
    return hands->tracker || error_fail(error, "%s", failure->message);
}

static void end_tracker(Hands *hands) {
    g_clear_pointer(&hands->tracker, child_destroy);
    g_clear_pointer(&hands->next_line, g_free);
}

Hands *hands_start(const char *source, CameraUse use, HandsPace pace, GError **error) {
    Hands *hands = g_new(Hands, 1);
    *hands = (Hands){
        .source = g_strdup(source), .use = use, .pace = pace, .gestures = gestures_create()};
    if (start_tracker(hands, error)) return hands;
    hands_stop(hands, (EventSink){0});
    return NULL;
}

static void let_go(Hands *hands) {
    gestures_let_go(hands->gestures);
    hands->in_view.count = 0;
}

void hands_stop(Hands *hands, EventSink sink) {
    if (!hands) return;
    let_go(hands);
    if (sink.receive) gestures_step(hands->gestures, &(GestureStep){.sink = sink});
    end_tracker(hands);
    gestures_destroy(hands->gestures);
    g_free(hands->last_problem);
    g_free(hands->source);
    g_free(hands);
}

static bool has_next_line(Hands *hands) {
    if (!hands->next_line)
        hands->next_line = hands->pace == HANDS_LIVE ? child_read_line(hands->tracker)
                                                     : child_await_line(hands->tracker);
    return hands->next_line;
}

static void see_frame(Hands *hands, const HandFrame *frame) {
    gestures_see(hands->gestures, frame);
    hands->in_view = *frame;
    hands->seen_at = hands->clock;
    hands->frames++;
    hands->state = HANDS_WATCHING;
    g_clear_pointer(&hands->last_problem, g_free);
}

// Takes every frame that is due: live, all that have arrived.
static void read_frames(Hands *hands) {
    while (has_next_line(hands)) {
        HandFrame frame;
        if (glimpse_parse(hands->next_line, &hands->glimpse)) {
            hands->has_glimpse = true;
        } else if (hand_frame_parse(hands->next_line, &frame)) {
            if (hands->pace == HANDS_IN_STEP && frame.time > hands->clock + 1e-4) return;
            see_frame(hands, &frame);
        }
        g_clear_pointer(&hands->next_line, g_free);
    }
}

// Why the tracker has exited, or NULL at the end of a file.
static char *describe_exit(const Hands *hands) {
    if (child_wait(hands->tracker, NULL)) return NULL;
    g_autofree char *complaint = g_strdup(child_errors(hands->tracker));
    const char *prefix = TRACKER ": ";
    complaint[strcspn(complaint, "\n")] = 0;
    if (g_str_has_prefix(complaint, prefix))
        return g_utf8_make_valid(complaint + strlen(prefix), -1);
    return g_strdup_printf("%s: the hand tracker stopped unexpectedly%s%s", hands->source,
                           *complaint ? ": " : "", complaint);
}

// Returns the problem, if there is one.
static char *handle_exit(Hands *hands) {
    char *problem = describe_exit(hands);
    end_tracker(hands);
    bool may_return =
        hands->pace == HANDS_LIVE && !g_file_test(hands->source, G_FILE_TEST_IS_REGULAR);
    bool is_still = !problem && hands->frames == 1; // its hand stays in view
    hands->state = may_return ? HANDS_WAITING : is_still ? HANDS_WATCHING : HANDS_ENDED;
    hands->retry_at = hands->clock + RETRY_SECONDS;
    return problem;
}

bool hands_advance(Hands *hands, const GestureStep *step, GError **error) {
    hands->clock += step->seconds;
    g_autofree char *problem = NULL;
    if (!hands->tracker && hands->state == HANDS_WAITING && hands->clock >= hands->retry_at) {
        g_autoptr(GError) failure = NULL;
        hands->retry_at = hands->clock + RETRY_SECONDS;
        if (!start_tracker(hands, &failure)) problem = g_strdup(failure->message);
    }
    long frames_before = hands->frames;
    if (hands->tracker) read_frames(hands);
    // A file's last frame gets its step before the file is over.
    if (hands->tracker && hands->frames == frames_before && child_is_done(hands->tracker))
        problem = handle_exit(hands);

    bool is_silent = hands->pace == HANDS_LIVE && hands->clock - hands->seen_at > SILENCE_SECONDS;
    if (hands->state != HANDS_WATCHING || (hands->tracker && is_silent)) let_go(hands);
    gestures_step(hands->gestures, step);

    if (!problem || g_strcmp0(problem, hands->last_problem) == 0) return true;
    g_free(hands->last_problem);
    hands->last_problem = g_steal_pointer(&problem);
    return error_fail(error, "%s", hands->last_problem);
}

const Glimpse *hands_take_glimpse(Hands *hands) {
    bool has_one = hands->has_glimpse;
    hands->has_glimpse = false;
    return has_one ? &hands->glimpse : NULL;
}

HandsState hands_state(const Hands *hands) {
    return hands->state;
}

HandFrame hands_in_view(const Hands *hands) {
    HandFrame frame = hands->in_view;
    if (frame.aspect <= 0) frame.aspect = 16.f / 9;
    for (int hand = 0; hand < frame.count; hand++)
        for (int i = 0; i < HAND_LANDMARKS; i++)
            frame.hands[hand].landmarks[i][0] = 1 - frame.hands[hand].landmarks[i][0];
    return frame;
}
