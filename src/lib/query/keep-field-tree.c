/* Any JSON as a tree that can be folded and searched. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "base/keep-text.h"
#include "query/keep-field-tree.h"
#include "json/keep-json-private.h"
#include "json/keep-scanner-private.h"

#define NO_PARENT G_MAXUINT
#define MOST_LABEL_CHARACTERS 80
#define PREVIEW_BYTES 160
#define ITEMS_PER_REPORT 4096

typedef struct
{
  KeepJson key;
  KeepJson value;
  guint index; /* in its object or list */
  guint parent;
  guint n_items;
  guint8 fold;
  guint8 is_match;
} Line;

struct _KeepFieldTree
{
  GBytes *text;
  GArray *lines;
  guint n_matches;
};

typedef struct
{
  KeepFieldTree *tree;
  const KeepFolding *folding;
  char *wanted; /* the search, case-folded; NULL without one */
  KeepJson root;
  guint n_seen;
  KeepProgress *progress;
  GError **error;
} Lister;

static Line *
get_line (const KeepFieldTree *self, guint index)
{
  return &g_array_index (self->lines, Line, index);
}

static char *
dup_pointer (const KeepFieldTree *self, guint index)
{
  const Line *line = get_line (self, index);
  g_autofree char *parent = line->parent != NO_PARENT ? dup_pointer (self, line->parent) : NULL;

  return keep_json_iter_dup_pointer (&(KeepJsonIter){ line->key, .index = line->index },
                                     parent != NULL ? parent : "");
}

static gboolean
is_plain_ascii (KeepJson value)
{
  for (gsize i = 0; i < value.length; i++)
    if ((guchar) value.text[i] >= 0x80 || value.text[i] == '\\')
      return FALSE;
  return TRUE;
}

/* Most values need no decoding, which would cost far more than the search. */
static gboolean
holds (KeepJson value, const char *wanted)
{
  gsize length = strlen (wanted);
  gsize quote = keep_json_get_kind (value) == KEEP_JSON_STRING;
  g_autofree char *text = NULL;
  g_autofree char *folded = NULL;

  if (is_plain_ascii (value))
    {
      for (gsize i = quote; i + length + quote <= value.length; i++)
        if (g_ascii_strncasecmp (value.text + i, wanted, length) == 0)
          return TRUE;
      return FALSE;
    }
  text = keep_json_dup_key (value);
  folded = g_utf8_make_valid (text, -1);
  g_free (text);
  text = g_utf8_casefold (folded, -1);
  return strstr (text, wanted) != NULL;
}

static gboolean
is_open (const Lister *self, guint index)
{
  GHashTable *toggled = self->folding->toggled;
  g_autofree char *pointer =
      toggled != NULL && g_hash_table_size (toggled) > 0 ? dup_pointer (self->tree, index) : NULL;

  return !self->folding->is_open == (pointer != NULL && g_hash_table_contains (toggled, pointer));
}

static gboolean
list_items (Lister *self, KeepJson container, guint parent, gboolean shows_all, guint *n_items);

/* Adds the item's line, and those inside it, unless none of them is to be shown. */
static gboolean
list_item (Lister *self, const KeepJsonIter *item, guint parent, gboolean is_shown)
{
  KeepFieldTree *tree = self->tree;
  guint index = tree->lines->len;
  gboolean is_container = keep_json_get_kind (item->value) >= KEEP_JSON_ARRAY;
  gboolean is_match =
      self->wanted != NULL &&
      (holds (item->key, self->wanted) || (!is_container && holds (item->value, self->wanted)));
  Line line = { item->key, item->value, (guint) item->index, parent, .is_match = is_match };
  gboolean opens;

  is_shown = is_shown || is_match;
  if (!is_shown && !is_container)
    return TRUE;
  g_array_append_val (tree->lines, line);
  tree->n_matches += is_match;
  if (!is_container)
    return TRUE;

  opens = is_shown && is_open (self, index);
  if (!opens && self->wanted == NULL)
    line.n_items = (guint) keep_json_count (item->value);
  else if (!list_items (self, item->value, index, opens, &line.n_items))
    return FALSE;

  if (line.n_items > 0 && opens)
    line.fold = KEEP_FOLD_OPEN;
  else if (line.n_items > 0)
    line.fold = tree->lines->len > index + 1 ? KEEP_FOLD_FILTERED : KEEP_FOLD_CLOSED;
  *get_line (tree, index) = line;
  if (!is_shown && line.fold != KEEP_FOLD_FILTERED)
    g_array_set_size (tree->lines, index);
  return TRUE;
}

static gboolean
report (Lister *self, KeepJson reached)
{
  return self->n_seen++ % ITEMS_PER_REPORT != 0 ||
         keep_progress_report (
             self->progress, (double) (reached.text - self->root.text) / (double) self->root.length,
             self->error);
}

/* Of a repeated member only the last counts, so only that is shown. */
static gboolean
is_overridden (KeepEntries *entries, KeepJson container, const KeepJsonIter *item)
{
  if (item->key.text == NULL)
    return FALSE;
  if (entries->all == NULL)
    *entries = keep_entries_read (container);
  return keep_entries_find (entries, item->key).text != item->value.text;
}

static gboolean
list_items (Lister *self, KeepJson container, guint parent, gboolean shows_all, guint *n_items)
{
  KeepFieldTree *tree = self->tree;
  KeepEntries entries = { 0 };
  gboolean is_listed = TRUE;

  for (KeepJsonIter item = keep_json_iter (container); is_listed && keep_json_iter_next (&item);
       (*n_items)++)
    {
      guint n_lines = tree->lines->len;
      guint n_matches = tree->n_matches;

      is_listed = report (self, item.value) && list_item (self, &item, parent, shows_all);
      if (tree->lines->len > n_lines && is_overridden (&entries, container, &item))
        {
          g_array_set_size (tree->lines, n_lines);
          tree->n_matches = n_matches;
        }
    }
  if (entries.all != NULL)
    keep_entries_clear (&entries);
  return is_listed;
}

/**
 * keep_field_tree_new:
 * @text: a JSON file's content
 * @progress: (nullable):
 *
 * Returns: (transfer full): the lines of what is inside the file's object or list
 */
KeepFieldTree *
keep_field_tree_new (GBytes *text,
                     const KeepFolding *folding,
                     KeepProgress *progress,
                     GError **error)
{
  g_autoptr (KeepFieldTree) self = g_new0 (KeepFieldTree, 1);
  gboolean searches = folding->search != NULL && *folding->search != '\0';
  g_autofree char *wanted = searches ? g_utf8_casefold (folding->search, -1) : NULL;
  Lister lister = { self, folding, wanted, .progress = progress, .error = error };
  guint n_items = 0;

  self->text = g_bytes_ref (text);
  self->lines = g_array_new (FALSE, FALSE, sizeof (Line));
  if (!keep_json_parse_file (text, &lister.root, error) ||
      !list_items (&lister, lister.root, NO_PARENT, !searches, &n_items))
    return NULL;
  return g_steal_pointer (&self);
}

void
keep_field_tree_free (KeepFieldTree *self)
{
  g_bytes_unref (self->text);
  g_array_unref (self->lines);
  g_free (self);
}

guint
keep_field_tree_count_lines (const KeepFieldTree *self)
{
  return self->lines->len;
}

guint
keep_field_tree_count_matches (const KeepFieldTree *self)
{
  return self->n_matches;
}

/**
 * keep_field_tree_count_alike:
 *
 * Returns: how many lines, from the first, stand for the same places in both trees
 */
guint
keep_field_tree_count_alike (const KeepFieldTree *self, const KeepFieldTree *other)
{
  guint count = 0;

  while (count < MIN (self->lines->len, other->lines->len) &&
         get_line (self, count)->parent == get_line (other, count)->parent &&
         get_line (self, count)->index == get_line (other, count)->index)
    count++;
  return count;
}

/* The start of a value on one line, with each run of white space as one space. */
static char *
dup_beginning (KeepJson value)
{
  g_autoptr (GString) text = g_string_new (NULL);
  gsize i = 0;

  /* The cut lies between characters. */
  for (; i < value.length && (i < PREVIEW_BYTES || (value.text[i] & 0xc0) == 0x80); i++)
    if (!g_ascii_isspace (value.text[i]))
      g_string_append_c (text, value.text[i]);
    else if (!g_ascii_isspace (value.text[i - 1]))
      g_string_append_c (text, ' ');
  if (i < value.length)
    g_string_append (text, "…");
  return keep_text_dup_printable (text->str, -1);
}

static char *
dup_summary (const Line *line)
{
  KeepJsonType type = keep_json_get_kind (line->value);
  g_autofree char *size = NULL;
  g_autofree char *beginning = NULL;

  if (type < KEEP_JSON_STRING)
    return NULL;
  if (type == KEEP_JSON_STRING)
    size = g_format_size (line->value.length);
  else
    size = g_strdup_printf (type == KEEP_JSON_ARRAY
                                ? ngettext ("%'u item", "%'u items", line->n_items)
                                : ngettext ("%'u field", "%'u fields", line->n_items),
                            line->n_items);
  if (type != KEEP_JSON_STRING && line->fold != KEEP_FOLD_CLOSED)
    return g_steal_pointer (&size);
  beginning = dup_beginning (line->value);
  return g_strjoin (" · ", size, beginning, NULL);
}

/**
 * keep_field_tree_dup_line: (skip)
 *
 * Returns: that line, for keep_tree_line_clear(). Its value lasts as long as the tree.
 */
KeepTreeLine
keep_field_tree_dup_line (const KeepFieldTree *self, guint index)
{
  const Line *line = get_line (self, index);
  g_autofree char *name =
      line->key.text != NULL ? keep_json_dup_key (line->key) : g_strdup_printf ("%u", line->index);
  KeepField field = { dup_pointer (self, index),
                      keep_text_dup_printable (name, MOST_LABEL_CHARACTERS), 0, line->value };

  for (guint up = line->parent; up != NO_PARENT; up = get_line (self, up)->parent)
    field.depth++;
  return (KeepTreeLine){ field, line->fold, line->is_match, dup_summary (line) };
}

void
keep_tree_line_clear (KeepTreeLine *self)
{
  g_clear_pointer (&self->field.pointer, g_free);
  g_clear_pointer (&self->field.label, g_free);
  g_clear_pointer (&self->summary, g_free);
}
