/* Changing a record by typing in one of its columns. */

#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-secrets.h"
#include "edit/keep-form.h"
#include "model/keep-part-box-private.h"
#include "query/keep-column-value.h"
#include "query/keep-column.h"
#include "query/keep-field.h"
#include "search/keep-columns.h"
#include "json/keep-json-private.h"

/* A longer value is no line to type in. */
#define MOST_BYTES 4096

static const char *
find_role_pointer (KeepProfile *profile, KeepKind kind, const char *column)
{
  if (g_str_equal (column, "title"))
    return keep_profile_get_pointer (profile, kind, KEEP_ROLE_NAME);
  if (g_str_equal (column, "x") || g_str_equal (column, "y"))
    return keep_profile_get_pointer (profile, kind, *column == 'x' ? KEEP_ROLE_X : KEEP_ROLE_Y);
  return NULL;
}

/* Where the value that @column shows lies, or would lie. NULL if it is worked out from others, as
 * a type is from a sprite. */
static char *
dup_pointer (const KeepRecord *record, KeepProfile *profile, const char *column)
{
  KeepKind kind = keep_record_get_kind (record);
  KeepJson json = keep_record_get_json (record);
  const char *role = find_role_pointer (profile, kind, column);
  g_autofree char *pointer = keep_column_is_field (column)
                                 ? keep_profile_dup_column_pointer (profile, kind, json, column)
                                 : NULL;
  g_autofree char *shown = NULL;

  if (pointer != NULL && keep_json_lookup (json, pointer).text != NULL)
    return g_steal_pointer (&pointer);
  if (role != NULL)
    return keep_json_lookup (json, role).text != NULL ? g_strdup (role) : NULL;
  shown = pointer != NULL ? keep_record_dup_column_value (record, profile, column) : NULL;
  return shown == NULL && keep_json_get_kind (json) == KEEP_JSON_OBJECT ? g_steal_pointer (&pointer)
                                                                        : NULL;
}

static KeepRect
get_cells (const KeepRecord *record, KeepProfile *profile)
{
  KeepPart part = keep_record_get_part (record, profile);

  return keep_part_get_standing_cells (&part);
}

/* What an entry for @column starts with. NULL if it cannot be typed in: it is worked out, is a list
 * or an object, or is a secret, which the entry would show. */
char *
keep_record_dup_editable_text (const KeepRecord *self, KeepProfile *profile, const char *column)
{
  g_autofree char *pointer = NULL;
  KeepJson value;
  KeepRect cells;

  if (g_str_equal (column, KEEP_COLUMN_POSITION))
    {
      cells = get_cells (self, profile);
      return !keep_rect_is_empty (cells) ? g_strdup_printf ("%d, %d", (int) cells.x, (int) cells.y)
                                         : NULL;
    }
  pointer = dup_pointer (self, profile, column);
  if (pointer == NULL)
    return NULL;
  value = keep_json_lookup (keep_record_get_json (self), pointer);
  if (keep_json_get_kind (value) <= KEEP_JSON_NULL)
    return g_strdup ("");
  if (keep_json_get_kind (value) >= KEEP_JSON_ARRAY || value.length > MOST_BYTES ||
      keep_record_has_secret_at (self, pointer) ||
      keep_text_holds_secret (value.text, value.length))
    return NULL;
  if (keep_json_get_kind (value) == KEEP_JSON_BOOLEAN)
    return g_strdup (keep_json_is_true (value) ? _ ("Yes") : _ ("No"));
  return keep_field_dup_text (value);
}

/* The record keeps its place within its cell. */
static gboolean
move_to_cell (KeepTransaction *self, const KeepRecord *record, const char *typed, GError **error)
{
  KeepRect old =
      get_cells (record, keep_snapshot_get_profile (keep_transaction_get_snapshot (self)));
  g_autofree char *list = g_strconcat ("[", typed, "]", NULL);
  KeepJson pair;
  gint64 x;
  gint64 y;

  if (!keep_json_parse (list, -1, &pair, NULL) || keep_json_count (pair) != 2 ||
      !keep_json_get_int (keep_json_element (pair, 0), &x) ||
      !keep_json_get_int (keep_json_element (pair, 1), &y))
    return keep_fail (error, KEEP_ERROR_INVALID, _ ("Write two whole numbers, such as 12, 34"));
  return keep_transaction_move (self, keep_record_get_handle (record), "",
                                (double) x - (double) old.x, (double) y - (double) old.y, error);
}

static gboolean
is_word (const char *typed, const char *word)
{
  g_autofree char *first = g_utf8_casefold (typed, -1);
  g_autofree char *second = g_utf8_casefold (word, -1);

  return g_str_equal (g_strstrip (first), second);
}

/* As JSON; NULL if it is neither. */
static const char *
parse_switch (const char *typed, GError **error)
{
  if (is_word (typed, _ ("Yes")) || is_word (typed, "true"))
    return "true";
  if (is_word (typed, _ ("No")) || is_word (typed, "false"))
    return "false";
  keep_set_error (error, KEEP_ERROR_INVALID, _ ("Write “%s” or “%s”"), _ ("Yes"), _ ("No"));
  return NULL;
}

/* The inspector's control for just the value at @pointer, if it shows that as the table does. */
static const KeepControl *
find_control (KeepForm *form, const char *pointer, const char *shown)
{
  g_autoptr (GPtrArray) way = keep_form_trace (form, pointer);
  const KeepControl *control = way->len > 0 ? way->pdata[way->len - 1] : NULL;

  return control != NULL && control->type >= KEEP_CONTROL_FIELD &&
                 control->type <= KEEP_CONTROL_PICKER && g_str_equal (control->pointer, pointer) &&
                 g_strcmp0 (control->text, shown) == 0
             ? control
             : NULL;
}

/* A value that the inspector has a control for follows that one's rules, such as a stat's range. */
static gboolean
type_at (KeepTransaction *self,
         const KeepRecord *record,
         const char *pointer,
         const char *typed,
         GError **error)
{
  KeepJson old = keep_json_lookup (keep_record_get_json (record), pointer);
  g_autofree char *shown = old.text != NULL ? keep_field_dup_text (old) : g_strdup ("");
  g_autoptr (KeepSelection) selection = keep_selection_new ();
  g_autoptr (KeepForm) form = NULL;
  g_autofree char *json = NULL;
  const KeepControl *control;

  if (keep_json_get_kind (old) == KEEP_JSON_BOOLEAN &&
      (typed = parse_switch (typed, error)) == NULL)
    return FALSE;
  keep_selection_add (selection, keep_record_get_handle (record), "");
  form = keep_form_new (keep_transaction_get_snapshot (self), selection, KEEP_FORM_READABLE, NULL,
                        NULL, error);
  if (form == NULL)
    return FALSE;
  control = find_control (form, pointer, shown);
  if (control != NULL)
    return keep_transaction_submit (self, form, control, typed, error);
  json = keep_field_parse_text (old, typed, error);
  return json != NULL &&
         keep_transaction_set_in_selection (self, selection, pointer, json, NULL, error);
}

/* Gives a record what was typed over its keep_record_dup_editable_text(). */
gboolean
keep_transaction_type_in_column (
    KeepTransaction *self, KeepHandle handle, const char *column, const char *typed, GError **error)
{
  KeepSnapshot *snapshot = keep_transaction_get_snapshot (self);
  KeepProfile *profile = keep_snapshot_get_profile (snapshot);
  g_autoptr (KeepRecord) record = keep_snapshot_dup_record (snapshot, handle, error);
  g_autofree char *old =
      record != NULL ? keep_record_dup_editable_text (record, profile, column) : NULL;
  g_autofree char *pointer = NULL;

  if (record == NULL)
    return FALSE;
  if (old == NULL)
    return keep_fail (error, KEEP_ERROR_INVALID, _ ("This value cannot be changed in the table"));
  if (g_str_equal (old, typed))
    return TRUE;
  if (g_str_equal (column, KEEP_COLUMN_POSITION))
    return move_to_cell (self, record, typed, error);
  pointer = dup_pointer (record, profile, column);
  return type_at (self, record, pointer, typed, error);
}
