/* Reads a profile's `tileRules`. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "profile/keep-looks-reader-private.h"

#define MOST_PATTERN_SIDE (2 * KEEP_MOST_LOOK_REACH + 1)

typedef struct
{
  int width;
  int height;
  char symbols[MOST_PATTERN_SIDE][MOST_PATTERN_SIDE];
} Pattern;

static gboolean
read_pattern (KeepJson json, Pattern *pattern)
{
  *pattern = (Pattern){ 0 };
  for (KeepJsonIter iter = keep_json_iter (json); keep_json_iter_next (&iter);)
    {
      g_autofree char *row = keep_json_dup_string (iter.value);
      gsize width = row != NULL ? strlen (row) : 0;

      if (width % 2 == 0 || width > MOST_PATTERN_SIDE || pattern->height == MOST_PATTERN_SIDE ||
          (pattern->height > 0 && (int) width != pattern->width) || !g_str_is_ascii (row))
        return FALSE;
      pattern->width = (int) width;
      memcpy (pattern->symbols[pattern->height++], row, width);
    }
  return pattern->height % 2 == 1;
}

/* NULL if the rule's key lacks the symbol. */
static const KeepTileTest *
read_symbol (KeepLooksReader *self, KeepJson rule, char symbol)
{
  char name[] = { symbol, '\0' };
  KeepJson meaning = keep_json_member (keep_json_member (rule, "key"), name);
  KeepJson negated = keep_json_member (meaning, "not");
  KeepJson list = negated.text != NULL ? negated : meaning;
  KeepTileTest *test;

  if (strchr ("?#.", symbol) != NULL)
    {
      test = keep_looks_add_test (self->looks);
      test->takes_any = symbol != '?';
      test->is_negated = symbol != '#';
      return test;
    }
  if (keep_json_get_kind (list) != KEEP_JSON_ARRAY)
    {
      keep_profile_complain (self->profile, keep_json_member (rule, "pattern"),
                             _ ("The rule’s “key” has no list of tiles for the symbol “%s”"), name);
      return NULL;
    }
  test = keep_looks_reader_read_test (self, list);
  test->is_negated = negated.text != NULL;
  return test;
}

static gboolean
read_tests (KeepLooksReader *self, KeepJson json, const Pattern *pattern, KeepTileRule *rule)
{
  const KeepTileTraits *empty = self->looks->traits->pdata[KEEP_TRAITS_EMPTY];
  const KeepTileTest *tests[128] = { NULL };
  gboolean needs_tile = FALSE;

  for (int y = 0; y < pattern->height; y++)
    for (int x = 0; x < pattern->width; x++)
      {
        char symbol = pattern->symbols[y][x];
        const KeepTileTest **test = &tests[(guchar) symbol];
        KeepPatternCell cell = { x - pattern->width / 2, y - pattern->height / 2 };

        if (*test == NULL)
          *test = read_symbol (self, json, symbol);
        if (*test == NULL)
          return FALSE;
        cell.test = *test;
        needs_tile |= !keep_tile_test_passes (cell.test, empty);
        if (cell.dx == 0 && cell.dy == 0)
          rule->middle = cell.test;
        else if (symbol != '?')
          g_array_append_val (rule->around, cell);
      }
  /* Otherwise it would cover every layer, without end. */
  if (!needs_tile)
    keep_profile_complain (self->profile, keep_json_member (json, "pattern"),
                           _ ("A pattern must ask for at least one tile that is not empty"));
  return needs_tile;
}

static GArray *
read_layers (KeepJson list)
{
  GArray *layers = list.text != NULL ? g_array_new (FALSE, FALSE, sizeof (KeepLayer)) : NULL;

  for (KeepJsonIter iter = keep_json_iter (list); keep_json_iter_next (&iter);)
    {
      g_autofree char *id = keep_json_dup_string (iter.value);

      if (id != NULL)
        g_array_append_vals (layers, &(KeepLayer){ keep_layer_from_id (id) }, 1);
    }
  return layers;
}

/* The schema has complained of what is missing. */
static gboolean
read_rule (KeepLooksReader *self, KeepJson json, gint64 seed, KeepTileRule *rule)
{
  KeepJson rows = keep_json_member (json, "pattern");
  KeepJson cells = keep_json_member (json, "cells");
  KeepPictureSource source;
  Pattern pattern;

  keep_json_get_int (keep_json_member (json, "seed"), &seed);
  *rule = (KeepTileRule){ .around = g_array_new (FALSE, FALSE, sizeof (KeepPatternCell)),
                          .layers = read_layers (keep_json_member (json, "layers")),
                          .seed = (guint32) seed,
                          .chance = 1,
                          .flips_x = keep_json_is_true (keep_json_member (json, "flipX")),
                          .flips_y = keep_json_is_true (keep_json_member (json, "flipY")),
                          .replaces = keep_json_is_true (keep_json_member (json, "replace")) };
  keep_json_get_double (keep_json_member (json, "chance"), &rule->chance);
  if (rows.text == NULL || cells.text == NULL ||
      !keep_looks_reader_read_source (self, json, &source))
    return FALSE;
  if (!read_pattern (rows, &pattern))
    {
      keep_profile_complain (self->profile, rows,
                             _ ("A pattern has 1, 3 or 5 rows, which all have 1, 3 or 5 symbols"));
      return FALSE;
    }
  if (!read_tests (self, json, &pattern, rule))
    return FALSE;
  rule->pictures = keep_looks_reader_read_variants (self, &source, cells);
  self->looks->reach = MAX (self->looks->reach, MAX (pattern.width, pattern.height) / 2);
  return rule->pictures.pictures != NULL;
}

void
keep_looks_reader_read_rules (KeepLooksReader *self)
{
  GPtrArray *rules = self->looks->rules;

  for (KeepJsonIter iter = keep_json_iter (keep_json_member (self->profile->json, "tileRules"));
       keep_json_iter_next (&iter) && iter.key.text == NULL;)
    {
      if (iter.index == KEEP_MOST_RULES)
        {
          keep_profile_complain (self->profile, iter.value,
                                 _ ("A profile may have at most %d tile rules"), KEEP_MOST_RULES);
          break;
        }
      g_ptr_array_add (rules, g_new0 (KeepTileRule, 1));
      if (!read_rule (self, iter.value, iter.index, rules->pdata[rules->len - 1]))
        g_ptr_array_remove_index (rules, rules->len - 1);
    }
}
