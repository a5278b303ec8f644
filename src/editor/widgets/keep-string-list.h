#pragma once

#include <gtk/gtk.h>

void keep_string_list_update (GtkStringList *self, const char *const *strings);
