#include "window/controls.h"

#include "settings/preset_keys.h"

#include <math.h>

static const float ZOOM_PER_NOTCH = .125F; // eight notches double the size

static void send_mouse(Controls *controls, PointerState state, UserSink sink) {
    if (state == POINTER_OFF && controls->mouse == POINTER_OFF) return;
    controls->mouse = state;
    event_send(sink.events,
               &(Event){.kind = EVENT_POINTER, .state = state, .x = controls->x, .y = controls->y});
}

static PointerState mouse_state(const Controls *controls, const ControlsView *view) {
    if (!controls->buttons) return view->is_covered ? POINTER_OFF : POINTER_HOVER;
    if (controls->is_orbiting) return POINTER_OFF;
    bool repels = controls->buttons & SDL_BUTTON_RMASK || controls->modifiers & KMOD_SHIFT;
    return repels ? POINTER_REPEL : POINTER_ATTRACT;
}

// From a place in the window to one in the picture.
static float across_picture(float x, const ControlsView *view) {
    return (x - view->margins.left) / (1 - view->margins.left - view->margins.right);
}

static float down_picture(float y, const ControlsView *view) {
    return (y - view->margins.top) / (1 - 2 * view->margins.top);
}

static void move_mouse(Controls *controls, int x, int y, const ControlsView *view, UserSink sink) {
    float across = across_picture(((float)x + .5F) / (float)view->window.width, view);
    float down = down_picture(((float)y + .5F) / (float)view->window.height, view);
    if (controls->is_orbiting)
        event_send(sink.events, &(Event){.kind = EVENT_ORBIT,
                                         .x = (across - controls->x) * size_aspect(view->window),
                                         .y = down - controls->y});
    controls->x = across;
    controls->y = down;
}

static void press_button(Controls *controls, const SDL_MouseButtonEvent *button,
                         const ControlsView *view) {
    if (button->button > SDL_BUTTON_RIGHT) return;
    Uint32 mask = SDL_BUTTON(button->button);
    if (button->type == SDL_MOUSEBUTTONUP) {
        controls->buttons &= ~mask;
        controls->is_orbiting &= controls->buttons != 0;
    } else if (controls->buttons || !view->is_covered) {
        controls->buttons |= mask;
        controls->is_orbiting |=
            !view->is_kiosk && (mask == SDL_BUTTON_MMASK || controls->modifiers & KMOD_CTRL);
    }
}

static void turn_wheel(Controls *controls, float notches, const ControlsView *view, UserSink sink) {
    if (view->is_covered || view->is_kiosk || notches == 0) return;
    if (!view->wheel_steps || controls->modifiers & KMOD_CTRL) {
        event_send(sink.events, &(Event){.kind = EVENT_ZOOM, .x = notches * ZOOM_PER_NOTCH});
        return;
    }
    controls->wheel += notches;
    if (fabsf(controls->wheel) < 1) return;
    event_send(sink.events, &(Event){.kind = controls->wheel < 0 ? EVENT_NEXT : EVENT_PREVIOUS});
    controls->wheel = 0;
}

static struct Finger *find_finger(Controls *controls, const SDL_TouchFingerEvent *touch) {
    for (struct Finger *finger = controls->fingers; finger < controls->fingers + MOST_FINGERS;
         finger++)
        if (finger->state && finger->device == touch->touchId && finger->id == touch->fingerId)
            return finger;
    return NULL;
}

static struct Finger *add_finger(Controls *controls, const SDL_TouchFingerEvent *touch,
                                 const ControlsView *view) {
    struct Finger *vacant = NULL;
    bool one_attracts = false;
    for (int i = MOST_FINGERS - 1; i >= 0; i--) {
        if (controls->fingers[i].state == POINTER_OFF) vacant = &controls->fingers[i];
        one_attracts |= controls->fingers[i].state == POINTER_ATTRACT;
    }
    bool repels = one_attracts && !view->every_finger_stirs;
    if (vacant)
        *vacant = (struct Finger){repels ? POINTER_REPEL : POINTER_ATTRACT, touch->touchId,
                                  touch->fingerId};
    return vacant;
}

static void move_finger(Controls *controls, const SDL_TouchFingerEvent *touch,
                        const ControlsView *view, UserSink sink) {
    struct Finger *finger = find_finger(controls, touch);
    if (!finger && touch->type == SDL_FINGERDOWN && !view->is_covered)
        finger = add_finger(controls, touch, view);
    if (!finger) return;
    Event event = {.kind = EVENT_POINTER,
                   .pointer = 1 + (int)(finger - controls->fingers),
                   .state = finger->state,
                   .x = across_picture(touch->x, view),
                   .y = down_picture(touch->y, view)};
    event_send(sink.events, &event);
    if (touch->type != SDL_FINGERUP) return;
    event.state = finger->state = POINTER_OFF;
    event_send(sink.events, &event);
}

// A digit by its place on the keyboard, since some layouts need Shift to type one. Else 0.
static int digit_of(SDL_Scancode key) {
    if (key >= SDL_SCANCODE_1 && key <= SDL_SCANCODE_9) return (int)key - SDL_SCANCODE_1 + 1;
    if (key >= SDL_SCANCODE_KP_1 && key <= SDL_SCANCODE_KP_9)
        return (int)key - SDL_SCANCODE_KP_1 + 1;
    return 0;
}

// Where the layout has no Latin letters, a key stands for the one that is printed beside its own.
static SDL_Keycode meaning_of(const SDL_Keysym *key, const ControlsView *view) {
    bool is_letter = key->scancode >= SDL_SCANCODE_A && key->scancode <= SDL_SCANCODE_Z;
    return view->lacks_latin && is_letter ? SDLK_a + (int)key->scancode - SDL_SCANCODE_A : key->sym;
}

static void press_key(const SDL_Keysym *key, const ControlsView *view, UserSink sink) {
    enum { PLAIN, CTRL, CTRL_SHIFT };
    static const struct {
        SDL_Keycode key;
        int chord;
        CommandKind kind;
    } commands[] = {
        {SDLK_SPACE, PLAIN, COMMAND_PAUSE},   {SDLK_TAB, PLAIN, COMMAND_PANEL},
        {SDLK_h, PLAIN, COMMAND_HELP},        {SDLK_F1, PLAIN, COMMAND_HELP},
        {SDLK_f, PLAIN, COMMAND_FULLSCREEN},  {SDLK_F11, PLAIN, COMMAND_FULLSCREEN},
        {SDLK_s, PLAIN, COMMAND_SCREENSHOT},  {SDLK_t, PLAIN, COMMAND_RECORD},
        {SDLK_ESCAPE, PLAIN, COMMAND_ESCAPE}, {SDLK_q, CTRL, COMMAND_QUIT},
        {SDLK_o, CTRL, COMMAND_CHOOSE_FILES}, {SDLK_b, PLAIN, COMMAND_TAP},
        {SDLK_z, CTRL, COMMAND_UNDO},         {SDLK_z, CTRL_SHIFT, COMMAND_REDO},
        {SDLK_y, CTRL, COMMAND_REDO},         {SDLK_s, CTRL, COMMAND_SAVE_PIECE},
        {SDLK_n, PLAIN, COMMAND_SURPRISE},    {SDLK_k, CTRL_SHIFT, COMMAND_KIOSK},
    };
    static const struct {
        SDL_Keycode key;
        EventKind kind;
    } events[] = {
        {SDLK_r, EVENT_RESET},
        {SDLK_c, EVENT_CLEAR},
        {SDLK_LEFT, EVENT_PREVIOUS},
        {SDLK_RIGHT, EVENT_NEXT},
    };
    if (key->mod & (KMOD_LALT | KMOD_GUI)) return; // the desktop's, such as Alt+Tab
    bool with_ctrl = key->mod & KMOD_CTRL;
    int chord = !with_ctrl ? PLAIN : key->mod & KMOD_SHIFT ? CTRL_SHIFT : CTRL;
    SDL_Keycode meaning = meaning_of(key, view);
    if (view->is_covered && (!with_ctrl || meaning == SDLK_z)) return; // it is being typed
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        if (commands[i].key == meaning && commands[i].chord == chord &&
            (!view->is_kiosk || commands[i].kind == COMMAND_KIOSK))
            command_send(sink, &(Command){.kind = commands[i].kind});
    if (with_ctrl || view->is_kiosk) return;
    for (size_t i = 0; i < G_N_ELEMENTS(events); i++)
        if (events[i].key == meaning) event_send(sink.events, &(Event){.kind = events[i].kind});

    if (key->scancode == SDL_SCANCODE_0 || key->scancode == SDL_SCANCODE_KP_0)
        command_send(sink, &(Command){.kind = COMMAND_BLACKOUT});
    int digit = digit_of(key->scancode);
    g_auto(GStrv) presets = digit ? preset_keys() : NULL;
    if (digit) command_send(sink, &(Command){.kind = COMMAND_PRESET, .text = presets[digit - 1]});
}

void controls_lift_mouse(Controls *controls, UserSink sink) {
    if (!controls->buttons) send_mouse(controls, POINTER_OFF, sink);
}

static void follow_window(Controls *controls, Uint8 news, UserSink sink) {
    if (news == SDL_WINDOWEVENT_FOCUS_LOST) {
        controls->buttons = controls->modifiers = 0;
        controls->is_orbiting = false;
    } else if (news != SDL_WINDOWEVENT_LEAVE) {
        return;
    }
    controls_lift_mouse(controls, sink);
}

void controls_handle(Controls *controls, const SDL_Event *event, const ControlsView *view,
                     UserSink sink) {
    bool is_close = event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_CLOSE;
    if (view->is_kiosk && (is_close || event->type == SDL_DROPFILE || event->type == SDL_DROPTEXT))
        return;
    switch (is_close ? SDL_QUIT : event->type) {
    case SDL_MOUSEMOTION:
        if (event->motion.which == SDL_TOUCH_MOUSEID) break; // the finger itself is handled
        move_mouse(controls, event->motion.x, event->motion.y, view, sink);
        send_mouse(controls, mouse_state(controls, view), sink);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        if (event->button.which == SDL_TOUCH_MOUSEID) break;
        move_mouse(controls, event->button.x, event->button.y, view, sink);
        press_button(controls, &event->button, view);
        send_mouse(controls, mouse_state(controls, view), sink);
        break;
    case SDL_MOUSEWHEEL: turn_wheel(controls, event->wheel.preciseY, view, sink); break;
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP: move_finger(controls, &event->tfinger, view, sink); break;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        controls->modifiers = event->key.keysym.mod;
        if (controls->buttons) send_mouse(controls, mouse_state(controls, view), sink);
        if (event->type == SDL_KEYDOWN && !event->key.repeat)
            press_key(&event->key.keysym, view, sink);
        break;
    case SDL_DROPFILE:
        command_send(sink, &(Command){.kind = COMMAND_OPEN, .text = event->drop.file});
        break;
    case SDL_DROPTEXT:
        event_send(sink.events, &(Event){.kind = EVENT_TEXT, .text = event->drop.file});
        break;
    case SDL_WINDOWEVENT: follow_window(controls, event->window.event, sink); break;
    case SDL_QUIT: command_send(sink, &(Command){.kind = COMMAND_QUIT}); break;
    default: break;
    }
}

bool controls_is_input(const SDL_Event *event) {
    switch (event->type) {
    case SDL_MOUSEMOTION:
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
    case SDL_MOUSEWHEEL:
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_KEYDOWN:
    case SDL_TEXTINPUT:
    case SDL_DROPFILE:
    case SDL_DROPTEXT: return true;
    default: return false;
    }
}
