/* Fills what a room has lost from a sound copy of it. What survived always wins. */

#include "config.h"

#include "model/keep-base-private.h"
#include "model/keep-part.h"
#include "repair/keep-repair-private.h"
#include "storage/backup/keep-backup-private.h"

typedef struct
{
  KeepRepair *repair;
  KeepTransaction *transaction;
  KeepSnapshot *copy;
  char *date;

  KeepEditBatch *batch;
  gulong n_edits;
  KeepRect cells;
} Filler;

/* Under another seed, the copy's edits would lie on other ground. */
static KeepRoom *
load_copy (KeepRepair *self, const KeepBackup *backup, KeepJson ours, GError **error)
{
  g_autoptr (KeepRoom) copy = keep_backup_load (backup, self->profile, self->progress, error);
  guint64 seeds[2];

  if (copy == NULL ||
      !keep_backup_check_same_room (backup, copy->snapshot->header, self->path, ours, error) ||
      !keep_version_check_writable (copy->snapshot->version, error))
    return NULL;
  if (keep_read_seed (keep_json_member (ours, "seed"), &seeds[0]) &&
      keep_read_seed (keep_json_member (copy->snapshot->header, "seed"), &seeds[1]) &&
      seeds[0] != seeds[1])
    {
      keep_set_error (error, KEEP_ERROR_OTHER_ROOM,
                      _ ("This is a backup of another room: its seed differs"));
      keep_file_prefix_error (error, backup->path);
      return NULL;
    }
  return g_steal_pointer (&copy);
}

/* Sets @copy to the one that the user named, which must serve, or else to the latest that does, if
 * any. */
static gboolean
choose_copy (KeepRepair *self, KeepJson ours, KeepRoom **copy, GError **error)
{
  const char *from = self->choices->from;

  for (guint i = 0; *copy == NULL && i < self->backups->len; i++)
    {
      const KeepBackup *backup = self->backups->pdata[i];
      g_autoptr (GError) refusal = NULL;

      if (from != NULL && !g_str_equal (backup->path, from))
        continue;
      *copy = load_copy (self, backup, ours, &refusal);
      if (*copy != NULL)
        self->backup = backup;
      else if (from != NULL || g_error_matches (refusal, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        {
          g_propagate_error (error, g_steal_pointer (&refusal));
          return FALSE;
        }
      else
        keep_repair_note (self, KEEP_NOTE_BACKUP, _ ("Not used: %s"), refusal->message);
    }
  return TRUE;
}

static gboolean
fill_header (Filler *self, GError **error)
{
  for (KeepJsonIter iter = keep_json_iter (self->copy->header); keep_json_iter_next (&iter);)
    {
      g_autofree char *pointer = keep_json_iter_dup_pointer (&iter, "");
      g_autofree char *value =
          keep_json_dup_strict (keep_json_lookup (self->copy->header, pointer));

      if (keep_is_bulk_member (iter.key, iter.value) ||
          keep_json_lookup (self->transaction->room->snapshot->header, pointer).text != NULL)
        continue;
      if (!keep_transaction_put_header (self->transaction, pointer, value, error))
        return FALSE;
      keep_repair_note (self->repair, KEEP_NOTE_BACKUP, _ ("%s was taken from the backup of %s"),
                        pointer, self->date);
    }
  return TRUE;
}

/* Notes the offer, and is whether the user has taken it. */
static gboolean
offer (Filler *self, int list, const char *what)
{
  gboolean is_taken = keep_is_chosen (self->repair->choices->fill, keep_list_get_name (list));

  keep_note_set_choice (
      keep_repair_note (self->repair, is_taken ? KEEP_NOTE_BACKUP : KEEP_NOTE_QUESTION,
                        is_taken
                            ? _ ("%s: filled in from the backup of %s")
                            : _ ("%s: in the backup of %s, and lost here or else removed since"),
                        what, self->date),
      KEEP_CHOICE_FILL, keep_list_get_name (list));
  return is_taken;
}

static void
add_missing_edit (
    KeepLayer layer, gint32 x, gint32 y, KeepTile tile, KeepTile survivor, gpointer user_data)
{
  Filler *self = user_data;

  if (survivor != KEEP_TILE_NONE || !keep_repair_may_lack_cell (self->repair, layer, x, y))
    return;
  keep_edit_batch_add (self->batch, layer, x, y, tile);
  self->cells = keep_rect_union (self->cells, (KeepRect){ x, y, 1, 1 });
  self->n_edits++;
}

static gboolean
fill_terrain (Filler *self, GError **error)
{
  g_autoptr (KeepEditBatch) batch = keep_edit_batch_new ();
  g_autofree char *what = NULL;

  self->batch = batch;
  if (!keep_snapshot_foreach_new_edit (self->copy, self->transaction->room->snapshot,
                                       add_missing_edit, self, error))
    return FALSE;
  what = g_strdup_printf (
      ngettext ("%lu edit within %d,%d,%d,%d", "%lu edits within %d,%d,%d,%d", self->n_edits),
      self->n_edits, (int) self->cells.x, (int) self->cells.y,
      (int) MIN (self->cells.width, G_MAXINT), (int) MIN (self->cells.height, G_MAXINT));
  if (self->n_edits == 0 || !offer (self, KEEP_LIST_TERRAIN, what))
    return TRUE;
  return keep_transaction_put_batch (self->transaction, batch, error);
}

static void
name_record (Filler *self, const KeepRecord *record, gboolean is_taken)
{
  g_autofree char *title = NULL;
  KeepPart part;

  keep_record_find_part (record, self->repair->profile, "", &part);
  title = keep_part_dup_title (&part);
  keep_note_set_text (keep_repair_note (self->repair, KEEP_NOTE_BACKUP,
                                        is_taken ? _ ("%s “%s” was taken from the backup of %s")
                                                 : _ ("%s “%s” can be taken from the backup of %s"),
                                        keep_kind_get_noun (part.kind), title, self->date),
                      part.json, FALSE);
}

static gboolean
are_of_one_type (const KeepRecord *a, const KeepRecord *b)
{
  g_autofree char *first = keep_part_dup_type (
      &(KeepPart){ keep_record_get_json (a), .kind = keep_record_get_kind (a) });
  g_autofree char *second = keep_part_dup_type (
      &(KeepPart){ keep_record_get_json (b), .kind = keep_record_get_kind (b) });

  return g_strcmp0 (first, second) == 0 &&
         keep_json_member (keep_record_get_json (a), "id").text == NULL &&
         keep_json_member (keep_record_get_json (b), "id").text == NULL;
}

/* The records of @old that no survivor is, and that can have been lost. */
static GPtrArray *
list_missing (Filler *self, GPtrArray *survivors, GPtrArray *old)
{
  g_auto (KeepMatching) matching =
      keep_match_records (survivors, old, self->repair->profile, KEEP_REACH_NONE);
  KeepMatch *ours = matching.sides[KEEP_BEFORE];
  KeepMatch *theirs = matching.sides[KEEP_AFTER];
  GPtrArray *missing = g_ptr_array_new ();

  /* A game keeps its entities in order, so one of the same type in the same place of the list has
   * moved, however far. */
  for (guint i = 0; i < survivors->len; i++)
    {
      guint other = i == 0 ? 0 : ours[i - 1].partner + 1;

      if (ours[i].partner == KEEP_NO_MATCH && (i == 0 || other > 0) && other < old->len &&
          theirs[other].partner == KEEP_NO_MATCH &&
          are_of_one_type (survivors->pdata[i], old->pdata[other]))
        {
          ours[i].partner = other;
          theirs[other].partner = i;
        }
    }
  for (guint i = 0; i < old->len; i++)
    if (theirs[i].partner == KEEP_NO_MATCH &&
        keep_repair_may_lack_record (self->repair, old->pdata[i]))
      g_ptr_array_add (missing, old->pdata[i]);
  return missing;
}

static gboolean
fill_records (Filler *self, KeepKind kind, GError **error)
{
  g_autoptr (GPtrArray) survivors =
      keep_snapshot_list_records (self->transaction->room->snapshot, kind, error);
  g_autoptr (GPtrArray) old =
      survivors != NULL ? keep_snapshot_list_records (self->copy, kind, error) : NULL;
  g_autoptr (GPtrArray) missing = old != NULL ? list_missing (self, survivors, old) : NULL;
  g_autofree char *what = NULL;
  gboolean is_taken;

  if (missing == NULL || missing->len == 0)
    return missing != NULL;
  what = g_strdup_printf ("%s (%u)", keep_kind_get_title (kind), missing->len);
  is_taken = offer (self, kind, what);
  for (guint i = 0; i < missing->len; i++)
    {
      name_record (self, missing->pdata[i], is_taken);
      if (is_taken && !keep_transaction_copy_record (self->transaction, missing->pdata[i], error))
        return FALSE;
    }
  return TRUE;
}

/* A list that survived whole has lost nothing, and one that is absent was lost only if its name can
 * have been. */
static gboolean
may_have_lost (Filler *self, int list)
{
  gboolean is_there =
      keep_json_member (self->transaction->room->snapshot->header, keep_list_get_name (list))
          .text != NULL;

  return (self->repair->whole & KEEP_KIND_BIT (list)) == 0 &&
         (is_there || self->repair->may_lack_members);
}

gboolean
keep_repair_fill (KeepRepair *self, KeepTransaction *transaction, GError **error)
{
  g_autoptr (KeepRoom) copy = NULL;
  g_autofree char *date = NULL;
  Filler filler = { self, transaction };

  if (!choose_copy (self, transaction->room->snapshot->header, &copy, error))
    return FALSE;
  if (copy == NULL)
    return TRUE;
  filler.copy = copy->snapshot;
  filler.date = date = keep_backup_dup_date (self->backup);
  keep_repair_note (self, KEEP_NOTE_BACKUP, _ ("%s is a sound copy of this room, from %s"),
                    self->backup->path, date);

  if ((self->may_lack_members && !fill_header (&filler, error)) ||
      (may_have_lost (&filler, KEEP_LIST_TERRAIN) && !fill_terrain (&filler, error)))
    return FALSE;
  for (KeepKind kind = 0; kind < KEEP_N_KINDS; kind++)
    if (may_have_lost (&filler, kind) && !fill_records (&filler, kind, error))
      return FALSE;
  return TRUE;
}
