/* Brings back a backup, or a part of it or of a past moment, as one undo step. */

#pragma once

#include "document/keep-document.h"
#include "widgets/keep-value-picker.h"

typedef struct
{
  GtkWidget *owner; /* of the dialog that says what became of goods */
  KeepDocument *document;
  const KeepBackup *backup; /* NULL to restore a selection from the journal */
  KeepRestoreFlags flags;
  gint64 at; /* the moment of the journal */
} KeepRestoreRequest;

void keep_restore_room (KeepRestoreRequest request);
void keep_restore_selection (KeepRestoreRequest request);
void keep_restore_player (KeepRestoreRequest request, const char *id);
void
keep_restore_choose_player (KeepRestoreRequest request, GtkWidget *button, KeepPickedFunc func);
