/* Describes a diff in translated sentences. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "base/keep-secrets.h"
#include "base/keep-text.h"
#include "diff/keep-diff-fields-private.h"
#include "diff/keep-diff-private.h"
#include "diff/keep-diff-text-private.h"

#define MOST_VALUE_CHARACTERS 200

/**
 * keep_diff_action_get_name:
 *
 * Returns: a word for programs to read
 */
const char *
keep_diff_action_get_name (KeepDiffAction action)
{
  static const char *const names[KEEP_N_DIFF_ACTIONS] = { "added", "changed", "removed", "moved" };

  return names[action];
}

static void
append_counts (GString *out, const guint64 counts[KEEP_N_DIFF_ACTIONS], gboolean is_of_cells)
{
  const char *separator = "";

  for (KeepDiffAction action = 0; action < KEEP_N_DIFF_ACTIONS; action++)
    {
      gulong count = counts[action];

      if (count == 0)
        continue;
      g_string_append (out, separator);
      separator = ", ";
      if (action == KEEP_DIFF_ADDED)
        g_string_append_printf (out, _ ("%'lu added"), count);
      else if (action == KEEP_DIFF_CHANGED)
        g_string_append_printf (out, _ ("%'lu changed"), count);
      else if (action == KEEP_DIFF_MOVED)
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
    LAYERS,
    TILES,
    FIRST_KIND,
    N_ROWS = FIRST_KIND + KEEP_MAX_KINDS
  };

  const char *const titles[] = { _ ("Fields"), _ ("Layers"), _ ("Tiles") };
  KeepProfile *profile = self->sides[KEEP_BEFORE]->profile;
  guint64 counts[N_ROWS][KEEP_N_DIFF_ACTIONS] = { 0 };
  GString *out = g_string_new (NULL);

  for (guint i = 0; i < self->differences->len; i++)
    {
      const KeepDifference *difference = self->differences->pdata[i];

      for (KeepDiffAction action = 0; action < KEEP_N_DIFF_ACTIONS; action++)
        counts[TILES][action] += difference->n_cells[action];
      if (difference->type == KEEP_DIFFERENCE_FIELD &&
          difference->field->aspect <= KEEP_ASPECT_HIDDEN)
        counts[FIELDS][difference->action]++;
      else if (difference->type == KEEP_DIFFERENCE_FIELD)
        counts[LAYERS][difference->field->aspect == KEEP_ASPECT_LAYER ? difference->action
                                                                      : KEEP_DIFF_CHANGED]++;
      else if (difference->type == KEEP_DIFFERENCE_RECORD)
        counts[FIRST_KIND + keep_difference_get_kind (difference)][difference->action]++;
    }
  for (int row = 0; row < N_ROWS; row++)
    {
      if (memcmp (counts[row], (guint64[KEEP_N_DIFF_ACTIONS]){ 0 }, sizeof counts[row]) == 0)
        continue;
      g_string_append_printf (out, "%s%s: ", out->len > 0 ? " " : "",
                              row >= FIRST_KIND
                                  ? keep_profile_get_kind_title (profile, row - FIRST_KIND)
                                  : titles[row]);
      append_counts (out, counts[row], row == TILES);
      g_string_append_c (out, '.');
    }
  return g_string_free (out->len > 0 ? out : g_string_append (out, _ ("No differences")), FALSE);
}

/* git passes an empty room as the version from before the file was added. */
static gboolean
is_blank (KeepDiff *self, KeepSide side)
{
  return self->sides[side]->n_edits == 0 &&
         keep_json_count (keep_json_wrap (self->remainders[side])) == 0;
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
  return names->len > 0 && !is_blank (self, KEEP_BEFORE) && !is_blank (self, KEEP_AFTER)
             ? g_strdup_printf (
                   _ ("The base terrain differs (%s): the same edits lie on different ground"),
                   names->str)
             : NULL;
}

char *
keep_record_dup_shown_title (const KeepRecord *record, KeepProfile *profile)
{
  KeepKind kind = keep_record_get_kind (record);
  g_autofree char *title = keep_part_dup_title (
      &(KeepPart){ keep_record_get_json (record), "", kind, .profile = profile });
  g_autofree char *masked = keep_text_dup_masked (title, -1);

  return g_strdup_printf (_ ("%s “%s”"), keep_profile_get_kind_noun (profile, kind), masked);
}

char *
keep_dup_goods_title (const char *item, double count)
{
  g_autofree char *masked = keep_text_dup_masked (item, -1);
  g_autofree char *name = keep_text_dup_printable (masked, MOST_VALUE_CHARACTERS);
  g_autofree char *number = keep_text_dup_number (count);

  return g_strdup_printf (_ ("%s × “%s”"), number, name);
}

/* Names the layer before @subject, which may be NULL. */
char *
keep_dup_layer_subject (KeepLayer layer, const char *subject)
{
  g_autofree char *id = keep_text_dup_printable (keep_layer_get_id (layer), MOST_VALUE_CHARACTERS);

  return subject != NULL ? g_strdup_printf (_ ("Layer “%s”, %s"), id, subject)
                         : g_strdup_printf (_ ("Layer “%s”"), id);
}

static char *
describe_record (const KeepDifference *self, KeepProfile *profile)
{
  g_autofree char *title =
      keep_record_dup_shown_title (self->after != NULL ? self->after : self->before, profile);
  g_autofree char *placed = keep_rect_is_empty (self->cells)
                                ? g_strdup (title)
                                : g_strdup_printf (_ ("%s at %ld,%ld"), title, (long) self->cells.x,
                                                   (long) self->cells.y);

  switch (self->action)
    {
    case KEEP_DIFF_ADDED:
      return g_strdup_printf (_ ("%s: added"), placed);
    case KEEP_DIFF_REMOVED:
      return g_strdup_printf (_ ("%s: removed"), placed);
    case KEEP_DIFF_MOVED:
      return g_strdup_printf (_ ("%s: moved from %ld,%ld"), placed, (long) self->old_cells.x,
                              (long) self->old_cells.y);
    default:
      return g_strdup_printf (_ ("%s: changed"), placed);
    }
}

static char *
describe_field (KeepDiff *self, const KeepDifference *difference)
{
  g_autoptr (GArray) fields = keep_diff_list_fields (self, difference);
  KeepFieldChange change = g_array_index (fields, KeepFieldChange, 0);
  KeepAspect aspect = difference->field->aspect;
  g_autofree char *subject = NULL;

  if (aspect <= KEEP_ASPECT_HIDDEN)
    return keep_field_change_describe (&change);
  if (aspect == KEEP_ASPECT_LAYER_ORDER)
    subject = g_strdup (_ ("Order of layers"));
  else
    subject = keep_dup_layer_subject (difference->layer,
                                      aspect != KEEP_ASPECT_LAYER ? difference->field->path : NULL);
  if (aspect == KEEP_ASPECT_LAYER)
    return g_strdup_printf (
        difference->action == KEEP_DIFF_ADDED ? _ ("%s: added") : _ ("%s: removed"), subject);
  change.pointer = subject;
  return keep_field_change_describe (&change);
}

static char *
describe_region (const KeepDifference *self)
{
  g_autoptr (GString) out = g_string_new (NULL);
  KeepRect cells = self->cells;

  g_string_printf (out, _ ("Tiles within %ld,%ld,%ld,%ld: "), (long) cells.x, (long) cells.y,
                   (long) cells.width, (long) cells.height);
  append_counts (out, self->n_cells, TRUE);
  return self->layer != KEEP_MAIN_LAYER ? keep_dup_layer_subject (self->layer, out->str)
                                        : g_strdup (out->str);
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
  if (difference->type == KEEP_DIFFERENCE_RECORD)
    return describe_record (difference, self->sides[KEEP_BEFORE]->profile);
  return difference->type == KEEP_DIFFERENCE_FIELD ? describe_field (self, difference)
                                                   : describe_region (difference);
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
add_field (const KeepFieldVisit *field, gpointer fields)
{
  g_array_append_vals (
      fields,
      &(KeepFieldChange){ keep_text_dup_masked (field->pointer, -1),
                          keep_dup_shown_value (field->pointer, field->sides[KEEP_BEFORE]),
                          keep_dup_shown_value (field->pointer, field->sides[KEEP_AFTER]) },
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
    add_field (&(KeepFieldVisit){ difference->pointer,
                                  { keep_json_wrap (difference->field->values[KEEP_BEFORE]),
                                    keep_json_wrap (difference->field->values[KEEP_AFTER]) } },
               fields);
  else
    keep_foreach_changed_field (
        difference->before != NULL ? keep_record_get_json (difference->before) : KEEP_JSON_NONE,
        difference->after != NULL ? keep_record_get_json (difference->after) : KEEP_JSON_NONE, TRUE,
        add_field, fields);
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
  return g_strdup_printf ("%s%s%s → %s", pointer, *pointer != '\0' ? ": " : "", before, after);
}
