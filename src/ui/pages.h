// The pages of the panel. The first has what a newcomer looks for; the groups of the settings table
// that matter in the present scene are spread over the others.
#pragma once

#include "ui/export_form.h"
#include "ui/gallery.h"
#include "ui/rows.h"
#include "ui/sound_page.h"

typedef enum {
    PAGE_HOME,
    PAGE_MOTION,
    PAGE_LOOK,
    PAGE_SOUND,
    PAGE_LIVE,
    PAGE_EXPORT,
    PAGE_SETUP, // this and the next have buttons, and no tabs
    PAGE_SEARCH,
    PAGE_COUNT
} Page;

extern const char *const page_tabs[PAGE_SETUP + 1]; // ends in NULL

// Zero is the initial state.
typedef struct {
    Rows rows;
    Gallery gallery;
    ExportForm export_form;
    SoundPage sound;
    TextEdit words, search;
    bool is_folded[SETTING_COUNT]; // a group, by its first row
} Pages;

void pages_show(Pages *pages, Page page, const UiView *view);
void pages_clear(Pages *pages);
