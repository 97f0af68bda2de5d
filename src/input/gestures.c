#include "input/gestures.h"

#include "input/hand_filter.h"
#include "input/hand_pose.h"

#include <cglm/vec2.h>

// Lengths are in palms, and times in seconds.
static const double PINCH_TIME = 1.5;       // from apart to pinched, at most
static const double PINCH_CONFIRMED = 0.09; // a change of grip must last this long
static const double HAND_LOST = 0.3;        // a hand may go unseen for this long
static const float SWIPE_LENGTH = 1.6f;     // to be covered within SWIPE_TIME
static const double SWIPE_TIME = 0.25;
static const float SWIPE_GROWTH = 1.5f;
static const double SWIPE_MEMORY = 0.4; // a longer stroke may take this long, at the same speed
static const double BLURRED_OUT = 0.09; // the tracker often loses a hand in mid-swipe
static const double SWIPE_REST = 0.15;  // the hand must slow down for this long between swipes
static const double SWIPE_RETURN = 0.9; // a stroke back within this time only returns the hand
static const float FASTEST_HAND = 30;   // palms a second
static const double LONGEST_GLIDE = 0.05;

enum { TRAIL_LENGTH = 48 }; // holds SWIPE_MEMORY at 120 frames a second

// A smoothed position, which the viewer's steps follow.
typedef struct {
    HandFilter filter;
    vec2 target, shown; // 0 to 1 across the picture
} Follower;

typedef struct {
    bool is_present;
    double seen_at;
    HandPose pose;
    Follower fingertip, grip;
    double glide_left; // until the followers reach their targets

    bool is_pinching;
    double apart_at;       // when thumb and finger were last seen apart
    double grip_agreed_at; // when the pose last agreed with `is_pinching`

    struct Sighting {
        double time;
        vec2 centre;
        float palm;
    } trail[TRAIL_LENGTH]; // of the open hand, newest first
    int trail_length;
    bool may_swipe;
    double fast_at; // when it last moved fast
} Track;

struct Gestures {
    Track tracks[MOST_HANDS];
    bool is_pointing[MOST_HANDS]; // as far as the sink knows
    double swiped_at;
    int last_swipe;    // +1 for next, -1 for previous, 0 before the first
    int unsent_swipes; // their sum
};

Gestures *gestures_create(void) {
    return g_new0(Gestures, 1);
}

void gestures_destroy(Gestures *gestures) {
    g_free(gestures);
}

static void follow(Follower *follower, vec2 position, const HandPose *pose, float aspect,
                   double seconds) {
    hand_filter_add(&follower->filter, position, pose->palm, (float)seconds);
    glm_vec2_div(follower->filter.position, (vec2){aspect, 1}, follower->target);
    if (seconds <= 0) glm_vec2_copy(follower->target, follower->shown);
}

static void notice_pinch(Track *track, double time) {
    const HandPose *pose = &track->pose;
    if (pose->is_apart) track->apart_at = time;
    // A hand that comes into view closed, or sinks shut as it rests, has not pinched.
    bool closes = pose->is_pinched && time - track->apart_at < PINCH_TIME;
    bool looks_pinched = track->is_pinching ? !pose->is_released : closes;
    if (looks_pinched == track->is_pinching) track->grip_agreed_at = time;
    if (time - track->grip_agreed_at < PINCH_CONFIRMED) return;
    track->is_pinching = looks_pinched;
    track->grip_agreed_at = time;
}

// +1 if the trail holds a swipe to the left, -1 to the right, else 0.
static int swipe_in_trail(const Track *track) {
    const struct Sighting *now = track->trail, *then = now + 1;
    float leap = 0; // the longest between two frames, which could be a mistake of the tracker
    for (; then < now + track->trail_length && now->time - then->time <= SWIPE_MEMORY; then++) {
        if (then[-1].time - then->time < BLURRED_OUT)
            leap = fmaxf(leap, fabsf(then[-1].centre[0] - then->centre[0]));
        // One that has changed its size has come nearer, or is another hand.
        if (fmaxf(now->palm, then->palm) > SWIPE_GROWTH * fminf(now->palm, then->palm)) break;
        float across = then->centre[0] - now->centre[0], down = then->centre[1] - now->centre[1];
        double least = SWIPE_LENGTH * fmax(1, (now->time - then->time) / SWIPE_TIME);
        if (fabsf(across) > least * track->pose.palm && fabsf(across) > 2 * fabsf(down) &&
            leap < 0.75f * fabsf(across))
            return across > 0 ? 1 : -1;
    }
    return 0;
}

static void notice_swipe(Gestures *gestures, Track *track, double time) {
    // A hand that enters the picture, or has just swiped, must first slow down.
    if (time - track->fast_at >= SWIPE_REST) track->may_swipe = true;
    if (!track->may_swipe || track->is_pinching) track->trail_length = 0;
    if (!track->may_swipe || track->is_pinching || !track->pose.is_waving) return;

    memmove(track->trail + 1, track->trail, sizeof track->trail - sizeof track->trail[0]);
    track->trail[0].time = time;
    track->trail[0].palm = track->pose.palm;
    glm_vec2_copy(track->pose.centre, track->trail[0].centre);
    track->trail_length = MIN(track->trail_length + 1, TRAIL_LENGTH);

    int swipe = swipe_in_trail(track);
    if (!swipe) return;
    track->may_swipe = false;
    track->fast_at = time;
    // Two hands that swipe together count once.
    double pause = swipe == gestures->last_swipe ? SWIPE_TIME : SWIPE_RETURN;
    if (gestures->last_swipe && time - gestures->swiped_at < pause) return;
    gestures->unsent_swipes += swipe;
    gestures->last_swipe = swipe;
    gestures->swiped_at = time;
}

static void update_track(Gestures *gestures, Track *track, HandPose *pose, double time,
                         float aspect) {
    if (!track->is_present)
        *track = (Track){.is_present = true,
                         .seen_at = time,
                         .apart_at = -INFINITY,
                         .grip_agreed_at = time,
                         .fast_at = time};
    double seconds = time - track->seen_at;
    double sideways = fabsf(pose->centre[0] - track->pose.centre[0]) / pose->palm;
    if (sideways > 0.05 + 0.4 * SWIPE_LENGTH / SWIPE_TIME * seconds) track->fast_at = time;
    track->seen_at = time;
    track->pose = *pose;
    track->glide_left = fmin(seconds, LONGEST_GLIDE);
    follow(&track->fingertip, pose->fingertip, pose, aspect, seconds);
    follow(&track->grip, pose->pinch, pose, aspect, seconds);
    notice_pinch(track, time);
    notice_swipe(gestures, track, time);
}

// How far the hand would have leapt to continue this track, over how far it could have. At 1 a free
// track is as likely.
static float leap_to_track(Track *track, HandPose *pose, double time) {
    if (!track->is_present) return 1;
    float reach = 2 + FASTEST_HAND * (float)fmin(time - track->seen_at, HAND_LOST);
    return glm_vec2_distance(track->pose.centre, pose->centre) / pose->palm / reach;
}

void gestures_see(Gestures *gestures, const HandFrame *frame) {
    float aspect = frame->aspect > 0 ? frame->aspect : 16.f / 9;
    Track *tracks = gestures->tracks;
    // The tracker lists hands in any order: each continues the nearer track.
    HandPose poses[MOST_HANDS];
    float in_order = 0, swapped = 0;
    for (int i = 0; i < frame->count; i++) {
        poses[i] = hand_pose(&frame->hands[i], aspect);
        in_order += leap_to_track(&tracks[i], &poses[i], frame->time);
        swapped += leap_to_track(&tracks[1 - i], &poses[i], frame->time);
    }
    for (int i = 0; i < frame->count; i++)
        update_track(gestures, &tracks[swapped < in_order ? 1 - i : i], &poses[i], frame->time,
                     aspect);
    for (int i = 0; i < MOST_HANDS; i++)
        if (frame->time - tracks[i].seen_at > HAND_LOST) tracks[i].is_present = false;
}

void gestures_let_go(Gestures *gestures) {
    for (int i = 0; i < MOST_HANDS; i++) gestures->tracks[i].is_present = false;
    gestures->last_swipe = 0;
}

// Moves a track's followers on by one step, and gives the way that its grip went.
static void glide(Track *track, double seconds, vec2 dragged) {
    float part = seconds < track->glide_left ? (float)(seconds / track->glide_left) : 1;
    track->glide_left -= seconds;
    Follower *fingertip = &track->fingertip, *grip = &track->grip;
    glm_vec2_lerp(fingertip->shown, fingertip->target, part, fingertip->shown);
    glm_vec2_sub(grip->target, grip->shown, dragged);
    glm_vec2_scale(dragged, part, dragged);
    glm_vec2_add(grip->shown, dragged, grip->shown);
}

// A hand has no button, so it attracts. It only brushes a shape, which should stay legible.
static PointerState pointer_state(const Track *track, bool only_hovers) {
    if (!track->is_present) return POINTER_OFF;
    return track->is_pinching || only_hovers ? POINTER_HOVER : POINTER_ATTRACT;
}

void gestures_step(Gestures *gestures, const GestureStep *step) {
    vec2 turn = {0};
    float grips = 0;
    for (int i = 0; i < MOST_HANDS; i++) {
        Track *track = &gestures->tracks[i];
        if (!track->is_present && !gestures->is_pointing[i]) continue;
        gestures->is_pointing[i] = track->is_present;
        vec2 dragged;
        glide(track, step->seconds, dragged);
        event_send(step->sink, &(Event){.kind = EVENT_POINTER,
                                        .pointer = FIRST_HAND_POINTER + i,
                                        .state = pointer_state(track, step->only_hovers),
                                        .x = glm_clamp_zo(track->fingertip.shown[0]),
                                        .y = glm_clamp_zo(track->fingertip.shown[1])});
        if (!track->is_present || !track->is_pinching) continue;
        glm_vec2_add(turn, dragged, turn);
        grips++;
    }
    if (glm_vec2_norm(turn) > 1e-6f)
        event_send(step->sink, &(Event){.kind = EVENT_ORBIT,
                                        .x = turn[0] * step->aspect / grips,
                                        .y = turn[1] / grips});
    for (; gestures->unsent_swipes > 0; gestures->unsent_swipes--)
        event_send(step->sink, &(Event){.kind = EVENT_NEXT});
    for (; gestures->unsent_swipes < 0; gestures->unsent_swipes++)
        event_send(step->sink, &(Event){.kind = EVENT_PREVIOUS});
}
