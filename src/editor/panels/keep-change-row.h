#pragma once

#include "document/keep-document.h"

#define KEEP_TYPE_CHANGE_ROW (keep_change_row_get_type ())

G_DECLARE_FINAL_TYPE (KeepChangeRow, keep_change_row, KEEP, CHANGE_ROW, GtkBox)

GtkWidget *keep_change_row_new (KeepDocument *document, GtkListItem *item);
