// Makes a shot without typing: keep moments, give the seconds between them, and play it.
#pragma once

#include "ui/view.h"

void shot_form_show(const UiView *view);
