#include "config.h"

#include "storage/journal/keep-journal-buffer-private.h"

/* The moves of one record by one author, which become one entry once something else happens to it.
 */
typedef struct
{
  KeepRecordChange change;
  const char *by;
  gint64 at;   /* of the last */
  guint64 seq; /* likewise */
} Walk;

struct _KeepJournalBuffer
{
  KeepProfile *profile;
  GStringChunk *texts; /* the authors and the details */
  GArray *entries;     /* of KeepPendingEntry. Their seq only gives their order */
  GHashTable *walks;   /* by handle */
  guint64 next_seq;
  gsize size;
  gboolean is_sorted;
  KeepAuthor header_author;
};

static void
free_walk (gpointer data)
{
  Walk *walk = data;

  keep_record_unref (walk->change.side[KEEP_BEFORE]);
  keep_record_unref (walk->change.side[KEEP_AFTER]);
  g_free (walk);
}

KeepJournalBuffer *
keep_journal_buffer_new (KeepProfile *profile)
{
  KeepJournalBuffer self = { g_object_ref (profile), g_string_chunk_new (1024),
                             g_array_new (FALSE, FALSE, sizeof (KeepPendingEntry)),
                             g_hash_table_new_full (g_int64_hash, g_int64_equal, free_walk, NULL),
                             .is_sorted = TRUE };

  return g_memdup2 (&self, sizeof self);
}

void
keep_journal_buffer_free (KeepJournalBuffer *self)
{
  g_hash_table_unref (self->walks);
  g_array_unref (self->entries);
  g_string_chunk_free (self->texts);
  g_object_unref (self->profile);
  g_free (self);
}

/* @change is that of the entry's record, or NULL. */
KeepPendingEntry
keep_pending_entry (const KeepJournalEntry *entry, const KeepRecordChange *change)
{
  if (change == NULL || (change->side[KEEP_BEFORE] != NULL && change->side[KEEP_AFTER] != NULL))
    return (KeepPendingEntry){ *entry };
  return (KeepPendingEntry){ *entry, change->handle, change->side[KEEP_AFTER] == NULL };
}

static void
keep_entry (const KeepJournalEntry *entry, const KeepRecordChange *change, gpointer user_data)
{
  KeepJournalBuffer *self = user_data;
  KeepPendingEntry pending = keep_pending_entry (entry, change);

  pending.entry.seq = self->next_seq++;
  self->size += sizeof pending + (entry->type != KEEP_JOURNAL_CELLS ? entry->details.length : 0);
  if (entry->type != KEEP_JOURNAL_CELLS)
    pending.entry.details.data = (const guint8 *) g_string_chunk_insert_len (
        self->texts, (const char *) entry->details.data, entry->details.length);
  g_array_append_val (self->entries, pending);
}

/* Its entry goes where its last move was. */
static gboolean
end_walk (gpointer data, gpointer same, gpointer user_data)
{
  const Walk *walk = data;
  KeepJournalBuffer *self = user_data;
  guint index = self->entries->len;

  keep_describe_record (
      &(KeepDescriber){ self->profile, { walk->by }, walk->at, TRUE, keep_entry, self },
      &walk->change);
  if (index < self->entries->len)
    g_array_index (self->entries, KeepPendingEntry, index).entry.seq = walk->seq;
  self->is_sorted = FALSE;
  return TRUE;
}

static void
add_record (KeepJournalBuffer *self, const KeepDescriber *describer, const KeepRecordChange *change)
{
  Walk *walk = g_hash_table_lookup (self->walks, &change->handle);
  g_auto (KeepPatch) patch = keep_record_change_make_patch (change);
  gboolean is_move =
      describer->is_game &&
      keep_patch_only_moves (&patch, keep_handle_get_kind (change->handle), self->profile);

  if (walk != NULL && (!is_move || walk->by != describer->author.name))
    {
      end_walk (walk, walk, self);
      g_hash_table_remove (self->walks, g_steal_pointer (&walk));
    }
  if (!is_move)
    {
      keep_describe_patched (describer, change, &patch);
      return;
    }
  if (walk == NULL)
    {
      walk = g_new (Walk, 1);
      *walk = (Walk){ { change->handle, { keep_record_ref (change->side[KEEP_BEFORE]) } },
                      describer->author.name };
      g_hash_table_add (self->walks, walk);
    }
  keep_record_unref (walk->change.side[KEEP_AFTER]);
  walk->change.side[KEEP_AFTER] = keep_record_ref (change->side[KEEP_AFTER]);
  walk->at = describer->at;
  walk->seq = self->next_seq++;
}

/* Notes @changes, which have just been made. @is_game is as for KeepDescriber. */
void
keep_journal_buffer_add (KeepJournalBuffer *self,
                         const KeepChangeSet *changes,
                         KeepAuthor author,
                         gint64 at,
                         gboolean is_game)
{
  KeepDescriber describer = { self->profile, author, at, is_game, keep_entry, self };
  g_autoptr (GPtrArray) records =
      g_hash_table_size (changes->records) > 0 ? keep_change_set_list_records (changes) : NULL;

  describer.author.name = g_string_chunk_insert_const (self->texts, author.name);
  /* A game's header is its whole text, so the save compares that once. */
  if (changes->header[KEEP_AFTER] != NULL && keep_profile_has_games_layout (self->profile))
    self->header_author = describer.author;
  else if (changes->header[KEEP_AFTER] != NULL)
    keep_describe_header (&describer, changes->header[KEEP_BEFORE], changes->header[KEEP_AFTER]);
  keep_describe_cells (&describer, changes);
  for (guint i = 0; records != NULL && i < records->len; i++)
    add_record (self, &describer, records->pdata[i]);
}

/* Roughly how many bytes its entries take. */
gsize
keep_journal_buffer_get_size (KeepJournalBuffer *self)
{
  return self->size;
}

static int
compare_entries (gconstpointer a, gconstpointer b)
{
  guint64 first = ((const KeepPendingEntry *) a)->entry.seq;
  guint64 second = ((const KeepPendingEntry *) b)->entry.seq;

  return (first > second) - (first < second);
}

/* Its KeepPendingEntry, the oldest first. */
const GArray *
keep_journal_buffer_finish (KeepJournalBuffer *self)
{
  g_hash_table_foreach_remove (self->walks, end_walk, self);
  if (!self->is_sorted)
    g_array_sort (self->entries, compare_entries);
  self->is_sorted = TRUE;
  return self->entries;
}

/* Who last changed the header of a game's save. The name is NULL if nobody has. */
KeepAuthor
keep_journal_buffer_get_header_author (KeepJournalBuffer *self)
{
  return self->header_author;
}
