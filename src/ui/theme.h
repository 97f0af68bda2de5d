// The colours and measures that all of the interface shares.
#pragma once

#define INK_CARD 0x111219f6U
#define INK_POPUP 0x1c1e29ffU
#define INK_EDGE 0xffffff17U
#define INK_CONTROL 0xffffff10U
#define INK_HOVER 0xffffff20U
#define INK_CHOSEN 0xffffff2eU
#define INK_TEXT 0xf1f2f8ffU
#define INK_LABEL 0xc2c5d4ffU
#define INK_MUTED 0x8a8fa6ffU
#define INK_ACCENT 0x8fb0ffffU
#define INK_ON_ACCENT 0x0d1226ffU
#define INK_ALERT 0xff6f7dffU
#define INK_LIVE 0x5fe0a0ffU

enum {
    MARGIN = 12, // between a card and the window's edge
    PADDING = 14,
    GAP = 6,
    CARD_RADIUS = 14,
    CONTROL_RADIUS = 7,
    ROW_HEIGHT = 28,
    SLIDER_INSET = 7, // from a slider's box to its track
    PANEL_WIDTH = 304,
};
