#include "config.h"

#include "base/keep-text.h"
#include "model/keep-part-box-private.h"
#include "query/keep-column-value.h"
#include "query/keep-filter-private.h"
#include "json/keep-json-private.h"

/* FALSE for a column that is worked out from the record. */
gboolean
keep_column_is_field (const char *column)
{
  static const char *const others[] = { "title", "kind", KEEP_COLUMN_POSITION, KEEP_COLUMN_ITEMS,
                                        NULL };

  return !g_strv_contains (others, column) && !g_str_has_prefix (column, KEEP_ITEM_PREFIX);
}

/* The column that shows @field, even if that is called like one that is worked out. */
char *
keep_column_new_for_field (const char *field)
{
  return keep_column_is_field (field) && !g_str_equal (field, KEEP_COLUMN_ROOM)
             ? g_strdup (field)
             : keep_json_pointer_append ("", field);
}

static void
add_count (const KeepStack *stack, gpointer total)
{
  *(double *) total += stack->count;
}

static char *
dup_position (const KeepRecord *record, KeepProfile *profile)
{
  KeepPart part = keep_record_get_part (record, profile);
  KeepRect cells = keep_part_get_standing_cells (&part);

  return part.is_placed ? g_strdup_printf ("[%d,%d]", (int) cells.x, (int) cells.y) : NULL;
}

/* As JSON; NULL if the record has nothing there. */
char *
keep_record_dup_column_value (const KeepRecord *self, KeepProfile *profile, const char *column)
{
  KeepPart part = { keep_record_get_json (self), "", keep_record_get_kind (self),
                    .profile = profile };
  g_autofree char *title = NULL;
  double total = 0;

  if (g_str_equal (column, "type"))
    return keep_filter_dup_value (&(KeepFilter){ KEEP_FILTER_TYPE, .subject = (char *) column },
                                  self, profile);
  if (keep_column_is_field (column))
    return keep_record_dup_column (self, profile, column);
  if (g_str_has_prefix (column, KEEP_ITEM_PREFIX))
    return keep_filter_dup_value (
        &(KeepFilter){ KEEP_FILTER_ITEM, .subject = (char *) column + strlen (KEEP_ITEM_PREFIX) },
        self, profile);
  if (g_str_equal (column, KEEP_COLUMN_POSITION))
    return dup_position (self, profile);
  if (g_str_equal (column, KEEP_COLUMN_ITEMS))
    {
      keep_profile_foreach_stack (profile, part.kind, part.json, add_count, &total);
      return total != 0 ? keep_text_dup_number (total) : NULL;
    }
  if (g_str_equal (column, "kind"))
    return keep_json_quote (keep_profile_get_kind_name (profile, part.kind));
  title = keep_part_dup_title (&part);
  return keep_json_quote (title);
}
