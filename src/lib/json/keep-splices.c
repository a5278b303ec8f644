#include "config.h"

#include "json/keep-json-private.h"
#include "json/keep-splices-private.h"

/* A model for a new item need not be larger than this, and reading it costs its size each time. */
#define MOST_MODEL_LENGTH (1 << 16)

typedef struct
{
  KeepJson span;
  const char *text;
} Splice;

typedef struct
{
  const char *key; /* NULL in a list */
  const char *value;
} Item;

/* What happens to the items of one list or object. */
typedef struct
{
  GHashTable *removed;
  GHashTable *inserted; /* arrays of Item, by the item that they come before; NULL for the end */
} Edits;

struct _KeepSplices
{
  KeepJson root;
  GArray *splices;
  GHashTable *edits; /* by container */
  GStringChunk *texts;
};

static void
free_edits (gpointer data)
{
  g_hash_table_unref (((Edits *) data)->removed);
  g_hash_table_unref (((Edits *) data)->inserted);
  g_free (data);
}

KeepSplices *
keep_splices_new (KeepJson root)
{
  return g_memdup2 (&(KeepSplices){ root, g_array_new (FALSE, FALSE, sizeof (Splice)),
                                    g_hash_table_new_full (NULL, NULL, NULL, free_edits),
                                    g_string_chunk_new (1024) },
                    sizeof (KeepSplices));
}

void
keep_splices_free (KeepSplices *self)
{
  g_array_unref (self->splices);
  g_hash_table_unref (self->edits);
  g_string_chunk_free (self->texts);
  g_free (self);
}

gboolean
keep_splices_is_empty (const KeepSplices *self)
{
  return self->splices->len == 0 && g_hash_table_size (self->edits) == 0;
}

/* A change within something that another replaces or removes is dropped. */
void
keep_splices_replace (KeepSplices *self, KeepJson span, const char *text)
{
  g_array_append_vals (self->splices, &(Splice){ span, g_string_chunk_insert (self->texts, text) },
                       1);
}

static Edits *
get_edits (KeepSplices *self, const char *container)
{
  Edits *edits = g_hash_table_lookup (self->edits, container);

  if (edits != NULL)
    return edits;
  edits = g_new (Edits, 1);
  edits->removed = g_hash_table_new (NULL, NULL);
  edits->inserted = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  g_hash_table_insert (self->edits, (gpointer) container, edits);
  return edits;
}

/* Removes an item, and keeps the comments beside it. */
void
keep_splices_remove (KeepSplices *self, const char *container, const char *item)
{
  g_hash_table_add (get_edits (self, container)->removed, (gpointer) item);
}

/* Inserts an item before @before, or at the end if that is NULL. @key has its quotes, and is absent
 * in a list. */
void
keep_splices_insert (
    KeepSplices *self, const char *container, const char *before, KeepJson key, const char *value)
{
  GHashTable *inserted = get_edits (self, container)->inserted;
  Item item = { key.text != NULL
                    ? g_string_chunk_insert_len (self->texts, key.text, (gssize) key.length)
                    : NULL,
                g_string_chunk_insert (self->texts, value) };

  if (!g_hash_table_contains (inserted, before))
    g_hash_table_insert (inserted, (gpointer) before, g_array_new (FALSE, FALSE, sizeof (Item)));
  g_array_append_val (g_hash_table_lookup (inserted, before), item);
}

/* One container being gone through. Only the gaps between its items are written anew. */
typedef struct
{
  KeepSplices *splices;
  const Edits *edits;
  const KeepSpacing *spacing;
  KeepJson model;
  GString *out;
  const char *from; /* where the text that @out replaces begins */
  gboolean has_item;
} Rewrite;

/* Copies the gap between two items if it holds a comment, and returns whether it does. */
static gboolean
keep_comments (Rewrite *self, const char *from, const char *to, gboolean needs_comma)
{
  const char *comma = keep_json_find_comma (from, to);

  if (!keep_json_has_comment (from, to))
    return FALSE;
  if (needs_comma && comma == NULL)
    g_string_append_c (self->out, ',');
  if (!needs_comma && comma != NULL)
    {
      g_string_append_len (self->out, from, comma - from);
      from = comma + 1;
    }
  g_string_append_len (self->out, from, to - from);
  return TRUE;
}

/* Writes what comes before an item, from the gap that the text has there. */
static void
lead_in (Rewrite *self, const char *from, const char *to)
{
  if (from != NULL && keep_comments (self, from, to, self->has_item))
    ;
  else if (from != NULL && self->has_item && keep_json_find_comma (from, to) != NULL)
    g_string_append_len (self->out, from, to - from);
  else
    g_string_append (self->out, self->has_item ? self->spacing->separator : self->spacing->opening);
  self->has_item = TRUE;
}

/* Writes the new items that go before @before, and returns whether there were any. The first of
 * them reuses the gap from @from to @to, if one is given. */
static gboolean
write_inserted (Rewrite *self, const char *before, const char *from, const char *to)
{
  const GArray *items = g_hash_table_lookup (self->edits->inserted, before);

  for (guint i = 0; items != NULL && i < items->len; i++)
    {
      const Item *item = &g_array_index (items, Item, i);

      lead_in (self, i == 0 ? from : NULL, to);
      if (item->key != NULL)
        g_string_append (g_string_append (self->out, item->key), self->spacing->colon);
      keep_spacing_append_item (self->spacing, self->out, keep_json_wrap (item->value),
                                self->model);
    }
  return items != NULL;
}

static void
flush (Rewrite *self, const char *to)
{
  KeepJson span = { self->from, to - self->from };

  if (!keep_json_same_text (span, (KeepJson){ self->out->str, self->out->len }))
    keep_splices_replace (self->splices, span, self->out->str);
  g_string_truncate (self->out, 0);
}

/* Ends a container whose closing bracket starts a line after a comment. New items get lines between
 * the two. The line break before the bracket is from @line to @closer. */
static void
append_after_comment (Rewrite *self, const char *gap, const char *line, const char *closer)
{
  const KeepSpacing *spacing = self->spacing;
  g_autofree char *closing = g_strndup (line, closer - line);
  const char *separator = spacing->separator + strspn (spacing->separator, ",");
  const char *indentation = strchr (spacing->opening, '\n') != NULL ? spacing->opening
                            : strchr (separator, '\n') != NULL && strchr (separator, ',') == NULL
                                ? separator
                                : closing;
  g_autofree char *lead = g_strdup_printf ("%.*s%s", (int) (line - gap), gap, indentation);

  write_inserted (self, NULL, lead, lead + strlen (lead));
  g_string_append (self->out, closing);
}

static void
close_container (Rewrite *self, const char *gap, const char *end)
{
  const char *at = gap;
  const char *space = gap;
  KeepToken closer;
  gboolean has_comment;

  while (keep_json_next_token (&at, end, &closer) && closer.type != KEEP_TOKEN_OTHER)
    space = at;
  has_comment = keep_json_has_comment (gap, closer.span.text);
  if (has_comment && closer.starts_line && g_hash_table_contains (self->edits->inserted, NULL))
    append_after_comment (self, gap, space, closer.span.text);
  else if (write_inserted (self, NULL, has_comment ? gap : NULL, closer.span.text)
               ? !has_comment
               : !keep_comments (self, gap, closer.span.text, FALSE) && self->has_item)
    g_string_append (self->out, self->spacing->closing);
  flush (self, closer.span.text);
}

static gboolean
can_be_model (KeepJson value)
{
  KeepJsonIter iter = keep_json_iter (value);

  return value.length < MOST_MODEL_LENGTH && keep_json_iter_next (&iter);
}

/* Writes a container with its edits. @model is a similar container, whose spacing is used where
 * this one's own items show none. */
static void
rewrite (KeepSplices *splices, KeepJson container, const KeepSpacing *spacing, KeepJson model)
{
  const Edits *edits = g_hash_table_lookup (splices->edits, container.text);
  g_autoptr (GString) out = g_string_new (NULL);
  Rewrite self = { splices, edits, spacing, .out = out, .from = container.text + 1 };
  const char *gap = container.text + 1;

  for (KeepJsonIter iter = keep_json_iter (model); keep_json_iter_next (&iter);)
    self.model = can_be_model (iter.value) ? iter.value : self.model;
  for (KeepJsonIter iter = keep_json_iter (container); keep_json_iter_next (&iter);
       gap = keep_json_end (iter.value))
    {
      const char *item = iter.key.text != NULL ? iter.key.text : iter.value.text;
      gboolean took_gap;

      if (keep_json_get_kind (iter.value) >= KEEP_JSON_ARRAY && iter.value.length > 2 &&
          iter.value.length < MOST_MODEL_LENGTH)
        self.model = iter.value;
      took_gap = write_inserted (&self, iter.value.text, gap, item);
      if (g_hash_table_contains (edits->removed, iter.value.text))
        {
          if (!took_gap)
            keep_comments (&self, gap, item, FALSE);
          continue;
        }
      lead_in (&self, took_gap ? NULL : gap, item);
      flush (&self, item);
      self.from = keep_json_end (iter.value);
    }
  close_container (&self, gap, keep_json_end (container));
}

/* Goes down to the containers with edits that lie in @value. @next is the first of them, in a list
 * that is in the order of the text. The model of an item is the one like it in @model, or its
 * neighbour. */
static void
descend (
    KeepSplices *self, KeepJson value, const KeepSpacing *outer, KeepJson model, const GList **next)
{
  g_auto (KeepSpacing) spacing = keep_spacing_read (outer, model, value);
  KeepJson neighbour = KEEP_JSON_NONE;

  if ((*next)->data == value.text)
    {
      rewrite (self, value, &spacing, model);
      *next = (*next)->next;
    }
  for (KeepJsonIter iter = keep_json_iter (value);
       *next != NULL && (const char *) (*next)->data < keep_json_end (value) &&
       keep_json_iter_next (&iter);)
    {
      gboolean has_edits = (const char *) (*next)->data < keep_json_end (iter.value);
      g_autofree char *name = has_edits ? keep_json_dup_key (iter.key) : NULL;
      KeepJson alike = name != NULL ? keep_json_member (model, name) : KEEP_JSON_NONE;

      if (has_edits && !can_be_model (alike))
        alike = neighbour.text != NULL && *neighbour.text == *iter.value.text ? neighbour
                                                                              : KEEP_JSON_NONE;
      if (has_edits)
        descend (self, iter.value, &spacing, alike, next);
      else if ((*value.text == '[' || *iter.value.text == '{') && iter.value.length > 2 &&
               iter.value.length < MOST_MODEL_LENGTH)
        neighbour = iter.value;
    }
}

static int
compare_addresses (gconstpointer a, gconstpointer b)
{
  return ((guintptr) a > (guintptr) b) - ((guintptr) a < (guintptr) b);
}

/* Orders splices by place. Of two at one place, a pure insertion comes first, and then the longer
 * one. */
static int
compare_splices (gconstpointer a, gconstpointer b)
{
  KeepJson first = ((const Splice *) a)->span;
  KeepJson second = ((const Splice *) b)->span;

  if (first.text != second.text)
    return first.text < second.text ? -1 : 1;
  return (first.length - 1 < second.length - 1) - (first.length - 1 > second.length - 1);
}

/* Replaces or adds a member, or removes it if @json is NULL. What is no object stays as it is. */
void
keep_splices_set_member (KeepSplices *self, KeepJson object, const char *name, const char *json)
{
  g_autofree char *key = keep_json_quote (name);
  KeepJson old = keep_json_member (object, name);

  if (json != NULL && old.text != NULL)
    keep_splices_replace (self, old, json);
  else if (json != NULL && keep_json_get_kind (object) == KEEP_JSON_OBJECT)
    keep_splices_insert (self, object.text, NULL, keep_json_wrap (key), json);
  else if (old.text != NULL)
    keep_splices_remove (self, object.text, old.text);
}

/* The new text of @whole, which is the root or has it inside. */
char *
keep_splices_apply (KeepSplices *self, KeepJson whole)
{
  GString *out = g_string_sized_new (whole.length);
  const char *copied = whole.text;
  g_autoptr (GList) containers =
      g_list_sort (g_hash_table_get_keys (self->edits), compare_addresses);
  const GList *next = containers;

  if (next != NULL)
    descend (self, self->root, NULL, KEEP_JSON_NONE, &next);
  g_array_sort (self->splices, compare_splices);
  for (guint i = 0; i < self->splices->len; i++)
    {
      const Splice *splice = &g_array_index (self->splices, Splice, i);

      if (splice->span.text < copied)
        continue;
      g_string_append (g_string_append_len (out, copied, splice->span.text - copied), splice->text);
      copied = keep_json_end (splice->span);
    }
  g_string_append_len (out, copied, keep_json_end (whole) - copied);
  return g_string_free (out, FALSE);
}
