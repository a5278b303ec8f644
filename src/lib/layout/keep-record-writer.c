#include "config.h"

#include "base/keep-error-private.h"
#include "layout/keep-game-writer-private.h"
#include "layout/keep-loose-record-private.h"
#include "layout/keep-record-writer-private.h"
#include "model/keep-record-private.h"
#include "json/keep-json-private.h"

typedef struct
{
  KeepJson key; /* absent in a list */
  KeepJson value;
  gssize index; /* in the text's list, or in the snapshot's */
} Entry;

typedef struct
{
  const KeepKindLayout *kind;
  char *pointer;
  const char *start;
  GArray *present;
  GArray *wanted;
  GPtrArray *owned; /* the records and texts that the wanted ones point into */
} List;

static void
free_list (gpointer data)
{
  List *self = data;

  g_free (self->pointer);
  g_array_unref (self->present);
  g_array_unref (self->wanted);
  g_ptr_array_unref (self->owned);
  g_free (self);
}

static guint
hash_list (gconstpointer list)
{
  return g_str_hash (((const List *) list)->pointer) + ((const List *) list)->kind->kind;
}

static gboolean
equal_lists (gconstpointer a, gconstpointer b)
{
  return ((const List *) a)->kind == ((const List *) b)->kind &&
         g_str_equal (((const List *) a)->pointer, ((const List *) b)->pointer);
}

GHashTable *
keep_record_lists_new (void)
{
  return g_hash_table_new_full (hash_list, equal_lists, free_list, NULL);
}

static List *
find_list (KeepPass *self, const KeepKindLayout *kind, const char *pointer)
{
  return pointer != NULL ? g_hash_table_lookup (self->lists, &(List){ kind, (char *) pointer })
                         : NULL;
}

/* Notes a list or an object as the walk enters it, so that items can be added to it afterwards. */
void
keep_pass_note_list (KeepPass *self)
{
  const KeepFrame *frame = self->walk.frame;

  for (guint i = 0; i < frame->step->children->len; i++)
    {
      const KeepStep *child = frame->step->children->pdata[i];

      for (guint j = 0; j < child->kinds->len; j++)
        g_hash_table_add (
            self->lists,
            g_memdup2 (
                &(List){ child->kinds->pdata[j], keep_frame_dup_pointer (frame->up), frame->start,
                         g_array_new (FALSE, FALSE, sizeof (Entry)),
                         g_array_new (FALSE, FALSE, sizeof (Entry)),
                         g_ptr_array_new_with_free_func ((GDestroyNotify) keep_record_unref) },
                sizeof (List)));
    }
}

void
keep_pass_visit_record (KeepWalk *walk, const KeepKindLayout *kind, KeepJson value)
{
  g_autofree char *pointer = kind->list == NULL ? keep_frame_dup_pointer (walk->frame->up) : NULL;
  List *list = find_list (walk->data, kind, pointer != NULL ? pointer : kind->list);
  Entry entry = { keep_step_is_many (kind->step) ? walk->frame->key : KEEP_JSON_NONE, value,
                  walk->frame->index };

  if (list != NULL)
    g_array_append_val (list->present, entry);
}

static void
want (List *list, KeepRecord *record, guint index)
{
  Entry entry = { KEEP_JSON_NONE, keep_record_get_json (record), index };

  g_ptr_array_add (list->owned, keep_record_ref (record));
  if (*list->start == '{' && keep_step_is_many (list->kind->step))
    entry.key = keep_json_member (entry.value, KEEP_KEY_MEMBER);
  if (entry.key.text != NULL || list->kind->list == NULL)
    {
      KeepRecord *plain = keep_record_new_take (0, keep_record_dup_unmarked (entry.value));

      g_ptr_array_add (list->owned, plain);
      entry.value = keep_record_get_json (plain);
    }
  g_array_append_val (list->wanted, entry);
}

/* Sorts the snapshot's records into the lists. Sets @is_homeless if the text lacks the kind's list.
 */
static gboolean
sort_records (KeepPass *self, const KeepKindLayout *kind, gboolean *is_homeless, GError **error)
{
  g_autoptr (GPtrArray) records = keep_snapshot_share_records (self->snapshot, kind->kind, error);

  if (records != NULL && kind->members != NULL)
    {
      KeepJson record =
          records->len > 0 ? keep_record_get_json (records->pdata[0]) : KEEP_JSON_NONE;

      *is_homeless = !keep_loose_record_write (kind, record, self->game->root, self->splices);
      return TRUE;
    }
  for (guint i = 0; records != NULL && i < records->len; i++)
    {
      g_autofree char *named =
          kind->list == NULL ? keep_json_dup_string (keep_json_member (
                                   keep_record_get_json (records->pdata[i]), KEEP_LIST_MEMBER))
                             : NULL;
      List *list = find_list (self, kind, kind->list != NULL ? kind->list : named);

      if (list == NULL)
        list = find_list (self, kind, self->game->first_lists[kind->kind]);
      if (list != NULL)
        want (list, records->pdata[i], i);
      *is_homeless |= list == NULL;
    }
  return records != NULL;
}

/* A new record is spaced like its neighbours, so white space cannot count. */
static char *
dup_identity (const Entry *entry)
{
  g_autofree char *key = keep_json_dup_key (entry->key);
  g_autofree char *value = keep_json_dup_strict (entry->value);

  return g_strconcat (value, key, NULL);
}

static gboolean
are_same (const Entry *a, const Entry *b)
{
  g_autofree char *first = NULL;
  g_autofree char *second = NULL;

  if (keep_json_same_text (a->key, b->key) && keep_json_same_text (a->value, b->value))
    return TRUE;
  first = dup_identity (a);
  second = dup_identity (b);
  return g_str_equal (first, second);
}

/* The entries of one side that are still to be matched, counted by their identity. */
typedef struct
{
  const Entry *next;
  const Entry *end;
  GHashTable *counts;
} Side;

static void
count (Side *self, const Entry *entry, int change)
{
  char *identity = dup_identity (entry);

  g_hash_table_replace (
      self->counts, identity,
      GINT_TO_POINTER (GPOINTER_TO_INT (g_hash_table_lookup (self->counts, identity)) + change));
}

static gboolean
comes_later (const Side *self, const Entry *entry)
{
  g_autofree char *identity = dup_identity (entry);

  return g_hash_table_lookup (self->counts, identity) != NULL;
}

static void
replace (KeepPass *self, const Entry *old, const Entry *fresh)
{
  g_autofree char *text = g_strndup (fresh->value.text, fresh->value.length);
  g_autofree char *strict = keep_json_dup_strict (fresh->value);
  g_autofree char *key = g_strndup (fresh->key.text, fresh->key.length);
  g_autofree char *spaced =
      g_str_equal (text, strict) ? keep_json_dup_spaced_like (text, old->value) : NULL;

  if (old->key.text != NULL)
    keep_splices_replace (self->splices, old->key, key);
  keep_splices_replace (self->splices, old->value, spaced != NULL ? spaced : text);
}

static void
insert (KeepPass *self, const List *list, const Entry *before, const Entry *fresh)
{
  g_autofree char *text = g_strndup (fresh->value.text, fresh->value.length);
  g_autofree char *name =
      keep_step_is_many (list->kind->step) ? NULL : keep_json_quote (list->kind->step->text);
  KeepJson vacant =
      name != NULL ? keep_json_member (
                         (KeepJson){ list->start, keep_json_end (self->game->root) - list->start },
                         list->kind->step->text)
                   : KEEP_JSON_NONE;

  if (vacant.text != NULL)
    keep_splices_replace (self->splices, vacant, text);
  else
    keep_splices_insert (self->splices, list->start, before != NULL ? before->value.text : NULL,
                         name != NULL && *list->start == '{' ? keep_json_wrap (name) : fresh->key,
                         text);
}

/* What both sides have stays where it is. @after is the entry that follows the present ones, if
 * any. */
static void
match (KeepPass *self, const List *list, Side *present, Side *wanted, const Entry *after)
{
  for (const Entry *entry = present->next; entry < present->end; entry++)
    count (present, entry, 1);
  for (const Entry *entry = wanted->next; entry < wanted->end; entry++)
    count (wanted, entry, 1);

  while (present->next < present->end || wanted->next < wanted->end)
    {
      const Entry *old = present->next < present->end ? present->next : NULL;
      const Entry *fresh = wanted->next < wanted->end ? wanted->next : NULL;
      gboolean old_stays = old == NULL || comes_later (wanted, old);
      gboolean fresh_is_there = fresh == NULL || comes_later (present, fresh);
      gboolean is_insertion = fresh != NULL && (old == NULL || (old_stays && !fresh_is_there));
      gboolean is_removal = old != NULL && (fresh == NULL || (!old_stays && fresh_is_there));

      if (is_insertion)
        insert (self, list, old != NULL ? old : after, fresh);
      else if (is_removal)
        keep_splices_remove (self->splices, list->start, old->value.text);
      else if (old != NULL && fresh != NULL && !are_same (old, fresh))
        replace (self, old, fresh);
      if (!is_insertion)
        count (present, present->next++, -1);
      if (!is_removal)
        count (wanted, wanted->next++, -1);
    }
}

/* The names of the members that are no records of the list's kind, but of another kind or room. */
static void
add_other_keys (const KeepPass *self, const List *list, GHashTable *keys)
{
  KeepJson object = { list->start, keep_json_end (self->game->root) - list->start };
  guint n_passed = 0;

  for (KeepJsonIter iter = keep_json_iter (object); keep_json_iter_next (&iter);)
    if (n_passed < list->present->len &&
        g_array_index (list->present, Entry, n_passed).index == iter.index)
      n_passed++;
    else if (keep_json_get_kind (iter.value) != KEEP_JSON_NULL)
      g_hash_table_add (keys, keep_json_dup_key (iter.key));
}

/* Of two members with one name, a game would read only the last. */
static gboolean
require_distinct_keys (const KeepPass *self, const List *list, GError **error)
{
  g_autoptr (GHashTable) keys = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  if (*list->start != '{' || !keep_step_is_many (list->kind->step))
    return TRUE;
  add_other_keys (self, list, keys);
  for (guint i = 0; i < list->wanted->len; i++)
    {
      char *key = keep_json_dup_string (g_array_index (list->wanted, Entry, i).key);

      if (key == NULL)
        return keep_fail (error, KEEP_ERROR_INVALID, _ ("Each of “%s” needs a text in “%s”"),
                          list->kind->name, KEEP_KEY_MEMBER);
      if (!g_hash_table_add (keys, key))
        return keep_fail (error, KEEP_ERROR_INVALID,
                          _ ("Two of “%s” have the key “%s”, and the game would read only one"),
                          list->kind->name, key);
    }
  return TRUE;
}

static gboolean
write_list (KeepPass *self, const List *list, GError **error)
{
  g_autoptr (GHashTable) present_counts =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) wanted_counts =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  static const Entry none[1];
  const Entry *old = list->present->len > 0 ? &g_array_index (list->present, Entry, 0) : none;
  const Entry *fresh = list->wanted->len > 0 ? &g_array_index (list->wanted, Entry, 0) : none;
  Side present = { old, old + list->present->len, present_counts };
  Side wanted = { fresh, fresh + list->wanted->len, wanted_counts };

  for (; present.next < present.end && wanted.next < wanted.end &&
         are_same (present.next, wanted.next);
       wanted.next++)
    present.next++;
  for (; present.next < present.end && wanted.next < wanted.end &&
         are_same (present.end - 1, wanted.end - 1);
       wanted.end--)
    present.end--;
  if (wanted.next < wanted.end && !require_distinct_keys (self, list, error))
    return FALSE;
  match (self, list, &present, &wanted,
         present.end < old + list->present->len ? present.end : NULL);
  return TRUE;
}

/* Adds the outermost thing that is missing on the way to a kind's list. The next pass goes on. */
static void
begin_list (KeepPass *self, const KeepKindLayout *kind)
{
  gboolean is_keyed = g_strcmp0 (kind->pointers[KEEP_ROLE_ID], "/" KEEP_KEY_MEMBER) == 0;

  for (const KeepStep *step = kind->step->parent; kind->list != NULL && step->parent != NULL;
       step = step->parent)
    {
      g_autofree char *pointer = keep_step_dup_pointer (step->parent);
      g_autofree char *key = keep_json_quote (step->text);
      KeepJson parent = keep_json_lookup (self->game->root, pointer);
      KeepJson old = keep_json_member (parent, step->text);
      const char *empty =
          step == kind->step->parent && kind->step->is_in_bulk && !is_keyed ? "[]" : "{}";

      if (keep_json_get_kind (old) == KEEP_JSON_NULL)
        keep_splices_replace (self->splices, old, empty);
      else if (old.text == NULL && keep_json_get_kind (parent) == KEEP_JSON_OBJECT)
        keep_splices_insert (self->splices, parent.text, NULL, keep_json_wrap (key), empty);
      if (keep_json_get_kind (parent) > KEEP_JSON_NULL)
        return;
    }
}

/* Runs after the walk, which has seen where new items can go. */
gboolean
keep_pass_write_records (KeepPass *self, GError **error)
{
  GPtrArray *kinds = self->game->layout->kinds;
  const KeepKindLayout *homeless = NULL;
  GHashTableIter iter;
  gpointer list;

  for (guint i = 0; i < kinds->len; i++)
    {
      gboolean is_homeless = FALSE;

      if (!sort_records (self, kinds->pdata[i], &is_homeless, error))
        return FALSE;
      homeless = is_homeless ? kinds->pdata[i] : homeless;
    }
  for (g_hash_table_iter_init (&iter, self->lists); g_hash_table_iter_next (&iter, &list, NULL);)
    if (!write_list (self, list, error))
      return FALSE;
  if (homeless != NULL && homeless->step != NULL && homeless->members == NULL &&
      keep_splices_is_empty (self->splices))
    begin_list (self, homeless);
  return homeless == NULL || !keep_splices_is_empty (self->splices) ||
         keep_fail (error, KEEP_ERROR_INVALID, _ ("The save has no list that “%s” could go in"),
                    keep_profile_get_kind_name (self->snapshot->profile, homeless->kind));
}

/* After a pass that had nothing to do: the pointer to each of the snapshot's records of @kind. */
GPtrArray *
keep_pass_list_pointers (KeepPass *self, KeepKind kind)
{
  const KeepKindLayout *layout = self->game->layout->kinds->pdata[kind];
  GPtrArray *pointers = g_ptr_array_new_with_free_func (g_free);
  GHashTableIter iter;
  gpointer item;

  g_ptr_array_set_size (pointers, (gint) self->snapshot->n_records[kind]);
  if (layout->members != NULL && pointers->len > 0)
    pointers->pdata[0] = g_strdup (layout->list);
  for (g_hash_table_iter_init (&iter, self->lists); g_hash_table_iter_next (&iter, &item, NULL);)
    {
      const List *list = item;

      for (guint i = 0; list->kind->kind == kind && i < MIN (list->wanted->len, list->present->len);
           i++)
        {
          const Entry *entry = &g_array_index (list->present, Entry, i);

          pointers->pdata[g_array_index (list->wanted, Entry, i).index] =
              keep_step_is_many (list->kind->step)
                  ? keep_json_iter_dup_pointer (
                        &(KeepJsonIter){ entry->key, .index = entry->index }, list->pointer)
                  : keep_json_pointer_append (list->pointer, list->kind->step->text);
        }
    }
  return pointers;
}
