/* A three-way merge of JSON, in which whatever they did not change keeps our text. */

#include "config.h"

#include "diff/keep-merge-private.h"
#include "model/keep-record-private.h"

/* An entry of the container that is being put together. */
typedef struct
{
  KeepJson key;
  char *text;   /* NULL if it is gone, and only its comments stay */
  KeepJson gap; /* before it, in our text */
  gint64 order[2];
} Entry;

static char *
dup_span (KeepJson value)
{
  return g_strndup (value.text, value.length);
}

static void
clear_entry (gpointer data)
{
  g_free (((Entry *) data)->text);
}

static GArray *
new_entries (void)
{
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (Entry));

  g_array_set_clear_func (entries, clear_entry);
  return entries;
}

/* Before one of our entries or, with their count, after the last. */
static KeepJson
get_gap (KeepJson container, const KeepEntries *entries, guint index)
{
  const KeepJsonIter *next = index < entries->all->len ? keep_entries_get (entries, index) : NULL;
  const char *from =
      index > 0 ? keep_json_end (keep_entries_get (entries, index - 1)->value) : container.text + 1;

  return (KeepJson){ from,
                     (next != NULL ? next->value.text : keep_json_end (container) - 1) - from };
}

static void
append_comments (GString *out, KeepJson gap)
{
  for (KeepToken token; gap.text != NULL && keep_json_next_token (&(const char *){ gap.text },
                                                                  keep_json_end (gap), &token);)
    {
      if (keep_token_is_comment (&token))
        g_string_append_c (g_string_append_len (out, token.span.text, (gssize) token.span.length),
                           token.type == KEEP_TOKEN_LINE_COMMENT ? '\n' : ' ');
      gap = (KeepJson){ keep_json_end (token.span),
                        keep_json_end (gap) - keep_json_end (token.span) };
    }
}

static char *
join (KeepJson ours, const KeepEntries *our_entries, GArray *entries)
{
  GString *out = g_string_new_len (ours.text, 1);
  const char *comma = "";

  for (guint i = 0; i < entries->len; i++)
    {
      const Entry *entry = &g_array_index (entries, Entry, i);

      g_string_append (out, entry->text != NULL ? comma : "");
      append_comments (out, entry->gap);
      if (entry->text == NULL)
        continue;
      if (entry->key.text != NULL)
        g_string_append_c (g_string_append_len (out, entry->key.text, (gssize) entry->key.length),
                           ':');
      g_string_append (out, entry->text);
      comma = ",";
    }
  append_comments (out, get_gap (ours, our_entries, our_entries->all->len));
  return g_string_free (g_string_append_c (out, keep_json_end (ours)[-1]), FALSE);
}

static char *
clash (KeepMerger *self, const char *pointer, KeepThree values, gboolean is_doubtful)
{
  keep_merger_note (self, pointer, values.ours, values.theirs, is_doubtful);
  return dup_span ((self->flags & KEEP_MERGE_THEIRS) != 0 ? values.theirs : values.ours);
}

static gboolean
is_later (KeepJson saved, KeepJson other)
{
  gint64 revs[2] = { 0 };
  g_autofree char *time = keep_json_dup_string (keep_json_member (saved, "at"));
  g_autofree char *other_time = keep_json_dup_string (keep_json_member (other, "at"));

  keep_json_get_int (keep_json_member (saved, "rev"), &revs[0]);
  keep_json_get_int (keep_json_member (other, "rev"), &revs[1]);
  return revs[0] != revs[1] ? revs[0] > revs[1] : g_strcmp0 (time, other_time) > 0;
}

/* `saved` is nobody's choice, so the later one stands. A list that has entries stays a list. */
static char *
merge_header_member (KeepMerger *self, const char *pointer, KeepJson key, KeepThree raw)
{
  KeepSnapshot *room = self->transaction->room->snapshot;
  KeepThree seen = { keep_header_view_member (key, raw.base),
                     keep_header_view_member (key, raw.ours),
                     keep_header_view_member (key, raw.theirs) };
  g_autofree char *merged = NULL;
  KeepKind kind;

  if (keep_json_means_same (key, seen.base, seen.theirs))
    return dup_span (raw.ours);
  if (keep_json_is_string (key, "saved"))
    return dup_span (keep_json_means_same (key, raw.base, raw.ours) ||
                             is_later (raw.theirs, raw.ours)
                         ? raw.theirs
                         : raw.ours);
  merged = keep_merge_value (self, pointer, key, seen, FALSE);
  if (!keep_is_bulk_member (key, raw.ours) || (merged != NULL && *merged == '['))
    return g_steal_pointer (&merged);
  if (merged == NULL)
    return seen.ours.text != NULL ? g_strdup ("[]") : dup_span (raw.ours);
  if ((keep_kind_from_name (pointer + 1, &kind) ? room->n_records[kind] : room->n_edits) == 0)
    return g_steal_pointer (&merged);
  keep_merger_note (self, pointer, raw.ours, raw.theirs, FALSE);
  return dup_span (raw.ours);
}

static char *
merge_member (KeepMerger *self,
              const char *parent,
              const KeepJsonIter *member,
              const KeepEntries sides[3])
{
  g_autofree char *pointer = keep_json_iter_dup_pointer (member, parent);
  KeepThree values = { keep_entries_find (&sides[0], member->key),
                       keep_entries_find (&sides[1], member->key),
                       keep_entries_find (&sides[2], member->key) };

  if (self->record == NULL && *parent == '\0')
    return merge_header_member (self, pointer, member->key, values);
  return keep_merge_value (self, pointer, member->key, values, FALSE);
}

/* @sides are the entries of the base, ours and theirs. */
static void
merge_members (KeepMerger *self,
               const char *pointer,
               KeepJson ours,
               const KeepEntries sides[3],
               GArray *entries)
{
  g_array_set_size (entries, sides[1].all->len);
  /* Backwards, so that a member which a later one hides can go when that one does. */
  for (guint i = entries->len; i-- > 0;)
    {
      const KeepJsonIter *member = keep_entries_get (&sides[1], i);
      guint last = i;

      for (const char *counts = keep_entries_find (&sides[1], member->key).text;
           keep_entries_get_value (&sides[1], last).text != counts;)
        last++;
      g_array_index (entries, Entry, i) =
          (Entry){ member->key, NULL, get_gap (ours, &sides[1], i) };
      if (last == i)
        g_array_index (entries, Entry, i).text = merge_member (self, pointer, member, sides);
      else if (g_array_index (entries, Entry, last).text != NULL)
        g_array_index (entries, Entry, i).text = dup_span (member->value);
    }
  for (guint i = 0; i < sides[2].all->len; i++)
    {
      const KeepJsonIter *member = keep_entries_get (&sides[2], i);

      if (keep_entries_find (&sides[1], member->key).text == NULL &&
          keep_entries_find (&sides[2], member->key).text == member->value.text)
        g_array_append_vals (
            entries, &(Entry){ member->key, merge_member (self, pointer, member, sides) }, 1);
    }
}

static char *
merge_element (
    KeepMerger *self, const char *parent, guint index, KeepThree values, gboolean is_doubtful)
{
  g_autofree char *pointer = g_strdup_printf ("%s/%u", parent, index);

  return keep_merge_value (self, pointer, KEEP_JSON_NONE, values, is_doubtful);
}

static void
merge_slots (KeepMerger *self,
             const char *pointer,
             KeepJson ours,
             const KeepEntries sides[3],
             GArray *entries)
{
  for (guint i = 0; i < sides[1].all->len; i++)
    g_array_append_vals (
        entries,
        &(Entry){ KEEP_JSON_NONE,
                  merge_element (self, pointer, i,
                                 (KeepThree){ keep_entries_get_value (&sides[0], i),
                                              keep_entries_get_value (&sides[1], i),
                                              keep_entries_get_value (&sides[2], i) },
                                 FALSE),
                  get_gap (ours, &sides[1], i) },
        1);
}

/* So that the elements can be matched as entities are. */
static GPtrArray *
wrap_elements (const KeepEntries *elements)
{
  g_autoptr (GBytes) nobody = g_bytes_new (NULL, 0);
  GPtrArray *records = keep_record_list_new ();

  for (guint i = 0; i < elements->all->len; i++)
    g_ptr_array_add (records, keep_record_new (keep_handle_new (KEEP_KIND_ENTITIES, i + 1), nobody,
                                               keep_entries_get_value (elements, i)));
  return records;
}

static gboolean
keeps_order (const KeepMatch *matches, guint count)
{
  gint64 last = -1;

  for (guint i = 0; i < count; i++)
    {
      if (matches[i].partner != KEEP_NO_MATCH && matches[i].partner < last)
        return FALSE;
      last = matches[i].partner != KEEP_NO_MATCH ? matches[i].partner : last;
    }
  return TRUE;
}

static int
compare_order (gconstpointer a, gconstpointer b)
{
  const gint64 *first = ((const Entry *) a)->order;
  const gint64 *second = ((const Entry *) b)->order;
  int place = first[0] == second[0];

  return (first[place] > second[place]) - (first[place] < second[place]);
}

/* One element on the three sides: its index on each, or KEEP_NO_MATCH. */
typedef struct
{
  guint at[3];
  gboolean is_doubtful;
} Thread;

/* A Thread for each of our elements, and then for each that only they have. */
static GArray *
list_threads (GPtrArray *lists[3],
              const KeepMatching *ours,
              const KeepMatching *theirs,
              KeepProfile *profile)
{
  GArray *threads = g_array_new (FALSE, FALSE, sizeof (Thread));
  g_autoptr (GPtrArray) our_additions = g_ptr_array_new ();
  g_autoptr (GPtrArray) their_additions = g_ptr_array_new ();
  g_auto (KeepMatching) shared = { 0 };
  guint n_seen = 0;

  for (guint i = 0; i < lists[1]->len; i++)
    {
      const KeepMatch *mine = &ours->sides[KEEP_AFTER][i];
      KeepMatch other = mine->partner != KEEP_NO_MATCH ? theirs->sides[KEEP_BEFORE][mine->partner]
                                                       : (KeepMatch){ KEEP_NO_MATCH };

      g_array_append_vals (
          threads,
          &(Thread){ { mine->partner, i, other.partner }, mine->is_doubtful || other.is_doubtful },
          1);
      if (mine->partner == KEEP_NO_MATCH)
        g_ptr_array_add (our_additions, lists[1]->pdata[i]);
    }
  for (guint i = 0; i < lists[2]->len; i++)
    if (theirs->sides[KEEP_AFTER][i].partner == KEEP_NO_MATCH)
      g_ptr_array_add (their_additions, lists[2]->pdata[i]);
  shared = keep_match_records (our_additions, their_additions, profile, FALSE);

  for (guint i = 0; i < lists[2]->len; i++)
    {
      guint base = theirs->sides[KEEP_AFTER][i].partner;
      const KeepMatch *twin = base == KEEP_NO_MATCH ? &shared.sides[KEEP_AFTER][n_seen++] : NULL;

      if (twin != NULL && keep_match_is_same_addition (twin, lists[2]->pdata[i]))
        g_array_index (
            threads, Thread,
            keep_handle_get_serial (keep_record_get_handle (our_additions->pdata[twin->partner])) -
                1)
            .at[2] = i;
      else if (twin != NULL || ours->sides[KEEP_BEFORE][base].partner == KEEP_NO_MATCH)
        g_array_append_vals (threads, &(Thread){ { base, KEEP_NO_MATCH, i } }, 1);
    }
  return threads;
}

/* The side @lead gives the order. What only the other has follows the element that it follows
 * there, and what the lead has added after that. */
static void
put_in_order (GArray *entries, GArray *threads, int lead)
{
  int other = 3 - lead;
  g_autofree guint *by_place = g_new0 (guint, 2 * (gsize) threads->len + 1);
  guint *by_others_place = by_place + threads->len;
  gint64 anchor = -1;

  for (guint i = 0; i < threads->len; i++)
    {
      const Thread *thread = &g_array_index (threads, Thread, i);

      g_array_index (entries, Entry, i).order[0] = thread->at[lead];
      if (thread->at[lead] != KEEP_NO_MATCH)
        by_place[thread->at[lead]] = i + 1;
      if (thread->at[other] != KEEP_NO_MATCH)
        by_others_place[thread->at[other]] = i + 1;
    }
  for (guint place = 0; place < threads->len && by_others_place[place] != 0; place++)
    {
      Entry *entry = &g_array_index (entries, Entry, by_others_place[place] - 1);

      if (entry->order[0] != KEEP_NO_MATCH)
        {
          anchor = entry->order[0];
          continue;
        }
      while (anchor + 1 < threads->len && by_place[anchor + 1] != 0 &&
             g_array_index (threads, Thread, by_place[anchor + 1] - 1).at[0] == KEEP_NO_MATCH &&
             g_array_index (threads, Thread, by_place[anchor + 1] - 1).at[other] == KEEP_NO_MATCH)
        anchor++;
      entry->order[0] = anchor;
      entry->order[1] = place + 1;
    }
  g_array_sort (entries, compare_order);
}

/* FALSE if both sides have put the list in another order. */
static gboolean
merge_elements (KeepMerger *self,
                const char *pointer,
                KeepJson container,
                const KeepEntries sides[3],
                GArray *entries)
{
  g_autoptr (GPtrArray) base = wrap_elements (&sides[0]);
  g_autoptr (GPtrArray) our_list = wrap_elements (&sides[1]);
  g_autoptr (GPtrArray) their_list = wrap_elements (&sides[2]);
  g_auto (KeepMatching) ours = keep_match_records (base, our_list, self->profile, TRUE);
  g_auto (KeepMatching) theirs = keep_match_records (base, their_list, self->profile, TRUE);
  g_autoptr (GArray) threads =
      list_threads ((GPtrArray *[]){ base, our_list, their_list }, &ours, &theirs, self->profile);
  gboolean they_reorder = !keeps_order (theirs.sides[KEEP_BEFORE], base->len);

  if (they_reorder && !keeps_order (ours.sides[KEEP_BEFORE], base->len))
    return FALSE;
  for (guint i = 0; i < threads->len; i++)
    {
      const Thread *thread = &g_array_index (threads, Thread, i);
      KeepThree values = { keep_entries_get_value (&sides[0], thread->at[0]),
                           keep_entries_get_value (&sides[1], thread->at[1]),
                           keep_entries_get_value (&sides[2], thread->at[2]) };

      g_array_append_vals (
          entries,
          &(Entry){
              KEEP_JSON_NONE,
              merge_element (self, pointer, MIN (i, our_list->len), values, thread->is_doubtful),
              i < our_list->len ? get_gap (container, &sides[1], i) : KEEP_JSON_NONE },
          1);
    }
  put_in_order (entries, threads, they_reorder ? 2 : 1);
  return TRUE;
}

static gboolean
holds_only (const KeepEntries sides[3], KeepJsonType type)
{
  for (int side = 0; side < 3; side++)
    for (guint i = 0; i < sides[side].all->len; i++)
      if (keep_json_get_kind (keep_entries_get_value (&sides[side], i)) != type)
        return FALSE;
  return TRUE;
}

/* A list of objects or names is a set of things. Any other is a row of slots, which merges only if
 * no side has changed its length. A chunk's frozen base is runs, which mean nothing apart. */
static gboolean
merge_lists (KeepMerger *self,
             const char *pointer,
             KeepJson ours,
             const KeepEntries sides[3],
             GArray *entries)
{
  gboolean is_even =
      sides[0].all->len == sides[1].all->len && sides[0].all->len == sides[2].all->len;

  if (holds_only (sides, KEEP_JSON_OBJECT) || (!is_even && holds_only (sides, KEEP_JSON_STRING)))
    return merge_elements (self, pointer, ours, sides, entries);
  if (!is_even ||
      (self->record != NULL && keep_record_get_kind (self->record) == KEEP_KIND_CHUNKS &&
       g_str_equal (pointer, "/base")))
    return FALSE;
  merge_slots (self, pointer, ours, sides, entries);
  return TRUE;
}

/* NULL if they cannot be merged entry by entry. What both have added has an empty base. */
static char *
merge_containers (KeepMerger *self, const char *pointer, KeepThree values)
{
  KeepEntries sides[] = { keep_entries_read (values.base), keep_entries_read (values.ours),
                          keep_entries_read (values.theirs) };
  g_autoptr (GArray) entries = new_entries ();
  gboolean is_object = keep_json_get_kind (values.ours) == KEEP_JSON_OBJECT;
  char *merged = NULL;

  if (is_object)
    merge_members (self, pointer, values.ours, sides, entries);
  if (is_object || merge_lists (self, pointer, values.ours, sides, entries))
    merged = join (values.ours, &sides[1], entries);
  for (gsize i = 0; i < G_N_ELEMENTS (sides); i++)
    keep_entries_clear (&sides[i]);
  return merged;
}

/* The merged text; NULL for none. With @is_doubtful, the three may not be the same thing at all. */
char *
keep_merge_value (
    KeepMerger *self, const char *pointer, KeepJson key, KeepThree values, gboolean is_doubtful)
{
  KeepJsonType type = keep_json_get_kind (values.ours);
  gboolean we_changed;
  char *merged = NULL;

  if (keep_json_means_same (key, values.base, values.theirs) ||
      keep_json_means_same (key, values.ours, values.theirs))
    return dup_span (values.ours);
  we_changed = !keep_json_means_same (key, values.base, values.ours);
  if (type >= KEEP_JSON_ARRAY && type == keep_json_get_kind (values.theirs) &&
      (values.base.text == NULL || type == keep_json_get_kind (values.base)) &&
      !(is_doubtful && we_changed))
    merged = merge_containers (self, pointer, values);
  if (merged != NULL)
    return merged;
  return we_changed ? clash (self, pointer, values, is_doubtful) : dup_span (values.theirs);
}
