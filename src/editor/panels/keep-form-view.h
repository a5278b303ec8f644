#pragma once

#include "document/keep-document.h"

#define KEEP_TYPE_FORM_VIEW (keep_form_view_get_type ())
G_DECLARE_FINAL_TYPE (KeepFormView, keep_form_view, KEEP, FORM_VIEW, GtkBox)

void keep_form_view_show (KeepFormView *self, KeepDocument *document, const KeepPartRef *subject);
gboolean keep_form_view_apply (KeepFormView *self);
gboolean keep_form_view_revert_focused (GtkWindow *window);
gboolean keep_form_view_is_pending (GtkWindow *window);
