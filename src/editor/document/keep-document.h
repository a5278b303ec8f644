#pragma once

#include "document/keep-comparison.h"

#define KEEP_TYPE_DOCUMENT (keep_document_get_type ())
G_DECLARE_FINAL_TYPE (KeepDocument, keep_document, KEEP, DOCUMENT, GObject)

KeepDocument *keep_document_new (KeepRoom *room);
KeepDocument *keep_document_new_for_session (KeepSession *session);
KeepSession *keep_document_get_session (KeepDocument *self);
const char *keep_document_get_path (KeepDocument *self);
KeepRoom *keep_document_get_room (KeepDocument *self);
KeepSnapshot *keep_document_get_snapshot (KeepDocument *self);
KeepProfile *keep_document_get_profile (KeepDocument *self);
KeepProfileEditor *keep_document_get_profile_editor (KeepDocument *self);
KeepHistory *keep_document_get_history (KeepDocument *self);
gboolean keep_document_is_unsupported (KeepDocument *self);
gboolean keep_document_is_read_only (KeepDocument *self);
gboolean keep_document_require_present (KeepDocument *self);
gboolean keep_document_has_games_layout (KeepDocument *self);
gboolean keep_document_has_world (KeepDocument *self);
gsize keep_document_get_undo_budget (KeepDocument *self);
KeepLayer keep_document_get_layer (KeepDocument *self);
const KeepLayerInfo *keep_document_get_layer_info (KeepDocument *self);
void keep_document_set_layer (KeepDocument *self, KeepLayer layer);

void keep_document_say (KeepDocument *self, const char *message);
void keep_document_say_done (KeepDocument *self, const char *message);
void keep_document_set_activity (KeepDocument *self, const char *label, KeepProgress *progress);

KeepTransaction *keep_document_begin (KeepDocument *self, const char *label);
void keep_document_end (KeepDocument *self, GError *error);
void keep_document_cancel (KeepDocument *self);
gboolean keep_document_is_editing (KeepDocument *self);
gboolean keep_document_is_updating (KeepDocument *self);
void keep_document_step (KeepDocument *self, int n_steps);
void keep_document_undo (KeepDocument *self);
void keep_document_redo (KeepDocument *self);

const KeepSelection *keep_document_get_selection (KeepDocument *self);
void keep_document_take_selection (KeepDocument *self, KeepSelection *selection);
void keep_document_select (KeepDocument *self, KeepHandle handle, const char *part);

const KeepRegion *keep_document_get_region (KeepDocument *self);
void keep_document_take_region (KeepDocument *self, KeepRegion *region);
GArray *keep_document_get_matches (KeepDocument *self);
void keep_document_take_matches (KeepDocument *self, GArray *matches);

KeepReport *keep_document_get_report (KeepDocument *self);
GArray *keep_document_get_problems (KeepDocument *self);
KeepComparison *keep_document_get_comparison (KeepDocument *self);
gboolean keep_document_has_conflicts (KeepDocument *self);
void keep_document_compare (KeepDocument *self,
                            KeepRoom *other,
                            const char *name,
                            gboolean is_of_conflicts);
void keep_document_stop_comparing (KeepDocument *self);
