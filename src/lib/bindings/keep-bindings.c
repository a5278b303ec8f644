#include "config.h"

#include "base/keep-error-private.h"
#include "bindings/keep-bindings.h"
#include "edit/keep-change-set-private.h"
#include "edit/keep-transaction-private.h"
#include "model/keep-layers.h"

/* A copy is one more owner, and each owner frees it. */
static gpointer
share (gpointer box)
{
  return g_atomic_rc_box_acquire (box);
}

G_DEFINE_BOXED_TYPE (KeepBackup, keep_backup, keep_backup_copy, keep_backup_free)
G_DEFINE_BOXED_TYPE (KeepChangeSet, keep_change_set, share, (GBoxedFreeFunc) keep_change_set_free)
G_DEFINE_BOXED_TYPE (KeepRecord, keep_record, keep_record_ref, keep_record_unref)
G_DEFINE_BOXED_TYPE (KeepRegion,
                     keep_region,
                     (GBoxedCopyFunc) keep_region_ref,
                     (GBoxedFreeFunc) keep_region_unref)
G_DEFINE_BOXED_TYPE (KeepReport, keep_report, keep_report_ref, keep_report_unref)
G_DEFINE_BOXED_TYPE (KeepSelection, keep_selection, keep_selection_copy, keep_selection_free)
G_DEFINE_BOXED_TYPE (KeepSnapshot, keep_snapshot, keep_snapshot_ref, keep_snapshot_unref)
G_DEFINE_BOXED_TYPE (KeepTransaction,
                     keep_transaction,
                     share,
                     (GBoxedFreeFunc) keep_transaction_free)

/**
 * keep_transaction_paint_cells:
 *
 * As keep_transaction_paint().
 *
 * Returns: whether it was done
 */
gboolean
keep_transaction_paint_cells (KeepTransaction *self,
                              gint64 x,
                              gint64 y,
                              gint64 width,
                              gint64 height,
                              KeepTile tile,
                              GError **error)
{
  return keep_transaction_paint (self, (KeepRect){ x, y, width, height }, tile, error);
}

/**
 * keep_snapshot_read_tile:
 * @tile: (out): as keep_snapshot_read_tiles() gives it
 *
 * Returns: whether it could be read
 */
gboolean
keep_snapshot_read_tile (KeepSnapshot *self, gint32 x, gint32 y, KeepTile *tile, GError **error)
{
  return keep_snapshot_read_layer_tile (self, KEEP_MAIN_LAYER, x, y, tile, error);
}

/**
 * keep_transaction_paint_layer_cells:
 *
 * As keep_transaction_paint_layer().
 *
 * Returns: whether it was done
 */
gboolean
keep_transaction_paint_layer_cells (KeepTransaction *self,
                                    KeepLayer layer,
                                    gint64 x,
                                    gint64 y,
                                    gint64 width,
                                    gint64 height,
                                    KeepTile tile,
                                    GError **error)
{
  return keep_transaction_paint_layer (self, layer, (KeepRect){ x, y, width, height }, tile, error);
}

/**
 * keep_snapshot_read_layer_tile:
 * @tile: (out): as keep_snapshot_read_tiles() gives it
 *
 * Returns: whether it could be read
 */
gboolean
keep_snapshot_read_layer_tile (
    KeepSnapshot *self, KeepLayer layer, gint32 x, gint32 y, KeepTile *tile, GError **error)
{
  return keep_rect_check ((KeepRect){ x, y, 1, 1 }, error) &&
         keep_snapshot_read_tiles (self, &(KeepGrid){ x, y, 1, 1, 1, layer }, tile, error);
}

/**
 * keep_snapshot_dup_layer_ids:
 *
 * Returns: (transfer full): the ids of the layers that keep_snapshot_get_layers() gives
 */
GStrv
keep_snapshot_dup_layer_ids (KeepSnapshot *self)
{
  guint n_layers;
  const KeepLayerInfo *layers = keep_snapshot_get_layers (self, &n_layers);
  GStrv ids = g_new0 (char *, n_layers + 1);

  for (guint i = 0; i < n_layers; i++)
    ids[i] = g_strdup (keep_layer_get_id (layers[i].layer));
  return ids;
}

/**
 * keep_snapshot_dup_records:
 *
 * As keep_snapshot_list_records(), whose array frees its elements, as a binding would too.
 *
 * Returns: (transfer full) (element-type KeepRecord): the records of a kind
 */
GList *
keep_snapshot_dup_records (KeepSnapshot *self, KeepKind kind, GError **error)
{
  g_autoptr (GPtrArray) shared = keep_snapshot_list_records (self, kind, error);
  GList *records = NULL;

  for (guint i = 0; shared != NULL && i < shared->len; i++)
    records = g_list_prepend (records, keep_record_ref (shared->pdata[i]));
  return g_list_reverse (records);
}

/**
 * keep_snapshot_dup_records_by_name:
 * @kind: the name of a kind, which may be the game's own and so no member of #KeepKind
 *
 * Returns: (transfer full) (element-type KeepRecord): the records of that kind
 */
GList *
keep_snapshot_dup_records_by_name (KeepSnapshot *self, const char *kind, GError **error)
{
  KeepKind found;

  if (keep_profile_find_kind (keep_snapshot_get_profile (self), kind, &found))
    return keep_snapshot_dup_records (self, found, error);
  keep_set_error (error, KEEP_ERROR_NOT_FOUND,
                  _ ("The layout of this save has no such kind of record"));
  return NULL;
}

/**
 * keep_record_dup_text:
 *
 * Returns: (transfer full): the record as strict JSON
 */
char *
keep_record_dup_text (const KeepRecord *self)
{
  return keep_json_dup_strict (keep_record_get_json (self));
}
