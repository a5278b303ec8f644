#include "config.h"

#include "json/keep-json-patch.h"
#include "json/keep-json-private.h"
#include "json/keep-splices-private.h"

static void compare (KeepPatch *self, const char *pointer, KeepJson before, KeepJson after);

static void
add_step (KeepPatch *self, const char *pointer, KeepJson before, KeepJson after, gssize position)
{
  KeepPatchStep step = { g_string_chunk_insert (self->pointers, pointer),
                         { before, after },
                         (guint) position };

  g_array_append_val (self->steps, step);
}

/* A pointer cannot spell a NUL, or half a surrogate pair. */
static gboolean
can_be_pointed_at (KeepJson key)
{
  g_autofree char *name = NULL;
  g_autofree char *quoted = NULL;

  if (key.text == NULL || memchr (key.text, '\\', key.length) == NULL)
    return TRUE;
  name = keep_json_dup_key (key);
  quoted = keep_json_quote (name);
  return keep_json_means_same (KEEP_JSON_NONE, key, keep_json_wrap (quoted));
}

/* @item names the place. Returns FALSE if no pointer can. */
static gboolean
compare_item (
    KeepPatch *self, const char *parent, const KeepJsonIter *item, KeepJson before, KeepJson after)
{
  g_autofree char *pointer = NULL;

  if (keep_json_same_text (before, after))
    return TRUE;
  if (!can_be_pointed_at (item->key))
    return FALSE;
  pointer = keep_json_iter_dup_pointer (item, parent);
  if (before.text == NULL || after.text == NULL)
    add_step (self, pointer, before, after, item->index);
  else
    compare (self, pointer, before, after);
  return TRUE;
}

/* The members from number @first on, which may be in any order. */
static gboolean
compare_by_key (KeepPatch *self, const char *pointer, KeepJson before, KeepJson after, guint first)
{
  g_auto (KeepEntries) old = keep_entries_read (before);
  g_auto (KeepEntries) fresh = keep_entries_read (after);
  gboolean is_done = old.all->len == g_hash_table_size (old.by_key) &&
                     fresh.all->len == g_hash_table_size (fresh.by_key);

  for (guint i = first; is_done && i < old.all->len; i++)
    {
      const KeepJsonIter *item = keep_entries_get (&old, i);

      is_done =
          compare_item (self, pointer, item, item->value, keep_entries_find (&fresh, item->key));
    }
  for (guint i = first; is_done && i < fresh.all->len; i++)
    {
      const KeepJsonIter *item = keep_entries_get (&fresh, i);

      is_done = keep_entries_find (&old, item->key).text != NULL ||
                compare_item (self, pointer, item, KEEP_JSON_NONE, item->value);
    }
  return is_done;
}

/* A game mostly writes the same members in the same order, which needs no table. */
static gboolean
compare_members (KeepPatch *self, const char *pointer, KeepJson before, KeepJson after)
{
  KeepJsonIter old = keep_json_iter (before);
  KeepJsonIter fresh = keep_json_iter (after);

  for (guint n_done = 0;; n_done++)
    {
      gboolean has_old = keep_json_iter_next (&old);
      gboolean has_fresh = keep_json_iter_next (&fresh);

      if (!has_old && !has_fresh)
        return TRUE;
      if (!has_old || !has_fresh || !keep_json_same_text (old.key, fresh.key))
        return compare_by_key (self, pointer, before, after, n_done);
      if (!compare_item (self, pointer, &old, old.value, fresh.value))
        return FALSE;
    }
}

/* The end that both lists share is left out, so that one element that came or went is one step. */
static void
compare_elements (KeepPatch *self, const char *pointer, KeepJson before, KeepJson after)
{
  g_auto (KeepEntries) old = keep_entries_read (before);
  g_auto (KeepEntries) fresh = keep_entries_read (after);

  while (old.all->len > 0 && fresh.all->len > 0 &&
         keep_json_same_text (keep_entries_get_value (&old, old.all->len - 1),
                              keep_entries_get_value (&fresh, fresh.all->len - 1)))
    {
      g_array_set_size (old.all, old.all->len - 1);
      g_array_set_size (fresh.all, fresh.all->len - 1);
    }
  for (guint i = 0; i < MAX (old.all->len, fresh.all->len); i++)
    compare_item (self, pointer, &(KeepJsonIter){ .index = i }, keep_entries_get_value (&old, i),
                  keep_entries_get_value (&fresh, i));
}

static void
compare (KeepPatch *self, const char *pointer, KeepJson before, KeepJson after)
{
  KeepJsonType type = keep_json_get_kind (before);
  gboolean is_alike = type == keep_json_get_kind (after);
  guint n_steps = self->steps->len;

  if (is_alike && type == KEEP_JSON_ARRAY)
    compare_elements (self, pointer, before, after);
  else if (!is_alike || type != KEEP_JSON_OBJECT || !compare_members (self, pointer, before, after))
    {
      g_array_set_size (self->steps, n_steps);
      add_step (self, pointer, before, after, 0);
    }
}

/* Either version may be absent. Both must outlive the patch. */
KeepPatch
keep_patch_make (KeepJson before, KeepJson after)
{
  KeepPatch self = { g_array_new (FALSE, FALSE, sizeof (KeepPatchStep)), g_string_chunk_new (64) };

  if (!keep_json_same_text (before, after))
    compare (&self, "", before, after);
  return self;
}

void
keep_patch_clear (KeepPatch *self)
{
  g_clear_pointer (&self->steps, g_array_unref);
  g_clear_pointer (&self->pointers, g_string_chunk_free);
}

typedef struct
{
  KeepSplices *splices;
  KeepSide side; /* the one to make */
  gboolean fits;
} Patcher;

/* Steps that follow one another, and whose pointers have the same first @depth bytes. */
typedef struct
{
  const KeepPatchStep *first;
  const KeepPatchStep *end;
  gsize depth;
} Steps;

static void apply_within (Patcher *self, KeepJson container, Steps steps);

/* Takes the steps that lead into one item off the front of @steps. */
static Steps
take_item_steps (Steps *steps)
{
  const char *pointer = steps->first->pointer;
  Steps taken = { steps->first, steps->first + 1, steps->depth };

  if (pointer[taken.depth] != '\0')
    taken.depth += 1 + strcspn (pointer + taken.depth + 1, "/");
  while (pointer[taken.depth] == '/' && taken.end < steps->end &&
         strncmp (taken.end->pointer, pointer, taken.depth + 1) == 0)
    taken.end++;
  steps->first = taken.end;
  return taken;
}

static char *
dup_name (const KeepPatchStep *step, gsize depth)
{
  const char *rest = step->pointer + depth;
  char *name = keep_json_pointer_next (&rest);

  return name != NULL ? name : g_strdup ("");
}

static KeepJson
find_item (KeepJson container, const KeepEntries *items, const char *name)
{
  g_autofree char *key = *container.text == '{' ? keep_json_quote (name) : NULL;
  gsize index;

  if (key != NULL)
    return keep_entries_find (items, keep_json_wrap (key));
  return keep_json_parse_index (name, &index) && index < items->all->len
             ? keep_entries_get_value (items, index)
             : KEEP_JSON_NONE;
}

/* Returns whether the item is removed. */
static gboolean
apply_to_item (Patcher *self, KeepJson container, KeepJson item, Steps steps)
{
  const KeepJson *sides = steps.first->sides;
  g_autofree char *text = NULL;

  if (steps.first->pointer[steps.depth] != '\0')
    {
      apply_within (self, item, steps);
      return FALSE;
    }
  self->fits &= keep_json_means_same (KEEP_JSON_NONE, item, sides[!self->side]);
  text = g_strndup (sides[self->side].text, sides[self->side].length);
  if (text != NULL)
    keep_splices_replace (self->splices, item, text);
  else
    keep_splices_remove (self->splices, container.text, item.text);
  return text == NULL;
}

/* @additions are in the order of their positions. @fates says of an item whether it is removed. */
static void
insert_items (Patcher *self,
              KeepJson container,
              const KeepEntries *items,
              GHashTable *fates,
              const GPtrArray *additions,
              gsize depth)
{
  guint n_passed = 0; /* of the items in the result */
  guint next = 0;

  for (guint i = 0; i < additions->len; i++, n_passed++)
    {
      const KeepPatchStep *step = additions->pdata[i];
      g_autofree char *name = dup_name (step, depth);
      g_autofree char *key = *container.text == '{' ? keep_json_quote (name) : NULL;
      g_autofree char *text =
          g_strndup (step->sides[self->side].text, step->sides[self->side].length);

      for (; next < items->all->len; next++)
        if (!g_hash_table_lookup (fates, keep_entries_get_value (items, next).text))
          {
            if (n_passed >= step->position)
              break;
            n_passed++;
          }
      keep_splices_insert (self->splices, container.text, keep_entries_get_value (items, next).text,
                           keep_json_wrap (key), text);
    }
}

static void
apply_within (Patcher *self, KeepJson container, Steps steps)
{
  gboolean is_container = keep_json_get_kind (container) >= KEEP_JSON_ARRAY;
  g_auto (KeepEntries) items = keep_entries_read (is_container ? container : KEEP_JSON_NONE);
  g_autoptr (GHashTable) fates = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) additions = g_ptr_array_new ();

  self->fits &= is_container;
  while (is_container && steps.first < steps.end)
    {
      Steps taken = take_item_steps (&steps);
      g_autofree char *name = dup_name (taken.first, steps.depth);
      KeepJson item = find_item (container, &items, name);

      if (taken.first->pointer[taken.depth] == '\0' &&
          taken.first->sides[!self->side].text == NULL &&
          taken.first->sides[self->side].text != NULL &&
          (item.text == NULL || *container.text == '['))
        g_ptr_array_add (additions, (gpointer) taken.first);
      else if (item.text == NULL || g_hash_table_contains (fates, item.text))
        self->fits = FALSE;
      else
        g_hash_table_insert (fates, (gpointer) item.text,
                             GINT_TO_POINTER (apply_to_item (self, container, item, taken)));
    }
  insert_items (self, container, &items, fates, additions, steps.depth);
}

/* Turns @json into @side of the patch, which is NULL if that side is absent. @fits tells whether
 * @json had the other side's values. If not, each step whose place exists is made all the same. */
char *
keep_patch_apply (const GArray *steps, KeepJson json, KeepSide side, gboolean *fits)
{
  const KeepPatchStep *first = (const KeepPatchStep *) steps->data;
  g_autoptr (KeepSplices) splices = NULL;
  Patcher self = { NULL, side, TRUE };

  *fits = steps->len == 0;
  if (steps->len > 0 && *first->pointer == '\0')
    {
      *fits = keep_json_means_same (KEEP_JSON_NONE, json, first->sides[!side]);
      json = first->sides[side];
    }
  if (steps->len == 0 || *first->pointer == '\0' || json.text == NULL)
    return g_strndup (json.text, json.length);
  self.splices = splices = keep_splices_new (json);
  apply_within (&self, json, (Steps){ first, first + steps->len });
  *fits = self.fits;
  return keep_splices_apply (splices, json);
}
