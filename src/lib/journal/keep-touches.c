#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-secrets.h"
#include "base/keep-text.h"
#include "journal/keep-entry-text.h"
#include "journal/keep-journal-private.h"
#include "journal/keep-log.h"
#include "journal/keep-touches.h"

typedef struct
{
  KeepProfile *profile;
  GPtrArray *touches;
  guint n_left;
  gboolean has_moved;
} Search;

static void
free_touch (gpointer data)
{
  KeepTouch *touch = data;

  g_free (touch->by);
  g_free (touch->text);
  g_free (touch);
}

static gboolean
is_listed (const Search *self, const KeepJournalEntry *entry)
{
  for (guint i = 0; entry->type != KEEP_JOURNAL_GAP && i < self->touches->len; i++)
    {
      const KeepTouch *touch = self->touches->pdata[i];

      if (touch->seq == entry->seq && touch->by != NULL)
        return TRUE;
    }
  return FALSE;
}

static char *
dup_tile_name (KeepProfile *profile, KeepTile tile)
{
  return tile != KEEP_TILE_NONE ? keep_profile_describe_tile (profile, tile)
                                : g_strdup (_ ("no edit"));
}

/* The cell is known, so the line has space for the tiles' names. */
static char *
describe_cell (const KeepJournalEntry *entry, KeepProfile *profile)
{
  gboolean is_main = entry->layer == KEEP_MAIN_LAYER;
  g_autofree char *before = dup_tile_name (profile, entry->tiles[KEEP_BEFORE]);
  g_autofree char *after = dup_tile_name (profile, entry->tiles[KEEP_AFTER]);
  g_autofree char *line =
      g_strdup_printf ("%s%s%s → %s", is_main ? "" : keep_layer_get_id (entry->layer),
                       is_main ? "" : ": ", before, after);
  g_autofree char *masked = keep_text_dup_masked (line, -1);

  return keep_text_dup_printable (masked, -1);
}

/* Of a record's moves, only the latest is listed. */
static gboolean
add_touch (const KeepLogMatch *match, gpointer user_data)
{
  Search *self = user_data;
  const KeepJournalEntry *entry = match->entry;
  KeepTouch touch = { entry->seq, entry->at, .operation = entry->operation };

  if (entry->type == KEEP_JOURNAL_MOVE && self->has_moved)
    return TRUE;
  self->has_moved |= entry->type == KEEP_JOURNAL_MOVE;
  if (!is_listed (self, entry))
    {
      touch.by = entry->type != KEEP_JOURNAL_GAP ? g_strdup (entry->by) : NULL;
      touch.text = entry->type == KEEP_JOURNAL_CELLS
                       ? describe_cell (entry, self->profile)
                       : keep_journal_entry_describe (entry, match->details, self->profile);
      g_ptr_array_add (self->touches, g_memdup2 (&touch, sizeof touch));
    }
  return --self->n_left > 0;
}

/* A gap has the number of the change after it. */
static int
compare_touches (gconstpointer a, gconstpointer b)
{
  const KeepTouch *first = *(KeepTouch *const *) a;
  const KeepTouch *second = *(KeepTouch *const *) b;

  if (first->seq != second->seq)
    return first->seq > second->seq ? -1 : 1;
  return (first->by == NULL) - (second->by == NULL);
}

/* The latest changes to a cell's tiles, to records while they lay there, and to the query's record
 * wherever it was. Each is a KeepTouch, and the newest is first. */
GPtrArray *
keep_journal_list_touches (KeepJournal *self,
                           const KeepTouchQuery *query,
                           KeepProgress *progress,
                           GError **error)
{
  g_autoptr (GPtrArray) touches = g_ptr_array_new_with_free_func (free_touch);
  Search search = { self->profile, touches, query->most };
  KeepLogQuery of_cell = { keep_journal_filter_all (KEEP_JOURNAL_CELLS | KEEP_JOURNAL_RECORD |
                                                    KEEP_JOURNAL_GAP) };
  KeepLogQuery of_record = { keep_journal_filter_all (KEEP_JOURNAL_RECORDS),
                             .record = query->record, .profile = self->profile };

  of_cell.filter.until = of_record.filter.until = query->until;
  of_cell.filter.cells = (KeepRect){ query->x, query->y, 1, 1 };
  if (!keep_journal_query (self, &of_cell, add_touch, &search, progress, error))
    return NULL;
  search.n_left = query->most;
  if (query->record != NULL &&
      !keep_journal_query (self, &of_record, add_touch, &search, progress, error))
    return NULL;
  g_ptr_array_sort (touches, compare_touches);
  g_ptr_array_set_size (touches, (int) MIN (touches->len, query->most));
  return g_steal_pointer (&touches);
}
