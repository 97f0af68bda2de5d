#include "ui/gui.h"

#include "ui/gui_versions.h"
#include "ui/theme.h"

#include <SDL.h>
#include <gio/gio.h>

extern "C" GResource *fonts_get_resource(void);

static ImVec2 vector(Point point) {
    return {point.x, point.y};
}

static ImRect rectangle(Box box) {
    return {box.x, box.y, box.x + box.width, box.y + box.height};
}

static ImVec4 channels(Ink ink) {
    return ImGui::ColorConvertU32ToFloat4(GUINT32_SWAP_LE_BE(ink));
}

// With the card's opacity.
static ImU32 colour(Ink ink) {
    return ImGui::GetColorU32(channels(ink));
}

static void set_style(ImGuiStyle &style) {
    style.WindowRounding = CARD_RADIUS;
    style.PopupRounding = 10;
    style.FrameRounding = style.ScrollbarRounding = CONTROL_RADIUS;
    style.WindowPadding = {10, 10};
    style.WindowMinSize = {1, 1};
    style.ItemSpacing = {0, 0};
    style.ItemInnerSpacing = {8, 0};
    style.ScrollbarSize = 9;
    style.DisplaySafeAreaPadding = {MARGIN, MARGIN};
    style.AntiAliasedLinesUseTex = false;
    style.CircleTessellationMaxError = .1F;
    style.Colors[ImGuiCol_WindowBg] = channels(INK_CARD);
    style.Colors[ImGuiCol_PopupBg] = channels(INK_POPUP);
    style.Colors[ImGuiCol_Border] = channels(INK_EDGE);
    style.Colors[ImGuiCol_Text] = channels(INK_TEXT);
    style.Colors[ImGuiCol_TextSelectedBg] = channels(INK_ACCENT & 0xffffff60U);
    style.Colors[ImGuiCol_FrameBg] = style.Colors[ImGuiCol_ScrollbarBg] = channels(0);
    style.Colors[ImGuiCol_ScrollbarGrab] = channels(INK_CHOSEN);
    style.Colors[ImGuiCol_ScrollbarGrabHovered] = channels(INK_MUTED);
    style.Colors[ImGuiCol_ScrollbarGrabActive] = channels(INK_LABEL);
}

// The keys that edit text. Where the layout's letters are not Latin, a letter is known by its
// place.
static void feed_key(const SDL_KeyboardEvent &event) {
    static const struct {
        SDL_Keycode code;
        Key key;
    } keys[] = {
        {SDLK_LEFT, ImGuiKey_LeftArrow},
        {SDLK_RIGHT, ImGuiKey_RightArrow},
        {SDLK_HOME, ImGuiKey_Home},
        {SDLK_END, ImGuiKey_End},
        {SDLK_DELETE, ImGuiKey_Delete},
        {SDLK_BACKSPACE, ImGuiKey_Backspace},
        {SDLK_RETURN, ImGuiKey_Enter},
        {SDLK_KP_ENTER, ImGuiKey_Enter},
        {SDLK_ESCAPE, ImGuiKey_Escape},
        {SDLK_SPACE, ImGuiKey_Space},
        {SDLK_a, ImGuiKey_A},
        {SDLK_c, ImGuiKey_C},
        {SDLK_v, ImGuiKey_V},
        {SDLK_x, ImGuiKey_X},
        {SDLK_z, ImGuiKey_Z},
    };
    SDL_Keycode code = event.keysym.sym;
    SDL_Scancode place = event.keysym.scancode;
    if (code > SDLK_DELETE && place >= SDL_SCANCODE_A && place <= SDL_SCANCODE_Z)
        code = SDLK_a + (place - SDL_SCANCODE_A);
    set_modifiers(event.keysym.mod & KMOD_CTRL, event.keysym.mod & KMOD_SHIFT);
    for (const auto &each : keys)
        if (each.code == code) set_key(each.key, event.state);
}

static char *pasted; // which ImGui borrows

template <typename Context> static const char *read_clipboard(Context * /*unused*/) {
    SDL_free(pasted);
    return pasted = SDL_GetClipboardText();
}

template <typename Context> static void write_clipboard(Context * /*unused*/, const char *text) {
    SDL_SetClipboardText(text);
}

// The height of each Font.
static const float font_points[] = {15.5F, 13.5F, 15.5F, 72};

// Glyphs are drawn at the display's own density.
static void load_fonts(float scale) {
    // Latin, Greek and Cyrillic, and the punctuation that messages use.
    static const ImWchar words[] = {0x20, 0x17f, 0x391, 0x3ce, 0x400, 0x45f, 0x2013, 0x2026, 0};
    static const ImWchar lower_case[] = {' ', ' ', 'a', 'z', 0};
    const struct {
        const char *path;
        const ImWchar *ranges;
    } faces[] = {
        {"/fonts/Inter-Regular.otf", words},
        {"/fonts/Inter-Regular.otf", words},
        {"/fonts/Inter-SemiBold.otf", words},
        {"/fonts/InterDisplay-Light.otf", lower_case},
    };
    ImFontAtlas *atlas = ImGui::GetIO().Fonts;
    atlas->Clear();
    for (const auto &face : faces) {
        g_autoptr(GBytes) file = g_resource_lookup_data(fonts_get_resource(), face.path,
                                                        G_RESOURCE_LOOKUP_FLAGS_NONE, nullptr);
        ImFontConfig config;
        config.FontDataOwnedByAtlas = false;
        config.OversampleH = scale < 2 ? 3 : 1;
        config.RasterizerMultiply = 1.1F;
        atlas->AddFontFromMemoryTTF(const_cast<void *>(g_bytes_get_data(file, nullptr)),
                                    static_cast<int>(g_bytes_get_size(file)),
                                    font_points[&face - faces] * scale, &config, face.ranges);
    }
    adopt_fonts(scale);
}

void gui_open(void) {
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = io.LogFilename = nullptr;
    io.DisplayFramebufferScale = {0, 0};
    prepare_input();
    CLIPBOARD(Get) = read_clipboard;
    CLIPBOARD(Set) = write_clipboard;
    set_style(ImGui::GetStyle());
    ImGui_ImplOpenGL3_Init("#version 330 core");
    ImGui_ImplOpenGL3_CreateDeviceObjects();
}

void gui_close(void) {
    g_clear_pointer(&pasted, SDL_free);
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext();
}

void gui_point_at(Point mouse) {
    ImGui::GetIO().MousePos = vector(mouse);
}

void gui_feed(const SDL_Event *event) {
    ImGuiIO &io = ImGui::GetIO();
    switch (event->type) {
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        if (event->button.button == SDL_BUTTON_LEFT) io.MouseDown[0] = event->button.state;
        break;
    case SDL_MOUSEWHEEL: io.MouseWheel += event->wheel.preciseY; break;
    case SDL_TEXTINPUT: io.AddInputCharactersUTF8(event->text.text); break;
    case SDL_KEYDOWN:
    case SDL_KEYUP: feed_key(event->key); break;
    default: break;
    }
}

void gui_begin_pass(Point size, float scale, float seconds) {
    ImGuiIO &io = ImGui::GetIO();
    if (FONTS_FOLLOW_SCALE ? io.Fonts->Fonts.empty() : io.DisplayFramebufferScale.x != scale)
        load_fonts(FONTS_FOLLOW_SCALE ? 1 : scale);
    io.DisplayFramebufferScale = {scale, scale};
    io.DisplaySize = vector(size);
    io.DeltaTime = ImMax(seconds, 1e-6F);
    ImGui::NewFrame();
}

void gui_end_pass(void) {
    ImGui::Render();
}

void gui_render(void) {
    if (ImGui::GetDrawData()->TotalVtxCount) ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

static bool has_popup() {
    return !GImGui->OpenPopupStack.empty();
}

bool gui_claims_mouse(Point at) {
    for (const ImGuiWindow *window : GImGui->Windows)
        if (window->Active && !window->Hidden &&
            !(window->Flags & ImGuiWindowFlags_NoMouseInputs) &&
            window->Rect().Contains(vector(at)))
            return true;
    return has_popup() || gui_is_dragging();
}

bool gui_is_mouse_in(Box box) {
    return !has_popup() && rectangle(box).Contains(ImGui::GetMousePos());
}

bool gui_is_dragging(void) {
    return GImGui->ActiveId && ImGui::IsMouseDown(0);
}

bool gui_claims_keys(void) {
    return has_popup() || (GImGui->ActiveId && GImGui->ActiveId == GImGui->InputTextState.ID);
}

void gui_begin_card(const CardParams *params) {
    ImGui::SetNextWindowPos(vector(params->at), ImGuiCond_Always, vector(params->pivot));
    ImGui::SetNextWindowSize({params->width, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, ImMax(params->opacity, .001F));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, vector(params->padding));
    ImGui::Begin(params->id, nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav |
                     ImGuiWindowFlags_NoScrollWithMouse |
                     (params->is_passive
                          ? ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoFocusOnAppearing
                          : 0) |
                     (params->is_bare ? ImGuiWindowFlags_NoBackground : 0));
    if (params->is_passive && !params->is_bare)
        ImGui::BringWindowToDisplayFront(ImGui::GetCurrentWindow());
    ImGui::PopStyleVar();
}

void gui_end_card(void) {
    ImGui::End();
    ImGui::PopStyleVar();
}

void gui_begin_scroll(const char *id, float height) {
    const float overhang = 4; // of what may be drawn beside the rows
    const ImGuiWindow *card = ImGui::GetCurrentWindow();
    float left = card->WindowPadding.x - overhang;
    ImGui::PushClipRect(card->Pos, card->Pos + card->Size, false);
    ImGui::SetCursorPosX(left);
    ImGui::SetNextWindowContentSize({card->Size.x - 2 * card->WindowPadding.x, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {overhang, 0});
    begin_padded_child(id, {card->Size.x - left - 1, ImMax(height, 1.F)}, ImGuiWindowFlags_NoNav);
    ImGui::PopStyleVar();
}

float gui_end_scroll(void) {
    float height = ImGui::GetCursorPosY();
    ImGui::EndChild();
    ImGui::PopClipRect();
    return height;
}

void gui_open_popup(const char *id) {
    ImGui::OpenPopup(id);
}

bool gui_begin_popup(const char *id, Point at, float width) {
    if (!ImGui::IsPopupOpen(id)) return false;
    // Kept inside the window, by the height that it had in the last pass.
    const ImGuiWindow *last = GImGui->OpenPopupStack.back().Window;
    ImVec2 room = ImGui::GetIO().DisplaySize - ImVec2(MARGIN, MARGIN);
    ImVec2 limit = room - ImVec2(width, last ? last->Size.y : 0);
    ImGui::SetNextWindowPos(ImMax(ImMin(vector(at), limit), ImVec2(0, 0)));
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, room.y});
    if (!ImGui::BeginPopup(id, ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav)) return false;
    if (ImGui::IsKeyPressed(ImGuiKey_Escape)) ImGui::CloseCurrentPopup();
    return true;
}

void gui_close_popup(void) {
    ImGui::CloseCurrentPopup();
}

void gui_end_popup(void) {
    ImGui::EndPopup();
}

bool gui_wants_tooltip(Box box) {
    return !GImGui->ActiveId && GImGui->HoveredIdPreviousFrame &&
           GImGui->HoveredIdNotActiveTimer > .45F && ImGui::IsWindowHovered() &&
           rectangle(box).Contains(ImGui::GetMousePos());
}

void gui_begin_tooltip(float width) {
    width += 2 * ImGui::GetStyle().WindowPadding.x;
    ImVec2 room = ImGui::GetIO().DisplaySize;
    ImVec2 at = {ImGui::GetCurrentWindow()->RootWindow->Rect().Max.x + float{GAP},
                 ImGui::GetMousePos().y};
    if (at.x + width < room.x) ImGui::SetNextWindowPos(at, ImGuiCond_Always, {0, at.y / room.y});
    ImGui::SetNextWindowSize({width, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, ImGui::GetStyle().PopupRounding);
    ImGui::BeginTooltip();
    ImGui::PopStyleVar();
}

void gui_end_tooltip(void) {
    ImGui::EndTooltip();
}

void gui_begin_scope(const char *id) {
    ImGui::PushID(static_cast<int>(g_str_hash(id))); // as text, "###" would be special
}

void gui_end_scope(void) {
    ImGui::PopID();
}

float gui_row_width(void) {
    return ImGui::GetContentRegionAvail().x;
}

Box gui_row(float height) {
    Box box = {ImGui::GetCursorScreenPos().x, ImGui::GetCursorScreenPos().y, gui_row_width(),
               height};
    ImGui::Dummy({box.width, height});
    return box;
}

Touch gui_touch(const char *id, Box box) {
    Touch touch = {};
    ImGuiID item = ImGui::GetID(id);
    ImGui::KeepAliveID(item);
    if (!ImGui::ItemAdd(rectangle(box), item)) return touch;
    touch.was_clicked =
        ImGui::ButtonBehavior(rectangle(box), item, &touch.is_hovered, &touch.is_held);
    touch.was_double_clicked = touch.is_hovered && ImGui::IsMouseDoubleClicked(0);
    touch.mouse = {ImGui::GetMousePos().x, ImGui::GetMousePos().y};
    return touch;
}

FieldTouch gui_text_field(const char *id, Box box, char *text, size_t size, bool is_shown) {
    ImGuiWindow *window = ImGui::GetCurrentWindow();
    ImVec2 next_row = window->DC.CursorPos;
    window->DC.CursorPos = {box.x, box.y};
    ImGui::SetNextItemWidth(box.width);
    ImGui::PushID(id);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {8, (box.height - ImGui::GetFontSize()) / 2});
    ImGui::PushStyleColor(ImGuiCol_Text, channels(is_shown ? INK_TEXT : 0));
    FieldTouch touch = {};
    ImGui::InputText("##", text, size, ImGuiInputTextFlags_AutoSelectAll);
    touch.is_hovered = ImGui::IsItemHovered();
    touch.is_active = ImGui::IsItemActive();
    touch.was_entered = ImGui::IsItemDeactivated() && ImGui::IsKeyDown(ImGuiKey_Enter);
    ImGui::PopStyleColor();
    ImGui::PopStyleVar();
    ImGui::PopID();
    window->DC.CursorPos = next_row;
    return touch;
}

void gui_focus_next(void) {
    ImGui::SetKeyboardFocusHere();
}

bool gui_colour_picker(const char *id, float rgb[3]) {
    ImGui::SetNextItemWidth(gui_row_width());
    return ImGui::ColorPicker3(id, rgb,
                               ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoLabel |
                                   ImGuiColorEditFlags_NoSidePreview |
                                   ImGuiColorEditFlags_NoOptions |
                                   ImGuiColorEditFlags_PickerHueBar);
}

void gui_fill(Box box, float radius, Ink ink) {
    ImRect area = rectangle(box);
    if (radius * 2 >= ImMax(box.width, box.height))
        ImGui::GetWindowDrawList()->AddCircleFilled(area.GetCenter(), box.width / 2, colour(ink));
    else
        ImGui::GetWindowDrawList()->AddRectFilled(area.Min, area.Max, colour(ink), radius);
}

void gui_picture(Box box, float radius, unsigned texture) {
    ImRect area = rectangle(box);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the type is a pointer in some versions
    auto id = (ImTextureID) static_cast<uintptr_t>(texture);
    ImGui::GetWindowDrawList()->AddImageRounded(id, area.Min, area.Max, {0, 0}, {1, 1},
                                                colour(0xffffffffU), radius);
}

void gui_outline(Box box, float radius, float thickness, Ink ink) {
    ImRect area = rectangle(box);
    ImGui::GetWindowDrawList()->AddRect(area.Min, area.Max, colour(ink), radius, 0, thickness);
}

void gui_gradient(Box box, float radius, const Ink *stops, int count) {
    ImDrawList *list = ImGui::GetWindowDrawList();
    gui_fill({box.x, box.y, 2 * radius + 2, box.height}, radius, stops[0]);
    gui_fill({box.x + box.width - 2 * radius - 2, box.y, 2 * radius + 2, box.height}, radius,
             stops[count - 1]);
    int spans = ImMax(count - 1, 1);
    float span = (box.width - 2 * radius) / static_cast<float>(spans);
    for (int i = 0; i < spans; i++) {
        float x = box.x + radius + span * static_cast<float>(i);
        ImU32 left = colour(stops[i]), right = colour(stops[ImMin(i + 1, count - 1)]);
        list->AddRectFilledMultiColor({x, box.y}, {x + span, box.y + box.height}, left, right,
                                      right, left);
    }
}

static ImDrawList *trace(const Point *points, int count) {
    ImDrawList *list = ImGui::GetWindowDrawList();
    for (int i = 0; i < count; i++) list->PathLineTo(vector(points[i]));
    return list;
}

void gui_line(const Point *points, int count, float thickness, Ink ink) {
    trace(points, count)->PathStroke(colour(ink), 0, thickness);
}

void gui_polygon(const Point *points, int count, Ink ink) {
    trace(points, count)->PathFillConvex(colour(ink));
}

Point gui_measure(Font font, const char *text, float wrap) {
    ImFont *face = face_of(font);
    ImVec2 size = face->CalcTextSizeA(font_points[font], FLT_MAX, wrap, text);
    return {size.x, size.y};
}

void gui_text(Point at, Font font, Ink ink, const char *text, float wrap) {
    ImFont *face = face_of(font);
    ImGui::GetWindowDrawList()->AddText(face, font_points[font], vector(at), colour(ink), text,
                                        nullptr, wrap);
}
