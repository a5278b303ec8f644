/* A diff for people. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "base/keep-secrets.h"
#include "base/keep-text.h"
#include "diff/keep-diff-private.h"

#define MOST_VALUE_CHARACTERS 200

/**
 * keep_verb_get_name:
 *
 * Returns: a word for programs to read
 */
const char *
keep_verb_get_name (KeepVerb verb)
{
  static const char *const names[KEEP_N_VERBS] = { "added", "changed", "removed", "moved" };

  return names[verb];
}

static void
append_counts (GString *out, const guint64 counts[KEEP_N_VERBS], gboolean is_of_cells)
{
  const char *separator = "";

  for (KeepVerb verb = 0; verb < KEEP_N_VERBS; verb++)
    {
      gulong count = counts[verb];

      if (count == 0)
        continue;
      g_string_append (out, separator);
      separator = ", ";
      if (verb == KEEP_VERB_ADDED)
        g_string_append_printf (out, _ ("%'lu added"), count);
      else if (verb == KEEP_VERB_CHANGED)
        g_string_append_printf (out, _ ("%'lu changed"), count);
      else if (verb == KEEP_VERB_MOVED)
        g_string_append_printf (out, _ ("%'lu moved"), count);
      else
        g_string_append_printf (out, is_of_cells ? _ ("%'lu reverted") : _ ("%'lu removed"), count);
    }
}

/**
 * keep_diff_dup_summary:
 *
 * Returns: (transfer full): a line such as "Tiles: 3 added. Players: 1 moved."
 */
char *
keep_diff_dup_summary (KeepDiff *self)
{
  enum
  {
    FIELDS,
    TILES,
    FIRST_KIND,
    N_ROWS = FIRST_KIND + KEEP_N_KINDS
  };

  guint64 counts[N_ROWS][KEEP_N_VERBS] = { 0 };
  GString *out = g_string_new (NULL);
  for (guint i = 0; i < self->differences->len; i++)
    {
      const KeepDifference *difference = self->differences->pdata[i];

      for (KeepVerb verb = 0; verb < KEEP_N_VERBS; verb++)
        counts[TILES][verb] += difference->n_cells[verb];
      if (difference->type == KEEP_DIFFERENCE_FIELD)
        counts[FIELDS][difference->verb]++;
      else if (difference->type == KEEP_DIFFERENCE_RECORD)
        counts[FIRST_KIND + keep_record_get_kind (difference->after != NULL ? difference->after
                                                                            : difference->before)]
              [difference->verb]++;
    }
  for (int row = 0; row < N_ROWS; row++)
    {
      const char *title = row == FIELDS ? _ ("Fields") : _ ("Tiles");

      if (memcmp (counts[row], (guint64[KEEP_N_VERBS]){ 0 }, sizeof counts[row]) == 0)
        continue;
      g_string_append_printf (out, "%s%s: ", out->len > 0 ? " " : "",
                              row >= FIRST_KIND ? keep_kind_get_title (row - FIRST_KIND) : title);
      append_counts (out, counts[row], row == TILES);
      g_string_append_c (out, '.');
    }
  return g_string_free (out->len > 0 ? out : g_string_append (out, _ ("No differences")), FALSE);
}

/**
 * keep_diff_dup_warning:
 *
 * Returns: (transfer full) (nullable): a sentence, if the two rooms lie on different terrain
 */
char *
keep_diff_dup_warning (KeepDiff *self)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0;
       i < self->differences->len && ((KeepDifference *) self->differences->pdata[i])->changes_base;
       i++)
    g_string_append_printf (names, "%s%s", i > 0 ? ", " : "",
                            ((KeepDifference *) self->differences->pdata[i])->pointer + 1);
  return names->len > 0
             ? g_strdup_printf (
                   _ ("The base terrain differs (%s): the same edits lie on different ground"),
                   names->str)
             : NULL;
}

char *
keep_record_dup_shown_title (const KeepRecord *record)
{
  g_autofree char *title = keep_part_dup_title (
      &(KeepPart){ keep_record_get_json (record), "", keep_record_get_kind (record) });
  g_autofree char *masked = keep_text_dup_masked (title, -1);

  return g_strdup_printf (_ ("%s “%s”"), keep_kind_get_noun (keep_record_get_kind (record)),
                          masked);
}

static char *
describe_record (const KeepDifference *self)
{
  g_autofree char *title =
      keep_record_dup_shown_title (self->after != NULL ? self->after : self->before);
  g_autofree char *placed = keep_rect_is_empty (self->cells)
                                ? g_strdup (title)
                                : g_strdup_printf (_ ("%s at %ld,%ld"), title, (long) self->cells.x,
                                                   (long) self->cells.y);

  switch (self->verb)
    {
    case KEEP_VERB_ADDED:
      return g_strdup_printf (_ ("%s: added"), placed);
    case KEEP_VERB_REMOVED:
      return g_strdup_printf (_ ("%s: removed"), placed);
    case KEEP_VERB_MOVED:
      return g_strdup_printf (_ ("%s: moved from %ld,%ld"), placed, (long) self->old_cells.x,
                              (long) self->old_cells.y);
    default:
      return g_strdup_printf (_ ("%s: changed"), placed);
    }
}

/**
 * keep_diff_dup_title:
 * @difference: one of its own
 *
 * Returns: (transfer full): a printable line that says what changed, and where
 */
char *
keep_diff_dup_title (KeepDiff *self, const KeepDifference *difference)
{
  g_autoptr (GArray) fields =
      difference->type == KEEP_DIFFERENCE_FIELD ? keep_diff_list_fields (self, difference) : NULL;
  KeepRect cells = difference->cells;
  GString *out;

  if (difference->type != KEEP_DIFFERENCE_REGION)
    return fields != NULL ? keep_field_change_describe (&g_array_index (fields, KeepFieldChange, 0))
                          : describe_record (difference);
  out = g_string_new (NULL);
  g_string_printf (out, _ ("Tiles within %ld,%ld,%ld,%ld: "), (long) cells.x, (long) cells.y,
                   (long) cells.width, (long) cells.height);
  append_counts (out, difference->n_cells, TRUE);
  return g_string_free (out, FALSE);
}

static void
clear_field (gpointer data)
{
  KeepFieldChange *field = data;

  g_free (field->pointer);
  g_free (field->before);
  g_free (field->after);
}

static void
add_field (const char *pointer, KeepJson before, KeepJson after, gpointer fields)
{
  g_array_append_vals (fields,
                       &(KeepFieldChange){ keep_text_dup_masked (pointer, -1),
                                           keep_dup_shown_value (pointer, before),
                                           keep_dup_shown_value (pointer, after) },
                       1);
}

/**
 * keep_diff_list_fields: (skip)
 * @difference: one of its own
 *
 * Returns: (transfer full) (element-type KeepFieldChange): the values that differ. A record that
 *   was added or removed is one, with an empty pointer.
 */
GArray *
keep_diff_list_fields (KeepDiff *self, const KeepDifference *difference)
{
  GArray *fields = g_array_new (FALSE, FALSE, sizeof (KeepFieldChange));

  g_array_set_clear_func (fields, clear_field);
  if (difference->type == KEEP_DIFFERENCE_FIELD)
    add_field (difference->pointer,
               keep_json_lookup (self->sides[KEEP_BEFORE]->header, difference->pointer),
               keep_json_lookup (self->sides[KEEP_AFTER]->header, difference->pointer), fields);
  else
    keep_foreach_changed_field (
        difference->before != NULL ? keep_record_get_json (difference->before) : KEEP_JSON_NONE,
        difference->after != NULL ? keep_record_get_json (difference->after) : KEEP_JSON_NONE,
        FALSE, add_field, fields);
  return fields;
}

/* @json is NULL for none. */
char *
keep_dup_short_value (const char *json)
{
  return keep_text_dup_printable (json != NULL ? json : _ ("nothing"), MOST_VALUE_CHARACTERS);
}

/**
 * keep_field_change_describe:
 *
 * Returns: (transfer full): a printable line such as "/survival/health: 80 → 35"
 */
char *
keep_field_change_describe (const KeepFieldChange *self)
{
  g_autofree char *pointer = keep_text_dup_printable (self->pointer, MOST_VALUE_CHARACTERS);
  g_autofree char *before = keep_dup_short_value (self->before);
  g_autofree char *after = keep_dup_short_value (self->after);

  if (*pointer == '\0' && (self->before == NULL || self->after == NULL))
    return g_strdup (self->after != NULL ? after : before);
  return g_strdup_printf ("%s: %s → %s", pointer, before, after);
}
