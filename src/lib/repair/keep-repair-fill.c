/* Fills what a room has lost from a sound copy of it. What survived always wins. */

#include "config.h"

#include "base/keep-wording.h"
#include "edit/keep-edit-layers-private.h"
#include "model/keep-part.h"
#include "repair/keep-repair-copy-private.h"
#include "repair/keep-repair-fill-private.h"
#include "repair/keep-repair-goods-private.h"
#include "repair/keep-repair-missing-private.h"
#include "repair/keep-repair-notes-private.h"
#include "repair/keep-repair-private.h"
#include "repair/keep-salvage-rows-private.h"
#include "repair/salvage/keep-list-guess-private.h"

typedef struct
{
  KeepRepair *repair;
  KeepTransaction *transaction;
  KeepSnapshot *copy;
  KeepSnapshot *room; /* before anything was filled in */
  GArray *filled;     /* the handles of the records that came from it */

  KeepEditBatch *batch;
  KeepLayer layer; /* of the last edit */
  gboolean layer_may_have_lost;
  gulong n_edits;
  KeepRect cells;
} Filler;

static gboolean
fill_header (Filler *self, GError **error)
{
  for (KeepJsonIter iter = keep_json_iter (self->copy->header); keep_json_iter_next (&iter);)
    {
      g_autofree char *pointer = keep_json_iter_dup_pointer (&iter, "");
      g_autofree char *value =
          keep_json_dup_strict (keep_json_lookup (self->copy->header, pointer));

      if (keep_snapshot_is_bulk_member (self->copy, iter.key, iter.value) ||
          (self->repair->has_survivors && g_str_equal (pointer, "/terrainRv")) ||
          keep_json_lookup (self->transaction->room->snapshot->header, pointer).text != NULL)
        continue;
      if (!keep_transaction_put_header (self->transaction, pointer, value, error))
        return FALSE;
      keep_repair_note_taken (self->repair, pointer);
    }
  return TRUE;
}

/* A list that survived whole has lost nothing, and one that is absent was lost only if its name can
 * have been. */
static gboolean
may_have_lost (Filler *self, int list)
{
  gboolean is_there =
      keep_json_member (self->room->header, keep_list_get_name (self->copy->profile, list)).text !=
      NULL;

  return (self->repair->whole & keep_list_get_bit (list)) == 0 &&
         (is_there || self->repair->may_lack_members);
}

static gboolean
may_have_lost_edits (Filler *self, KeepLayer layer)
{
  const KeepLayerInfo *survivor = keep_snapshot_get_layer (self->room, layer);

  /* Where the losses are known by name, keep_repair_may_lack_cell() decides for each cell. */
  if (layer == KEEP_MAIN_LAYER || self->repair->lost != NULL)
    return may_have_lost (self, KEEP_LIST_TERRAIN);
  if (g_hash_table_contains (self->repair->damaged_layers, keep_layer_get_id (layer)))
    return TRUE;
  return (survivor == NULL || !survivor->is_stored) && may_have_lost (self, KEEP_LIST_LAYERS);
}

static void
add_missing_edit (
    KeepLayer layer, gint32 x, gint32 y, KeepTile tile, KeepTile survivor, gpointer user_data)
{
  Filler *self = user_data;

  if (layer != self->layer)
    self->layer_may_have_lost = may_have_lost_edits (self, layer);
  self->layer = layer;
  if (survivor != KEEP_TILE_NONE || !self->layer_may_have_lost ||
      !keep_repair_may_lack_cell (self->repair, layer, x, y))
    return;
  keep_edit_batch_add (self->batch, layer, x, y, tile);
  self->cells = keep_rect_union (self->cells, (KeepRect){ x, y, 1, 1 });
  self->n_edits++;
}

/* Whether the room has nothing of the layer's entry in `layers` but its id and its edits. */
static gboolean
has_lost_entry (Filler *self, KeepLayer layer)
{
  const char *id = keep_layer_get_id (layer);

  for (KeepJsonIter iter = keep_json_iter (keep_json_member (self->room->header, "layers"));
       keep_json_iter_next (&iter);)
    if (keep_json_is_string (keep_json_member (iter.value, "id"), id))
      return layer != KEEP_MAIN_LAYER && keep_json_count (iter.value) == 2 &&
             g_hash_table_contains (self->repair->damaged_layers, id);
  return may_have_lost (self, KEEP_LIST_LAYERS);
}

static guint
get_position (KeepTransaction *transaction, KeepLayer layer)
{
  guint n_layers;
  const KeepLayerInfo *layers = keep_snapshot_get_layers (transaction->room->snapshot, &n_layers);
  const KeepLayerInfo *info = keep_snapshot_get_layer (transaction->room->snapshot, layer);

  return info != NULL ? (guint) (info - layers) : G_MAXUINT;
}

/* Puts back the members of a layer's entry that the room's lacks. */
static gboolean
restore_members (KeepTransaction *transaction, const KeepLayerInfo *old, GError **error)
{
  for (KeepJsonIter iter = keep_json_iter (old->json); keep_json_iter_next (&iter);)
    {
      KeepJson entry = keep_snapshot_get_layer (transaction->room->snapshot, old->layer)->json;
      g_autofree char *name = keep_json_dup_string (iter.key);
      g_autofree char *value = g_strndup (iter.value.text, iter.value.length);

      if (name != NULL && !g_str_equal (name, "id") &&
          keep_json_member (entry, name).text == NULL &&
          !keep_transaction_put_layer_member (transaction, old->layer, name, value, error))
        return FALSE;
    }
  return TRUE;
}

/* Gives a layer its name and look, and moves it to just in front of the first @n_behind others. */
static gboolean
restore_layer (KeepTransaction *transaction,
               const KeepLayerInfo *old,
               guint n_behind,
               GError **error)
{
  KeepLayer layer = old->layer;
  const KeepLayerInfo *now;

  if (old->type == KEEP_LAYER_TILES
          ? layer != KEEP_MAIN_LAYER && !keep_transaction_ensure_layer (transaction, layer, error)
          : get_position (transaction, layer) == G_MAXUINT &&
                !keep_transaction_add_typed_layer (transaction, old->type,
                                                   keep_layer_get_id (layer), NULL, error))
    return FALSE;
  now = keep_snapshot_get_layer (transaction->room->snapshot, layer);
  if (!g_str_equal (old->name, now->name) &&
      !keep_transaction_set_layer_name (transaction, layer, old->name, error))
    return FALSE;
  n_behind -= get_position (transaction, layer) < n_behind;
  return keep_transaction_set_layer_look (transaction, layer, &old->look, error) &&
         (get_position (transaction, layer) == n_behind ||
          keep_transaction_move_layer (transaction, layer, n_behind, error)) &&
         restore_members (transaction, old, error);
}

static gboolean
restore_layers (Filler *self, GError **error)
{
  guint n_layers;
  const KeepLayerInfo *layers = keep_snapshot_get_layers (self->copy, &n_layers);
  gboolean has_list = keep_are_our_layers (keep_json_member (self->copy->header, "layers"));
  guint n_behind = 0;

  for (guint i = 0; has_list && i < n_layers; i++)
    {
      if (layers[i].is_stored && has_lost_entry (self, layers[i].layer) &&
          !restore_layer (self->transaction, &layers[i], n_behind, error))
        return FALSE;
      if (get_position (self->transaction, layers[i].layer) != G_MAXUINT)
        n_behind = get_position (self->transaction, layers[i].layer) + 1;
    }
  return TRUE;
}

static gboolean
fill_terrain (Filler *self, GError **error)
{
  g_autoptr (KeepEditBatch) batch = keep_edit_batch_new ();
  g_autofree char *what = NULL;

  self->batch = batch;
  self->layer = KEEP_ALL_LAYERS;
  if (!keep_snapshot_foreach_new_edit (self->copy, self->transaction->room->snapshot,
                                       add_missing_edit, self, error))
    return FALSE;
  what = g_strdup_printf (ngettext ("%lu edit within %s", "%lu edits within %s", self->n_edits),
                          self->n_edits, keep_word_rect (self->cells).text);
  if (self->n_edits == 0 || !keep_repair_offer (self->repair, "terrain", what))
    return TRUE;
  return restore_layers (self, error) &&
         keep_transaction_put_batch (self->transaction, batch, error);
}

static void
name_record (Filler *self, const KeepRecord *record, gboolean is_taken)
{
  g_autofree char *date = keep_backup_dup_date (self->repair->backup);
  g_autofree char *title = NULL;
  KeepPart part;

  keep_record_find_part (record, self->copy->profile, "", &part);
  title = keep_part_dup_title (&part);
  keep_note_set_text (keep_repair_add_note (
                          self->repair, KEEP_NOTE_BACKUP,
                          is_taken ? _ ("%s “%s” was taken from the backup of %s")
                                   : _ ("%s “%s” can be taken from the backup of %s"),
                          keep_profile_get_kind_noun (self->copy->profile, part.kind), title, date),
                      part.json, FALSE);
}

/* A game's list may be lost with the chunk or room that it lay in. */
static gboolean
take_record (Filler *self, const KeepRecord *record, GError **error)
{
  g_autoptr (GError) refusal = NULL;
  KeepHandle handle = keep_transaction_copy_record (self->transaction, record, &refusal);

  if (handle == 0 && !keep_profile_has_games_layout (self->copy->profile))
    {
      g_propagate_error (error, g_steal_pointer (&refusal));
      return FALSE;
    }
  name_record (self, record, handle != 0);
  if (handle != 0)
    g_array_append_val (self->filled, handle);
  else
    keep_repair_add_note (self->repair, KEEP_NOTE_LOST, _ ("A record could not be filled in: %s"),
                          refusal->message);
  return TRUE;
}

static void
name_doubtful (Filler *self, const KeepRecord *record)
{
  g_autofree char *title = NULL;
  KeepPart part;

  keep_record_find_part (record, self->copy->profile, "", &part);
  title = keep_part_dup_title (&part);
  keep_note_set_text (
      keep_repair_add_note (self->repair, KEEP_NOTE_LOST,
                            _ ("“%s” is not filled in from the backup: it has no id, and "
                               "may be a survivor that has moved and changed since"),
                            title),
      part.json, FALSE);
}

static gboolean
fill_records (Filler *self, KeepKind kind, GError **error)
{
  g_autoptr (GPtrArray) survivors =
      keep_snapshot_share_records (self->transaction->room->snapshot, kind, error);
  g_autoptr (GPtrArray) old =
      survivors != NULL ? keep_snapshot_share_records (self->copy, kind, error) : NULL;
  g_autoptr (GPtrArray) doubtful = g_ptr_array_new ();
  g_autoptr (GPtrArray) missing =
      old != NULL
          ? keep_repair_list_missing (self->repair, self->copy->profile, survivors, old, doubtful)
          : NULL;
  g_autofree char *what = NULL;
  gboolean is_taken;

  for (guint i = 0; i < doubtful->len; i++)
    name_doubtful (self, doubtful->pdata[i]);
  if (missing == NULL || missing->len == 0)
    return missing != NULL;
  what = g_strdup_printf ("%s (%u)", keep_profile_get_kind_title (self->copy->profile, kind),
                          missing->len);
  is_taken = keep_repair_offer (self->repair,
                                keep_profile_get_kind_name (self->copy->profile, kind), what);
  for (guint i = 0; i < missing->len; i++)
    if (!is_taken)
      name_record (self, missing->pdata[i], FALSE);
    else if (!take_record (self, missing->pdata[i], error))
      return FALSE;
  return TRUE;
}

/* Offers the records of the @damaged kinds that only @copy has. Those of the @filled kinds have
 * members from it already. */
gboolean
keep_repair_fill_records (KeepRepair *self,
                          KeepTransaction *transaction,
                          KeepSnapshot *copy,
                          KeepKinds damaged,
                          KeepKinds filled,
                          GError **error)
{
  g_autoptr (GArray) handles = g_array_new (FALSE, FALSE, sizeof (KeepHandle));
  Filler filler = { self, transaction, copy, .filled = handles };

  for (KeepKind kind = 0; kind < MIN (copy->n_kinds, transaction->room->snapshot->n_kinds); kind++)
    {
      g_autoptr (GPtrArray) records =
          (filled & KEEP_KIND_BIT (kind)) != 0
              ? keep_snapshot_share_records (transaction->room->snapshot, kind, NULL)
              : NULL;

      for (guint i = 0; records != NULL && i < records->len; i++)
        g_array_append_vals (handles, &(KeepHandle){ keep_record_get_handle (records->pdata[i]) },
                             1);
      if ((damaged & KEEP_KIND_BIT (kind)) != 0 && keep_profile_has_kind (copy->profile, kind) &&
          !fill_records (&filler, kind, error))
        return FALSE;
    }
  return handles->len == 0 || keep_repair_withhold_goods (self, transaction, copy, handles, error);
}

/* For a room in our own format. */
gboolean
keep_repair_fill (KeepRepair *self, KeepTransaction *transaction, GError **error)
{
  g_autoptr (KeepSnapshot) room = keep_snapshot_ref (transaction->room->snapshot);
  g_autoptr (KeepSnapshot) copy = NULL;
  Filler filler = { self, transaction, self->copy->snapshot, room };
  KeepKinds damaged = 0;

  keep_repair_note_copy (self);
  if ((self->may_lack_members && !fill_header (&filler, error)) ||
      !keep_repair_migrate_copy (self, transaction->room->snapshot, &copy, error))
    return FALSE;
  if (copy == NULL)
    return TRUE;
  filler.copy = copy;
  for (KeepKind kind = 0; kind < copy->n_kinds; kind++)
    damaged |= may_have_lost (&filler, (int) kind) ? KEEP_KIND_BIT (kind) : 0;
  return fill_terrain (&filler, error) &&
         keep_repair_fill_records (self, transaction, copy, damaged, 0, error);
}
