// The user's files and words, in the order in which they play.
#pragma once

#include "ui/view.h"

void shape_list_show(const UiView *view);
