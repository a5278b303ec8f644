/* What a game's list of cells holds that its layers do not show: an entry that a later one hides,
 * and a place that lies between cells. A change to those can only be reported. */

#include "config.h"

#include <math.h>

#include "diff/keep-diff-private.h"
#include "layout/keep-game-text-private.h"

/* The entries at one place. Its key is first, as the table wants. */
typedef struct
{
  KeepChunkKey cell;
  KeepJson last;
  GString *hidden;  /* the others, with a comma after each; NULL for none */
  guint64 unseen;   /* a digest of those; 0 for none */
  guint64 fraction; /* one of the last's place, if that lies between cells; else 0 */
} Place;

static void
free_place (gpointer data)
{
  if (((Place *) data)->hidden != NULL)
    g_string_free (((Place *) data)->hidden, TRUE);
  g_free (data);
}

static gboolean
names_places (const KeepCellLayout *layout)
{
  return layout->pointers[KEEP_PICK_X] != NULL || layout->pointers[KEEP_PICK_POSITION] != NULL ||
         layout->pointers[KEEP_PICK_INDEX] != NULL;
}

static guint64
digest_fraction (const KeepCell *cell)
{
  guint64 digest = 0;

  for (KeepPick pick = KEEP_PICK_X; pick <= KEEP_PICK_HEIGHT; pick++)
    {
      double number;

      if (cell->layout->pointers[pick] != NULL && cell->picked[pick].text != NULL &&
          keep_json_get_double (cell->picked[pick], &number) &&
          fmod (number, cell->layout->units_per_tile) != 0)
        digest += keep_json_digest (cell->picked[pick], NULL) * (2 * pick + 1);
    }
  return digest;
}

static void
on_cell (KeepWalk *walk, const KeepCell *cell)
{
  KeepChunkKey key = { (gint32) cell->cells.x, (gint32) cell->cells.y,
                       ((const KeepLayerLayout *) cell->layout->layers->pdata[0])->layer };
  Place *place;

  if (!names_places (cell->layout))
    return;
  place = g_hash_table_lookup (walk->data, &key);
  if (place == NULL)
    g_hash_table_add (walk->data, place = g_memdup2 (&(Place){ key }, sizeof *place));
  else
    {
      place->hidden = place->hidden != NULL ? place->hidden : g_string_new (NULL);
      g_string_append_c (
          g_string_append_len (place->hidden, place->last.text, (gssize) place->last.length), ',');
      place->unseen += keep_json_digest (place->last, NULL);
    }
  place->last = cell->value;
  place->fraction = digest_fraction (cell);
}

/* The places point into @text. */
static GHashTable *
survey (KeepSnapshot *snapshot, GRefString **text, GError **error)
{
  g_autoptr (GHashTable) places = keep_chunk_table_new (free_place);
  g_auto (KeepWalk) walk = { snapshot->game_text->layout, &(KeepVisitor){ .cell = on_cell },
                             places };
  g_autoptr (GBytes) bytes = NULL;

  *text = keep_write_game_text (snapshot, NULL, error);
  bytes = *text != NULL ? g_bytes_new_static (*text, g_ref_string_length (*text)) : NULL;
  return bytes != NULL && keep_walk_run (&walk, bytes, NULL, error) ? g_steal_pointer (&places)
                                                                    : NULL;
}

static char *
dup_entries (const Place *place)
{
  return place != NULL
             ? g_strdup_printf ("[%s%.*s]", place->hidden != NULL ? place->hidden->str : "",
                                (int) place->last.length, place->last.text)
             : NULL;
}

static void
add_place (KeepDiff *self, const Place *before, const Place *after)
{
  g_autofree char *old = dup_entries (before);
  g_autofree char *fresh = dup_entries (after);
  KeepDifference *difference = keep_diff_add_field (self, KEEP_ASPECT_UNSEEN, "",
                                                    keep_json_wrap (old), keep_json_wrap (fresh));
  g_autofree char *list = keep_dup_cells_pointer (self->sides[KEEP_AFTER], after->cell.layer);

  difference->pointer = g_strdup_printf ("%s/%d,%d", list, after->cell.x, after->cell.y);
  difference->cells = (KeepRect){ after->cell.x, after->cell.y, 1, 1 };
  difference->layer = after->cell.layer;
}

/* A cell that is removed goes with all its entries, so only those of the second room count. */
gboolean
keep_diff_add_unseen (KeepDiff *self, GError **error)
{
  GPtrArray *layouts = self->sides[KEEP_BEFORE]->game_text->layout->cells;
  g_autoptr (GRefString) first = NULL;
  g_autoptr (GRefString) second = NULL;
  g_autoptr (GHashTable) before = NULL;
  g_autoptr (GHashTable) after = NULL;
  g_autoptr (GList) changed = NULL;
  gboolean has_any = FALSE;
  GHashTableIter iter;
  Place *place;

  for (guint i = 0; i < layouts->len; i++)
    has_any |= names_places (layouts->pdata[i]);
  if (!has_any)
    return TRUE;
  before = survey (self->sides[KEEP_BEFORE], &first, error);
  after = before != NULL ? survey (self->sides[KEEP_AFTER], &second, error) : NULL;
  if (after == NULL)
    return FALSE;
  for (g_hash_table_iter_init (&iter, after);
       g_hash_table_iter_next (&iter, (gpointer *) &place, NULL);)
    {
      const Place *old = g_hash_table_lookup (before, place);

      if (place->unseen + place->fraction != (old != NULL ? old->unseen + old->fraction : 0))
        changed = g_list_prepend (changed, place);
    }
  changed = g_list_sort (changed, keep_chunk_key_compare);
  for (const GList *link = changed; link != NULL; link = link->next)
    add_place (self, g_hash_table_lookup (before, link->data), link->data);
  return TRUE;
}
