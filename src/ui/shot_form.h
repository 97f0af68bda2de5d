// The part of the panel that makes a shot or a show from moments.
#pragma once

#include "ui/view.h"

void shot_form_show(const UiView *view, BoardKind kind);
