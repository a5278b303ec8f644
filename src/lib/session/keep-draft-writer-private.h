#pragma once

#include "session/keep-draft.h"

#define KEEP_TYPE_DRAFT_WRITER (keep_draft_writer_get_type ())
G_DECLARE_FINAL_TYPE (KeepDraftWriter, keep_draft_writer, KEEP, DRAFT_WRITER, GObject)

KeepDraftWriter *keep_draft_writer_new (KeepRoom *room, KeepStore *store, KeepDraft *draft);
void keep_draft_writer_set_store (KeepDraftWriter *self, KeepStore *store);
void keep_draft_writer_set_paused (KeepDraftWriter *self, gboolean is_paused);
void keep_draft_writer_write_soon (KeepDraftWriter *self);
void keep_draft_writer_write_now (KeepDraftWriter *self);
void keep_draft_writer_discard (KeepDraftWriter *self);
