#pragma once

#include "edit/keep-change-set-private.h"
#include "edit/keep-paint.h"
#include "model/keep-part.h"

struct _KeepTransaction
{
  KeepRoom *room;
  KeepChangeSet *done; /* NULL once committed */
  KeepDirtyRegion unannounced;
  KeepProgress *progress; /* borrowed; may be NULL */
};

/* The three primitive changes. Follow one or many with keep_transaction_announce(). */
gboolean keep_transaction_put_batch (KeepTransaction *self, KeepEditBatch *batch, GError **error);
void keep_transaction_put_record (KeepTransaction *self,
                                  KeepHandle handle,
                                  KeepRecord *before,
                                  KeepRecord *after);
gboolean keep_transaction_put_header (KeepTransaction *self,
                                      const char *pointer,
                                      const char *json,
                                      GError **error);
void keep_transaction_announce (KeepTransaction *self);

gboolean keep_transaction_ensure_list (KeepTransaction *self, const char *name, GError **error);
gboolean keep_transaction_ensure_kind (KeepTransaction *self, KeepKind kind, GError **error);
gboolean keep_transaction_take_chunks (KeepTransaction *self,
                                       KeepSnapshot *other,
                                       KeepLayer layer,
                                       GError **error);
gboolean keep_require_writable_version (KeepVersion version, GError **error);
gboolean keep_transaction_put_text (
    KeepTransaction *self, KeepHandle handle, KeepRecord *before, char *text, GError **error);
KeepHandle
keep_transaction_copy_record (KeepTransaction *self, const KeepRecord *record, GError **error);
void
keep_transaction_put_read_header (KeepTransaction *self, KeepSharedText *text, KeepGameText *game);
void keep_transaction_put_header_text (KeepTransaction *self, KeepSharedText *text);
gboolean
keep_transaction_replay (KeepTransaction *self, const KeepChangeSet *changes, GError **error);

gboolean
keep_transaction_replay_batch (KeepTransaction *self, KeepEditBatch *batch, GError **error);

/* keep-edit-tiles.c */
gboolean keep_transaction_finish_paint (KeepTransaction *self,
                                        KeepEditBatch *batch,
                                        KeepRect cells,
                                        GError **error);

/* keep-edit-layers.c */
gboolean keep_transaction_ensure_layer (KeepTransaction *self, KeepLayer layer, GError **error);

/* keep-validate-cells.c */
gboolean keep_transaction_validate_cells (KeepTransaction *self,
                                          GHashTable *changes,
                                          KeepEditBatch *additions,
                                          GError **error);

/* keep-edit-game.c */
char *keep_transaction_fit_record (
    KeepTransaction *self, KeepHandle handle, const KeepRecord *before, char *text, GError **error);
gboolean keep_transaction_put_game_text (KeepTransaction *self, const char *text, GError **error);
gboolean keep_transaction_set_deep (KeepTransaction *self,
                                    const char *pointer,
                                    const char *json,
                                    GError **error);
gboolean keep_transaction_set_in_game_text (KeepTransaction *self,
                                            const char *pointer,
                                            const char *json,
                                            GError **error);

/* keep-edit-fields.c */
void keep_text_put (char **text, const char *pointer, const char *json, GError **error);
void keep_text_put_number (char **text, const char *pointer, double number, GError **error);
gboolean keep_transaction_put_value (KeepTransaction *self,
                                     KeepHandle handle,
                                     const char *pointer,
                                     const char *json,
                                     gboolean appends,
                                     GError **error);

/* keep-edit-places.c */
char *keep_make_id (KeepProfile *profile, KeepKind kind);
gboolean keep_shift_position (
    KeepProfile *profile, KeepKind kind, char **text, const double distance[2], GError **error);
char *keep_part_dup_moved (
    const KeepPart *part, KeepProfile *profile, double dx, double dy, GError **error);
KeepPart
keep_part_get_parent (const KeepPart *part, const KeepRecord *record, KeepProfile *profile);

static inline KeepGrid
keep_run_get_grid (KeepRun run)
{
  return (KeepGrid){ (gint32) run.start, (gint32) run.y, 1, (gint32) (run.end - run.start), 1 };
}

/* JavaScript writes some tiles as negative numbers. */
static inline gboolean
keep_tile_equal (KeepTile a, KeepTile b)
{
  return keep_tile_is_valid (a) && keep_tile_is_valid (b) ? (guint32) a == (guint32) b : a == b;
}
