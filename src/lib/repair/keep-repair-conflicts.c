/* A file with a merge's conflict markers is two rooms. All that either holds is kept; where they
 * clash, the user chooses. */

#include "config.h"

#include "base/keep-secrets.h"
#include "base/keep-text.h"
#include "repair/keep-repair-private.h"

static gboolean
is_marker (const char *line, const char *end, char mark)
{
  const char marker[] = { mark, mark, mark, mark, mark, mark, mark, '\0' };

  return keep_starts_with (line, end, marker);
}

/* One side, with the rest blanked out so that every byte keeps its place; NULL if the text has no
 * markers. */
GBytes *
keep_take_conflict_side (GBytes *text, gboolean theirs)
{
  gsize size;
  const char *original = g_bytes_get_data (text, &size);
  char *copy;
  gboolean is_blanked = FALSE;
  gboolean is_within = FALSE;

  if (size == 0 || (!is_marker (original, original + size, '<') &&
                    memmem (original, size, "\n<<<<<<<", 8) == NULL))
    return NULL;
  copy = g_memdup2 (original, size);
  for (char *line = copy, *end; line < copy + size; line = end + 1)
    {
      char mark = *line;
      gboolean is_mark;

      end = memchr (line, '\n', copy + size - line);
      end = end != NULL ? end : copy + size - 1;
      is_mark = keep_is_one_of (mark, is_within ? "|=>" : "<") && is_marker (line, end + 1, mark);
      if (is_mark)
        {
          is_within = mark != '>';
          is_blanked = mark == '|' || mark == (theirs ? '<' : '=');
        }
      if (is_mark || is_blanked)
        memset (line, ' ', end - line + (*end != '\n'));
    }
  return g_bytes_new_take (copy, size);
}

typedef struct
{
  KeepRepair *repair;
  KeepTransaction *transaction;
  KeepSnapshot *ours;
  KeepEditBatch *batch;
} Joiner;

static char *
dup_shown (const char *subject, const char *json)
{
  g_autofree char *masked = keep_is_secret_field (subject, strlen (subject), json, strlen (json))
                                ? g_strdup (KEEP_MASK)
                                : keep_text_dup_masked (json, -1);

  return keep_text_dup_printable (masked, 400);
}

/* Notes the conflict, and is whether the second side wins it. */
static gboolean
clash (Joiner *self, const char *subject, const char *ours, const char *theirs)
{
  const KeepRepairChoices *choices = self->repair->choices;
  gboolean takes_theirs = keep_is_chosen (choices->theirs, subject);
  g_autofree char *first = dup_shown (subject, ours);
  g_autofree char *second = dup_shown (subject, theirs);

  keep_note_set_choice (
      keep_repair_note (
          self->repair, takes_theirs || choices->ours ? KEEP_NOTE_MENDED : KEEP_NOTE_QUESTION,
          takes_theirs
              ? _ ("Conflict at %s: the first side has %s, and the second, which was taken, %s")
              : _ ("Conflict at %s: the first side, which was taken, has %s, and the second %s"),
          subject, first, second),
      KEEP_CHOICE_SIDE, subject);
  return takes_theirs;
}

static void
join_edit (KeepLayer layer, gint32 x, gint32 y, KeepTile tile, KeepTile ours, gpointer user_data)
{
  Joiner *self = user_data;
  g_autofree char *cell = g_strdup_printf ("%d,%d", x, y);
  g_autofree char *first = g_strdup_printf ("%" G_GINT64_FORMAT, ours);
  g_autofree char *second = g_strdup_printf ("%" G_GINT64_FORMAT, tile);

  if (ours == KEEP_TILE_NONE ||
      ((guint32) ours != (guint32) tile && clash (self, cell, first, second)))
    keep_edit_batch_add (self->batch, layer, x, y, tile);
}

static gboolean
join_header (Joiner *self, KeepJson theirs, GError **error)
{
  for (KeepJsonIter iter = keep_json_iter (theirs); keep_json_iter_next (&iter);)
    {
      g_autofree char *pointer = keep_json_iter_dup_pointer (&iter, "");
      g_autofree char *first =
          keep_json_dup_strict (keep_json_lookup (self->ours->header, pointer));
      g_autofree char *second = keep_json_dup_strict (keep_json_lookup (theirs, pointer));

      /* Each side has its own time of saving, which is nobody's choice. */
      if (keep_is_bulk_member (iter.key, iter.value) || g_strcmp0 (first, second) == 0 ||
          (first != NULL && g_str_equal (pointer, "/saved")))
        continue;
      if ((first == NULL || clash (self, pointer, first, second)) &&
          !keep_transaction_put_header (self->transaction, pointer, second, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
join_records (Joiner *self, GPtrArray *ours, GPtrArray *theirs, GError **error)
{
  g_auto (KeepMatching) matching =
      keep_match_records (ours, theirs, self->repair->profile, KEEP_REACH_NONE);

  for (guint i = 0; i < theirs->len; i++)
    {
      KeepKind kind = keep_record_get_kind (theirs->pdata[i]);
      guint index = matching.sides[KEEP_AFTER][i].partner;
      KeepRecord *mine = index != KEEP_NO_MATCH ? ours->pdata[index] : NULL;
      g_autofree char *pointer = g_strdup_printf ("/%s/%u", keep_kind_get_name (kind), index);
      g_autofree char *first =
          mine != NULL ? keep_json_dup_strict (keep_record_get_json (mine)) : NULL;
      g_autofree char *second = keep_json_dup_strict (keep_record_get_json (theirs->pdata[i]));

      if (mine == NULL &&
          !keep_transaction_copy_record (self->transaction, theirs->pdata[i], error))
        return FALSE;
      if (mine != NULL && !matching.sides[KEEP_AFTER][i].is_equal &&
          clash (self, pointer, first, second) &&
          !keep_transaction_put_text (self->transaction, keep_record_get_handle (mine), mine,
                                      g_steal_pointer (&second), error))
        return FALSE;
    }
  return TRUE;
}

gboolean
keep_repair_join_sides (KeepRepair *self,
                        KeepTransaction *transaction,
                        KeepSnapshot *theirs,
                        GError **error)
{
  g_autoptr (KeepSnapshot) ours = keep_snapshot_ref (transaction->room->snapshot);
  g_autoptr (KeepEditBatch) batch = keep_edit_batch_new ();
  Joiner joiner = { self, transaction, ours, batch };

  if (!join_header (&joiner, theirs->header, error) ||
      !keep_snapshot_foreach_new_edit (theirs, ours, join_edit, &joiner, error) ||
      !keep_transaction_put_batch (transaction, batch, error))
    return FALSE;
  for (KeepKind kind = 0; kind < KEEP_N_KINDS; kind++)
    {
      g_autoptr (GPtrArray) mine = keep_snapshot_list_records (ours, kind, error);
      g_autoptr (GPtrArray) others =
          mine != NULL ? keep_snapshot_list_records (theirs, kind, error) : NULL;

      if (others == NULL || !join_records (&joiner, mine, others, error))
        return FALSE;
    }
  return TRUE;
}
