#pragma once

#include "document/keep-document.h"
#include "document/keep-past.h"

KeepPast *keep_document_get_past (KeepDocument *self);
KeepRoom *keep_document_get_shown_room (KeepDocument *self);
gint64 keep_document_get_moment (KeepDocument *self);
void keep_document_show_moment (KeepDocument *self, gint64 at);
KeepJournal *keep_document_dup_journal (KeepDocument *self);
