#pragma once

#include "widgets/keep-editor.h"

#define KEEP_TYPE_DOCUMENT (keep_document_get_type ())
G_DECLARE_FINAL_TYPE (KeepDocument, keep_document, KEEP, DOCUMENT, GObject)

/* An edit that may take long. It runs on a worker, in a fork of the room. */
typedef struct
{
  gboolean (*run) (KeepTransaction *transaction,
                   gpointer data,
                   KeepProgress *progress,
                   GError **error);
  void (*done) (KeepDocument *self, gpointer data); /* after success; may be NULL */
  GDestroyNotify free_data;
} KeepLongEdit;

KeepDocument *keep_document_new (KeepRoom *room);
void keep_document_set_path (KeepDocument *self, const char *path);
const char *keep_document_get_path (KeepDocument *self);
KeepRoom *keep_document_get_room (KeepDocument *self);
KeepSnapshot *keep_document_get_snapshot (KeepDocument *self);
KeepProfile *keep_document_get_profile (KeepDocument *self);
KeepHistory *keep_document_get_history (KeepDocument *self);
gboolean keep_document_is_read_only (KeepDocument *self);
gboolean keep_document_has_games_layout (KeepDocument *self);
gboolean keep_document_has_world (KeepDocument *self);

void keep_document_say (KeepDocument *self, const char *message);

KeepTransaction *keep_document_begin (KeepDocument *self, const char *label);
void keep_document_end (KeepDocument *self, GError *error);
void keep_document_cancel (KeepDocument *self);
gboolean keep_document_set_field (
    KeepDocument *self, KeepHandle handle, const char *pointer, const char *json, GError **error);
char *keep_document_dup_field (KeepDocument *self, KeepHandle handle, const char *pointer);
void keep_document_edit_long (KeepDocument *self,
                              const char *label,
                              const KeepLongEdit *edit,
                              gpointer data);
KeepStore *keep_document_apply_update (KeepDocument *self, KeepReload *update);
gboolean keep_document_is_updating (KeepDocument *self);
void keep_document_undo (KeepDocument *self);
void keep_document_redo (KeepDocument *self);

const KeepSelection *keep_document_get_selection (KeepDocument *self);
void keep_document_take_selection (KeepDocument *self, KeepSelection *selection);
void keep_document_select (KeepDocument *self, KeepHandle handle, const char *part);
void keep_document_reveal (KeepDocument *self, KeepRect cells);
void keep_document_visit (KeepDocument *self, KeepRect cells);
void keep_document_reveal_field (KeepDocument *self, KeepHandle handle, const char *pointer);

const KeepRegion *keep_document_get_region (KeepDocument *self);
void keep_document_take_region (KeepDocument *self, KeepRegion *region);
GArray *keep_document_get_matches (KeepDocument *self);
void keep_document_take_matches (KeepDocument *self, GArray *matches);

KeepReport *keep_document_get_report (KeepDocument *self);

/* keep-document-layers.c */
KeepLayer keep_document_get_layer (KeepDocument *self);
const KeepLayerInfo *keep_document_get_layer_info (KeepDocument *self);
void keep_document_set_layer (KeepDocument *self, KeepLayer layer);
gboolean keep_document_may_read_layer (KeepDocument *self);
gboolean keep_document_may_paint (KeepDocument *self);
gboolean keep_document_stores_layers (KeepDocument *self, GError **reason);
void keep_document_set_layer_look (KeepDocument *self,
                                   const char *label,
                                   KeepLayer layer,
                                   KeepLayerLook look);
