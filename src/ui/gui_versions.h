// For gui.cpp alone: Dear ImGui, and what differs between its releases. Debian 12 has 1.86, Debian
// 13 has 1.90, and unstable 1.92.
#pragma once

#define IMGUI_DEFINE_MATH_OPERATORS
#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>
#include <imgui_internal.h>

#if IMGUI_VERSION_NUM >= 18900
using Key = ImGuiKey;

// Each pass is to see all the input that came before it.
static void prepare_input() {
    ImGui::GetIO().ConfigInputTrickleEventQueue = false;
}

static void set_key(Key key, bool is_down) {
    ImGui::GetIO().AddKeyEvent(key, is_down);
}

static void set_modifiers(bool control, bool shift) {
    set_key(ImGuiMod_Ctrl, control);
    set_key(ImGuiMod_Shift, shift);
}
#else
using Key = ImGuiKey_;

static void prepare_input() {
    for (int key = 0; key < ImGuiKey_COUNT; key++) ImGui::GetIO().KeyMap[key] = key;
}

static void set_key(Key key, bool is_down) {
    ImGui::GetIO().KeysDown[key] = is_down;
}

static void set_modifiers(bool control, bool shift) {
    ImGui::GetIO().KeyCtrl = control;
    ImGui::GetIO().KeyShift = shift;
}
#endif

static void begin_padded_child(const char *id, ImVec2 size, ImGuiWindowFlags flags) {
#if IMGUI_VERSION_NUM >= 19000
    ImGui::BeginChild(id, size, ImGuiChildFlags_AlwaysUseWindowPadding, flags);
#else
    ImGui::BeginChild(id, size, false, flags | ImGuiWindowFlags_AlwaysUseWindowPadding);
#endif
}

#if IMGUI_VERSION_NUM >= 19110
#define CLIPBOARD(verb) ImGui::GetPlatformIO().Platform_##verb##ClipboardTextFn
#else
#define CLIPBOARD(verb) ImGui::GetIO().verb##ClipboardTextFn
#endif

// From 1.92 it draws each glyph when first needed, at the framebuffer's density. Before, the fonts
// are loaded `scale` times as large, and again whenever that changes.
constexpr bool FONTS_FOLLOW_SCALE = IMGUI_VERSION_NUM >= 19200;

static void adopt_fonts([[maybe_unused]] float scale) {
#if IMGUI_VERSION_NUM < 19200
    ImGui::GetIO().FontGlobalScale = 1 / scale;
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
#endif
}

static ImFont *face_of(int font) {
    ImFont *face = ImGui::GetIO().Fonts->Fonts[font];
#if IMGUI_VERSION_NUM >= 19200
    face->CurrentRasterizerDensity = ImGui::GetIO().DisplayFramebufferScale.x;
#endif
    return face;
}
