#pragma once

#include "widgets/keep-editor.h"

GtkWidget *keep_new_drop_down (void);
void keep_shorten_drop_down (GtkDropDown *self);
void keep_name_drop_down (GtkDropDown *self, const char *name);
