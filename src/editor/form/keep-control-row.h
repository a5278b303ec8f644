#pragma once

#include "document/keep-document.h"

#define KEEP_TYPE_CONTROL_ROW (keep_control_row_get_type ())
G_DECLARE_DERIVABLE_TYPE (KeepControlRow, keep_control_row, KEEP, CONTROL_ROW, AdwActionRow)

struct _KeepControlRowClass
{
  AdwActionRowClass parent_class;

  /* Shows the control's value, in place of any input. */
  void (*show_value) (KeepControlRow *self, const KeepControl *control);
  /* What the row holds now. NULL in a row that submits its input at once. */
  char *(*dup_input) (KeepControlRow *self);
};

void keep_control_row_show (KeepControlRow *self,
                            KeepDocument *document,
                            KeepForm *form,
                            const KeepControl *control);
gboolean keep_control_row_is_pending (gpointer self);
gboolean keep_control_row_apply (gpointer self);
void keep_control_row_revert (gpointer self);

/* For subclasses. */
KeepDocument *keep_control_row_get_document (gpointer self);
KeepForm *keep_control_row_get_form (gpointer self);
const KeepControl *keep_control_row_get_control (gpointer self);
void keep_control_row_set_input (gpointer self, gpointer widget);
void keep_control_row_note_input (gpointer self);
gboolean keep_control_row_submit (gpointer self, const char *text);
gboolean keep_control_row_is_showing (gpointer self);
void keep_control_row_pick (gpointer self);
