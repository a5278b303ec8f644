#pragma once

#include "widgets/keep-editor.h"

#define KEEP_TYPE_DIALOG (keep_dialog_get_type ())
G_DECLARE_DERIVABLE_TYPE (KeepDialog, keep_dialog, KEEP, DIALOG, AdwWindow)

struct _KeepDialogClass
{
  AdwWindowClass parent_class;

  /* On failure the dialog stays open, and shows the error. */
  gboolean (*accept) (KeepDialog *self, GError **error);
};

void keep_dialog_present (gpointer self, GtkWidget *parent);
void keep_dialog_set_problem (gpointer self, const GError *error);
