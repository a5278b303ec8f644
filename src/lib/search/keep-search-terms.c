#include "config.h"

#include "query/keep-column-value.h"
#include "query/keep-filter-private.h"
#include "search/keep-search-terms.h"
#include "json/keep-json-private.h"

typedef enum
{
  RANK_ID,
  RANK_NAME,
  RANK_START,
  RANK_OTHER,
} Rank;

static char *
dup_column (const KeepFilter *test)
{
  switch (test->test)
    {
    case KEEP_FILTER_FIELD:
    case KEEP_FILTER_TYPE:
    case KEEP_FILTER_HAS:
      return keep_column_new_for_field (test->subject);
    case KEEP_FILTER_ITEM:
      return g_strconcat (KEEP_ITEM_PREFIX, test->subject, NULL);
    default:
      return NULL;
    }
}

static void
add_column (GPtrArray *columns, const char *column)
{
  if (column != NULL && !g_ptr_array_find_with_equal_func (columns, column, g_str_equal, NULL))
    g_ptr_array_add (columns, g_strdup (column));
}

static void
add_columns (const KeepFilter *self, GPtrArray *columns)
{
  g_autofree char *column = !self->is_blank ? dup_column (self) : NULL;

  add_column (columns, column);
  /* It goes by these, and not by the cell in which a sprite is seen to stand. */
  if (!self->is_blank && self->test == KEEP_FILTER_INSIDE)
    {
      add_column (columns, "x");
      add_column (columns, "y");
    }
  for (guint i = 0; i < self->children->len; i++)
    add_columns (self->children->pdata[i], columns);
}

/* The column of each field and item that it asks about, once, in its order. */
GStrv
keep_filter_list_columns (const KeepFilter *self)
{
  GPtrArray *columns = g_ptr_array_new ();

  add_columns (self, columns);
  g_ptr_array_add (columns, NULL);
  return (GStrv) g_ptr_array_free (columns, FALSE);
}

/* Words that stand side by side may be one name, as in `old ana`. */
static void
add_words (const KeepFilter *self, GStrvBuilder *words)
{
  g_autoptr (GString) phrase = g_string_new (NULL);

  for (guint i = 0; self->test != KEEP_FILTER_NOT && i < self->children->len; i++)
    {
      const KeepFilter *child = self->children->pdata[i];

      if (child->test == KEEP_FILTER_TEXT && *child->subject != '\0')
        g_string_append_printf (phrase, "%s%s", phrase->len > 0 ? " " : "", child->subject);
      add_words (child, words);
    }
  if (phrase->len > 0)
    g_strv_builder_add (words, phrase->str);
}

/* What it looks for anywhere in a record, case-folded. Each may be an id or a name. */
GStrv
keep_filter_list_words (const KeepFilter *self)
{
  g_autoptr (GStrvBuilder) words = g_strv_builder_new ();

  add_words (self, words);
  return g_strv_builder_end (words);
}

/* Takes @text, which may be NULL. */
static Rank
rank_text (char *text, Rank if_equal, const char *const *words)
{
  g_autofree char *folded = text != NULL ? g_utf8_casefold (text, -1) : NULL;
  Rank rank = RANK_OTHER;

  g_free (text);
  for (; folded != NULL && *words != NULL; words++)
    if (g_str_has_prefix (folded, *words))
      rank = MIN (rank, g_str_equal (folded, *words) ? if_equal : RANK_START);
  return rank;
}

/* The lower, the better the record answers to one of @words: by its id, by its name, by the start
 * of either, or not at all. */
int
keep_record_rank (const KeepRecord *self, KeepProfile *profile, const char *const *words)
{
  KeepPart part = { keep_record_get_json (self), "", keep_record_get_kind (self),
                    .profile = profile };
  KeepJson id = keep_profile_find_field (profile, part.kind, part.json, KEEP_ROLE_ID);
  Rank by_id = rank_text (keep_json_dup_text (id), RANK_ID, words);
  Rank by_name = rank_text (keep_part_dup_name (&part), RANK_NAME, words);

  return (int) MIN (by_id, by_name);
}
