#pragma once

#include "document/keep-document.h"

void keep_document_select_all_drawn (KeepDocument *self);
void keep_document_select_seen (KeepDocument *self,
                                const KeepRegion *region,
                                const KeepView *view,
                                const KeepView *room_view);
void keep_document_select_all_cells (KeepDocument *self);

/* Fails rather than find nothing. It may run on a worker. */
typedef KeepSelection *(*KeepFindFunc) (KeepSnapshot *snapshot, const char *text, GError **error);
typedef void (*KeepFoundFunc) (gpointer owner, const char *text);
gboolean keep_document_select_found (KeepDocument *self,
                                     KeepFindFunc find,
                                     const char *text,
                                     KeepFoundFunc found,
                                     gpointer owner,
                                     GError **error);
