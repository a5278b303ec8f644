#pragma once

#include "document/keep-document.h"

#define KEEP_TYPE_DIALOG (keep_dialog_get_type ())
G_DECLARE_DERIVABLE_TYPE (KeepDialog, keep_dialog, KEEP, DIALOG, AdwWindow)

struct _KeepDialogClass
{
  AdwWindowClass parent_class;

  /* On failure the dialog stays open, and shows the error. FALSE without an error means that
   * keep_dialog_set_field() concludes the dialog. */
  gboolean (*accept) (KeepDialog *self, GError **error);
};

void keep_dialog_present (gpointer self, GtkWidget *parent);
void keep_dialog_set_problem (gpointer self, const GError *error);
void keep_dialog_set_field (gpointer self,
                            KeepDocument *document,
                            KeepHandle handle,
                            const char *pointer,
                            const char *json);
