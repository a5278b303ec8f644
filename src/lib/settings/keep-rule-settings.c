#include "config.h"

#include "base/keep-error-private.h"
#include "profile/keep-looks-private.h"
#include "profile/keep-profile-private.h"
#include "settings/keep-rule-settings.h"
#include "json/keep-json-private.h"
#include "json/keep-splices-private.h"

#define SIDE (2 * KEEP_MOST_LOOK_REACH + 1)

/* By KeepDemand. Any other symbol is one of the rule's `key`. */
static const char plain_symbols[] = "?.#";

/* At its largest, with the cell in the middle. */
typedef struct
{
  char symbols[SIDE][SIDE];
} Pattern;

static Pattern
read_pattern (KeepJson rule)
{
  KeepJson rows = keep_json_member (rule, "pattern");
  int height = (int) keep_json_count (rows);
  Pattern pattern;

  memset (&pattern, '?', sizeof pattern);
  for (KeepJsonIter iter = keep_json_iter (rows); height <= SIDE && keep_json_iter_next (&iter);)
    {
      g_autofree char *row = keep_json_dup_string (iter.value);
      gsize width = row != NULL && g_str_is_ascii (row) ? strlen (row) : 0;

      if (width > 0 && width <= SIDE)
        memcpy (&pattern.symbols[(SIDE - height) / 2 + iter.index][(SIDE - width) / 2], row, width);
    }
  return pattern;
}

static char *
get_symbol (Pattern *pattern, int dx, int dy)
{
  return &pattern->symbols[KEEP_MOST_LOOK_REACH + dy][KEEP_MOST_LOOK_REACH + dx];
}

static int
count_symbol (const Pattern *pattern, char symbol)
{
  int count = 0;

  for (int i = 0; i < SIDE * SIDE; i++)
    count += pattern->symbols[i / SIDE][i % SIDE] == symbol;
  return count;
}

/* As small as it can be. */
static char *
dup_rows (Pattern *pattern)
{
  GString *out = g_string_new ("[");
  int across = 0;
  int down = 0;

  for (int dy = -KEEP_MOST_LOOK_REACH; dy <= KEEP_MOST_LOOK_REACH; dy++)
    for (int dx = -KEEP_MOST_LOOK_REACH; dx <= KEEP_MOST_LOOK_REACH; dx++)
      if (*get_symbol (pattern, dx, dy) != '?')
        {
          across = MAX (across, ABS (dx));
          down = MAX (down, ABS (dy));
        }
  for (int dy = -down; dy <= down; dy++)
    {
      g_autofree char *row = g_strndup (get_symbol (pattern, -across, dy), 2 * across + 1);

      keep_json_append (out, "~%s", row);
    }
  return g_string_free (g_string_append_c (out, ']'), FALSE);
}

static KeepJson
look_up_symbol (KeepJson rule, char symbol)
{
  return keep_json_member (keep_json_member (rule, "key"), (char[]){ symbol, '\0' });
}

/* Sets @tiles to the list that it names, which is absent for the plain demands. */
KeepDemand
keep_rule_get_demand (KeepJson rule, int dx, int dy, KeepJson *tiles)
{
  Pattern pattern = read_pattern (rule);
  char symbol = *get_symbol (&pattern, dx, dy);
  const char *plain = strchr (plain_symbols, symbol);
  KeepJson meaning = plain == NULL ? look_up_symbol (rule, symbol) : KEEP_JSON_NONE;
  KeepJson avoided = keep_json_member (meaning, "not");

  *tiles = avoided.text != NULL ? avoided : meaning;
  if (plain != NULL)
    return (KeepDemand) (plain - plain_symbols);
  return avoided.text != NULL ? KEEP_DEMAND_NONE_OF : KEEP_DEMAND_ONE_OF;
}

/* One that has this @meaning already; else @old, if no other cell has that; else a new one. */
static char
choose_symbol (KeepJson rule, const Pattern *pattern, char old, KeepJson meaning)
{
  static const char letters[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS;
  const char *letter;

  for (letter = letters; *letter != '\0'; letter++)
    if (look_up_symbol (rule, *letter).text != NULL &&
        keep_json_means_same (KEEP_JSON_NONE, look_up_symbol (rule, *letter), meaning))
      return *letter;
  if (g_ascii_isalnum (old) && count_symbol (pattern, old) == 0)
    return old;
  for (letter = letters; *letter != '\0'; letter++)
    if (look_up_symbol (rule, *letter).text == NULL && count_symbol (pattern, *letter) == 0)
      return *letter;
  /* A pattern has fewer cells than there are letters. */
  letter = letters;
  while (count_symbol (pattern, *letter) > 0)
    letter++;
  return *letter;
}

static char *
dup_rule_pointer (gsize rule)
{
  return g_strdup_printf ("/tileRules/%" G_GSIZE_FORMAT, rule);
}

/* Takes @meaning, which is NULL to drop the symbol. */
static void
define_symbol (KeepProfileEdit *self, const char *rule, char symbol, char *meaning)
{
  g_autofree char *member = g_strdup_printf ("key/%c", symbol);

  keep_profile_edit_take_member (self, rule, member, meaning);
}

/* @tiles is a list as in `joins`, or NULL for an empty one. The plain demands ignore it. */
void
keep_profile_edit_set_demand (
    KeepProfileEdit *self, gsize rule, int dx, int dy, KeepDemand demand, const char *tiles)
{
  g_autofree char *pointer = dup_rule_pointer (rule);
  KeepJson json = keep_json_lookup (keep_profile_edit_get_json (self), pointer);
  Pattern pattern = read_pattern (json);
  char *symbol = get_symbol (&pattern, dx, dy);
  char old = *symbol;

  *symbol = plain_symbols[demand < KEEP_DEMAND_ONE_OF ? demand : KEEP_DEMAND_NOTHING];
  if (demand >= KEEP_DEMAND_ONE_OF)
    {
      char *meaning = g_strdup_printf (demand == KEEP_DEMAND_NONE_OF ? "{\"not\":%s}" : "%s",
                                       tiles != NULL ? tiles : "[]");

      *symbol = choose_symbol (json, &pattern, old, keep_json_wrap (meaning));
      define_symbol (self, pointer, *symbol, meaning);
    }
  if (count_symbol (&pattern, '?') + count_symbol (&pattern, '.') == SIDE * SIDE)
    keep_profile_edit_fail (
        self,
        g_error_new_literal (KEEP_ERROR, KEEP_ERROR_INVALID,
                             _ ("A pattern must ask for at least one tile that is not empty")));
  if (g_ascii_isalnum (old) && count_symbol (&pattern, old) == 0)
    define_symbol (self, pointer, old, NULL);
  keep_profile_edit_take_member (self, pointer, "pattern", dup_rows (&pattern));
}

static KeepJson
get_rules (KeepProfileEdit *self)
{
  return keep_json_member (keep_profile_edit_get_json (self), "tileRules");
}

static gboolean
is_seed_taken (KeepJson rules, gint64 seed)
{
  for (KeepJsonIter iter = keep_json_iter (rules); keep_json_iter_next (&iter);)
    {
      gint64 own = iter.index;

      keep_json_get_int (keep_json_member (iter.value, "seed"), &own);
      if (own == seed)
        return TRUE;
    }
  return FALSE;
}

/* It comes last, and strews its pictures over a tenth of all tiles. */
void
keep_profile_edit_add_rule (KeepProfileEdit *self, const KeepTileset *tileset, KeepRect block)
{
  gsize count = keep_json_count (get_rules (self));
  g_autofree char *pointer = dup_rule_pointer (count);
  g_autofree char *variants = keep_json_pointer_append (pointer, "cells");
  gint64 seed = (gint64) count;

  if (count >= KEEP_MOST_RULES)
    keep_profile_edit_fail (self, g_error_new (KEEP_ERROR, KEEP_ERROR_LIMIT,
                                               _ ("A profile may have at most %d tile rules"),
                                               KEEP_MOST_RULES));
  /* With another's seed, its chance would come up only where that one's has. */
  while (is_seed_taken (get_rules (self), seed))
    seed++;
  keep_profile_edit_take (self, "/tileRules/-",
                          keep_json_format ("{'pattern':['#'],'chance':0.1,'seed':%l,'tileset':%s}",
                                            seed, tileset->name));
  keep_profile_edit_add_variants (self, pointer, variants, tileset, block);
}

/* A rule without a `seed` goes by its place in the list. This writes that down for the rules from
 * @first to @last, so that their pictures stay where they are in every room when they move. */
void
keep_profile_edit_fix_seeds (KeepProfileEdit *self, gsize first, gsize last)
{
  g_autoptr (KeepSplices) splices = keep_splices_new (keep_profile_edit_get_json (self));

  for (KeepJsonIter iter = keep_json_iter (get_rules (self)); keep_json_iter_next (&iter);)
    {
      g_autofree char *seed = keep_json_format ("%l", (gint64) iter.index);

      if ((gsize) iter.index >= first && (gsize) iter.index <= last &&
          keep_json_member (iter.value, "seed").text == NULL)
        keep_splices_set_member (splices, iter.value, "seed", seed);
    }
  keep_profile_edit_splice (self, splices);
}

/* Nothing changes unless there are both. */
void
keep_profile_edit_swap_rules (KeepProfileEdit *self, gsize a, gsize b)
{
  if (MAX (a, b) >= keep_json_count (get_rules (self)))
    return;
  keep_profile_edit_fix_seeds (self, MIN (a, b), MAX (a, b));
  keep_profile_edit_swap (self, "/tileRules", a, b);
}

void
keep_profile_edit_remove_rule (KeepProfileEdit *self, gsize rule)
{
  g_autofree char *pointer = dup_rule_pointer (rule);

  keep_profile_edit_fix_seeds (self, rule + 1, G_MAXSIZE);
  keep_profile_edit_remove (self, pointer);
}
