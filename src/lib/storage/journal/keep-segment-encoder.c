#include "config.h"

#include "base/keep-error-private.h"
#include "storage/journal/keep-segment-encoder-private.h"

/* A segment ends once its details have this many bytes. */
#define MOST_DETAIL_BYTES ((gsize) 16 << 20)
#define MOST_BODY_BYTES ((gsize) 1 << 30)

struct _KeepSegmentEncoder
{
  GArray *heads;
  GByteArray *bodies; /* one after the other */
  gboolean is_too_large;

  /* The segment that is being filled. */
  KeepSegmentHead head;
  GArray *entries;
  GStringChunk *texts;
  gsize n_detail_bytes;
  GByteArray *directory;
  GByteArray *blocks;
};

static void
start_segment (KeepSegmentEncoder *self, guint64 first_seq, gint64 at)
{
  self->head = (KeepSegmentHead){
    .first_seq = first_seq, .earliest = at, .latest = at, .earliest_minor = KEEP_NO_TIME
  };
  self->n_detail_bytes = 0;
  g_array_set_size (self->entries, 0);
  g_string_chunk_clear (self->texts);
  g_byte_array_set_size (self->directory, 0);
  g_byte_array_set_size (self->blocks, 0);
}

/* @at is the segment's time if it gets no entry. */
KeepSegmentEncoder *
keep_segment_encoder_new (guint64 first_seq, gint64 at)
{
  KeepSegmentEncoder *self = g_new (KeepSegmentEncoder, 1);

  *self = (KeepSegmentEncoder){ g_array_new (FALSE, FALSE, sizeof (KeepSegmentHead)),
                                g_byte_array_new (),
                                .entries = g_array_new (FALSE, FALSE, sizeof (KeepJournalEntry)),
                                .texts = g_string_chunk_new (4096),
                                .directory = g_byte_array_new (),
                                .blocks = g_byte_array_new () };
  start_segment (self, first_seq, at);
  return self;
}

void
keep_segment_encoder_free (KeepSegmentEncoder *self)
{
  g_byte_array_unref (self->blocks);
  g_byte_array_unref (self->directory);
  g_string_chunk_free (self->texts);
  g_array_unref (self->entries);
  g_byte_array_unref (self->bodies);
  g_array_unref (self->heads);
  g_free (self);
}

static void
add_block (KeepSegmentEncoder *self, const KeepJournalEntry **entries, guint n, KeepRect cells)
{
  const KeepJournalEntry *first = entries[0];
  const char *layer = first->type == KEEP_JOURNAL_CELLS ? keep_layer_get_id (first->layer) : "";
  KeepBlockInfo info = { first->by, first->operation, first->type, layer, cells, n };
  g_autoptr (GByteArray) plain = g_byte_array_sized_new (4 * n);

  keep_block_pack (entries, n, self->head.first_seq, plain);
  info.length = keep_section_pack (plain, self->blocks);
  keep_block_info_pack (&info, self->directory);
}

/* Moves the entries of the first half of @cells to the front, and keeps their order. Returns how
 * many they are. */
static guint
partition (const KeepJournalEntry **entries, guint n, KeepRect cells)
{
  g_autofree const KeepJournalEntry **others = g_new (const KeepJournalEntry *, n);
  gboolean is_wide = cells.width > cells.height;
  gint64 middle = is_wide ? cells.x + cells.width / 2 : cells.y + cells.height / 2;
  guint n_first = 0;

  for (guint i = 0; i < n; i++)
    if ((is_wide ? entries[i]->x : entries[i]->y) < middle)
      entries[n_first++] = entries[i];
    else
      others[i - n_first] = entries[i];
  memcpy ((gpointer) (entries + n_first), (gconstpointer) others, (n - n_first) * sizeof *entries);
  return n_first;
}

/* An author who is everywhere gets a block for each part of the room, so that a look-up by place
 * reads few. */
static void
add_blocks (KeepSegmentEncoder *self, const KeepJournalEntry **entries, guint n)
{
  KeepRect cells = { 0 };
  guint n_first;

  for (guint i = 0; i < n; i++)
    if (!keep_rect_covers (cells, keep_journal_entry_get_cells (entries[i])))
      cells = keep_rect_union (cells, keep_journal_entry_get_cells (entries[i]));
  if (n <= KEEP_MOST_BLOCK_ENTRIES)
    {
      add_block (self, entries, n, cells);
      return;
    }
  n_first = partition (entries, n, cells);
  n_first = n_first == 0 || n_first == n ? n / 2 : n_first;
  add_blocks (self, entries, n_first);
  add_blocks (self, entries + n_first, n - n_first);
}

/* The authors' names are unique within the encoder's texts. */
static guint
hash_group (gconstpointer data)
{
  const KeepJournalEntry *entry = data;

  return g_direct_hash (entry->by) * 31 + entry->layer * 7 + entry->type;
}

static gboolean
is_same_group (gconstpointer a, gconstpointer b)
{
  const KeepJournalEntry *first = a;
  const KeepJournalEntry *second = b;

  return first->by == second->by && first->type == second->type && first->layer == second->layer &&
         first->operation == second->operation;
}

static void
add_groups (KeepSegmentEncoder *self)
{
  g_autoptr (GPtrArray) groups =
      g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  g_autoptr (GHashTable) by_first = g_hash_table_new (hash_group, is_same_group);

  for (guint i = 0; i < self->entries->len; i++)
    {
      KeepJournalEntry *entry = &g_array_index (self->entries, KeepJournalEntry, i);
      GPtrArray *group = g_hash_table_lookup (by_first, entry);

      if (group == NULL)
        {
          group = g_ptr_array_new ();
          g_ptr_array_add (groups, group);
          g_hash_table_insert (by_first, entry, group);
        }
      g_ptr_array_add (group, entry);
    }
  for (guint i = 0; i < groups->len; i++)
    add_blocks (self, (const KeepJournalEntry **) ((GPtrArray *) groups->pdata[i])->pdata,
                ((GPtrArray *) groups->pdata[i])->len);
}

/* For each seq at which the time changes, how far that is from the last, and by how much. */
static guint32
pack_times (KeepSegmentEncoder *self)
{
  g_autoptr (GByteArray) plain = g_byte_array_new ();
  guint64 seq = self->head.first_seq;
  gint64 at = self->head.earliest;

  for (guint i = 0; i < self->entries->len; i++)
    {
      const KeepJournalEntry *entry = &g_array_index (self->entries, KeepJournalEntry, i);

      if (entry->at == at)
        continue;
      keep_pack_number (plain, entry->seq - seq);
      keep_pack_signed (plain, entry->at - at);
      seq = entry->seq;
      at = entry->at;
    }
  return keep_section_pack (plain, self->bodies);
}

static void
end_segment (KeepSegmentEncoder *self, guint64 end_seq)
{
  guint start = self->bodies->len;

  self->is_too_large |= start > MOST_BODY_BYTES;
  if (self->is_too_large)
    return;
  add_groups (self);
  self->head.end_seq = end_seq;
  self->head.n_entries = self->entries->len;
  self->head.times_length = pack_times (self);
  self->head.directory_length = keep_section_pack (self->directory, self->bodies);
  g_byte_array_append (self->bodies, self->blocks->data, self->blocks->len);
  self->head.body_length = self->bodies->len - start;
  g_array_append_val (self->heads, self->head);
}

/* Each entry's seq is past those of the last. It is copied, with its texts. */
void
keep_segment_encoder_add (KeepSegmentEncoder *self, const KeepJournalEntry *entry)
{
  KeepJournalEntry copy = *entry;
  KeepSegmentHead *head = &self->head;

  if (self->entries->len == KEEP_MOST_SEGMENT_ENTRIES || self->n_detail_bytes > MOST_DETAIL_BYTES)
    {
      end_segment (self, entry->seq);
      start_segment (self, entry->seq, entry->at);
    }
  copy.by = g_string_chunk_insert_const (self->texts, entry->by);
  if (entry->type != KEEP_JOURNAL_CELLS)
    {
      self->is_too_large |= entry->details.length > KEEP_MOST_SECTION_BYTES / 2;
      self->n_detail_bytes += entry->details.length;
      copy.details.data = (const guint8 *) g_string_chunk_insert_len (
          self->texts, (const char *) entry->details.data, entry->details.length);
    }
  head->earliest = self->entries->len > 0 ? MIN (head->earliest, entry->at) : entry->at;
  head->latest = self->entries->len > 0 ? MAX (head->latest, entry->at) : entry->at;
  if (keep_journal_entry_is_minor (entry))
    head->earliest_minor = MIN (head->earliest_minor, entry->at);
  g_array_append_val (self->entries, copy);
}

/* @end_seq is past all entries. A segment takes at least one seq, so that the next has another. */
gboolean
keep_segment_encoder_finish (KeepSegmentEncoder *self, guint64 end_seq, GError **error)
{
  end_segment (self, MAX (end_seq, self->head.first_seq + 1));
  return !self->is_too_large ||
         keep_fail (error, KEEP_ERROR_LIMIT, _ ("The changes are too large for the journal"));
}

/* A finished one, for a save without entries. */
KeepSegmentEncoder *
keep_segment_encoder_new_empty (gint64 at)
{
  KeepSegmentEncoder *self = keep_segment_encoder_new (0, at);

  keep_segment_encoder_finish (self, 0, NULL);
  return self;
}

/* Appends the segments as one save. @model has what the entries do not say: the first seq, to which
 * theirs are shifted, the mark, the flags, the versions, `since` and `thinned_until`. Returns the
 * seq that follows them. */
guint64
keep_segment_encoder_write (KeepSegmentEncoder *self, const KeepSegmentHead *model, GByteArray *out)
{
  const guint8 *body = self->bodies->data;
  guint64 seq = model->first_seq;

  for (guint i = 0; i < self->heads->len; i++)
    {
      KeepSegmentHead head = g_array_index (self->heads, KeepSegmentHead, i);

      head.end_seq += seq - head.first_seq;
      head.first_seq = seq;
      head.mark = model->mark;
      head.flags = i == 0 ? model->flags : KEEP_SEGMENT_CONTINUES;
      memcpy (head.versions, model->versions, sizeof head.versions);
      head.since = MIN (model->since, head.earliest);
      head.thinned_until = model->thinned_until;
      keep_segment_head_pack (&head, out);
      g_byte_array_append (out, body, head.body_length);
      body += head.body_length;
      seq = head.end_seq;
    }
  return seq;
}
