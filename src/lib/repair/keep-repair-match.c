/* Which record of another version of the room is which of ours. */

#include "config.h"

#include "model/keep-part.h"
#include "repair/keep-repair-private.h"

typedef char *(*KeyFunc) (const KeepRecord *record, KeepProfile *profile);

static char *
dup_id (const KeepRecord *record, KeepProfile *profile)
{
  return keep_json_dup_text (keep_json_member (keep_record_get_json (record), "id"));
}

static char *
dup_content (const KeepRecord *record, KeepProfile *profile)
{
  return keep_json_dup_strict (keep_record_get_json (record));
}

/* NULL for one with an id, which is only ever matched by that. */
static char *
dup_type (const KeepRecord *record, KeepProfile *profile)
{
  KeepJson json = keep_record_get_json (record);
  g_autofree char *type =
      keep_part_dup_type (&(KeepPart){ json, .kind = keep_record_get_kind (record) });

  return keep_json_member (json, "id").text == NULL ? g_strdup (type != NULL ? type : "") : NULL;
}

static char *
dup_place (const KeepRecord *record, KeepProfile *profile)
{
  g_autofree char *type = dup_type (record, profile);
  KeepPart part;

  if (type == NULL || !keep_record_find_part (record, profile, "", &part) || !part.is_placed)
    return NULL;
  return g_strdup_printf ("%a %a %s", part.x, part.y, type);
}

typedef struct
{
  GPtrArray *records;
  GPtrArray *others;
  KeepProfile *profile;
  guint *matches;     /* for each of the others, the index of its record */
  guint *counterpart; /* and the other way round */
} Matcher;

static void
pair (Matcher *self, guint record, guint other)
{
  self->matches[other] = record;
  self->counterpart[record] = other;
}

/* Twins with one key pair off in order. */
static void
match_by (Matcher *self, KeyFunc func)
{
  g_autoptr (GHashTable) waiting =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_queue_free);

  for (guint i = 0; i < self->records->len; i++)
    {
      g_autofree char *key = self->counterpart[i] == KEEP_NO_MATCH
                                 ? func (self->records->pdata[i], self->profile)
                                 : NULL;

      if (key != NULL && !g_hash_table_contains (waiting, key))
        g_hash_table_insert (waiting, g_strdup (key), g_queue_new ());
      if (key != NULL)
        g_queue_push_tail (g_hash_table_lookup (waiting, key), GUINT_TO_POINTER (i));
    }
  for (guint i = 0; i < self->others->len; i++)
    {
      g_autofree char *key =
          self->matches[i] == KEEP_NO_MATCH ? func (self->others->pdata[i], self->profile) : NULL;
      GQueue *queue = key != NULL ? g_hash_table_lookup (waiting, key) : NULL;

      if (queue != NULL && queue->length > 0)
        pair (self, GPOINTER_TO_UINT (g_queue_pop_head (queue)), i);
    }
}

/* A game keeps its entities in order, so one of the same type in the same place of the list has
 * moved. */
static void
match_by_order (Matcher *self)
{
  for (guint i = 0; i < self->records->len; i++)
    {
      guint other = i == 0 ? 0 : self->counterpart[i - 1] + 1;
      g_autofree char *ours = NULL;
      g_autofree char *theirs = NULL;

      if (self->counterpart[i] != KEEP_NO_MATCH || (i > 0 && other == 0) ||
          other >= self->others->len || self->matches[other] != KEEP_NO_MATCH)
        continue;
      ours = dup_type (self->records->pdata[i], self->profile);
      theirs = dup_type (self->others->pdata[other], self->profile);
      if (ours != NULL && g_strcmp0 (ours, theirs) == 0)
        pair (self, i, other);
    }
}

static guint *
new_indexes (guint count)
{
  return memset (g_new (guint, count + 1), 0xff, (count + 1) * sizeof (guint));
}

/* For each of @others, the index of the same record in @records, or KEEP_NO_MATCH. */
guint *
keep_match_records (GPtrArray *records, GPtrArray *others, KeepProfile *profile, gboolean by_order)
{
  g_autofree guint *counterpart = new_indexes (records->len);
  Matcher self = { records, others, profile, new_indexes (others->len), counterpart };

  match_by (&self, dup_id);
  match_by (&self, dup_content);
  match_by (&self, dup_place);
  if (by_order)
    match_by_order (&self);
  return self.matches;
}
