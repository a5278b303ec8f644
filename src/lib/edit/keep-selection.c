#include "config.h"

#include "edit/keep-selection.h"
#include "edit/keep-transaction-private.h"
#include "query/keep-column.h"
#include "json/keep-json-private.h"

struct _KeepSelection
{
  GArray *refs; /* sorted */
};

static void
clear_ref (gpointer data)
{
  g_free (((KeepPartRef *) data)->part);
}

/**
 * keep_selection_new:
 *
 * Makes an empty selection.
 *
 * Returns: (transfer full): a selection of nothing
 */
KeepSelection *
keep_selection_new (void)
{
  KeepSelection *self = g_new0 (KeepSelection, 1);

  self->refs = g_array_new (FALSE, FALSE, sizeof (KeepPartRef));
  g_array_set_clear_func (self->refs, clear_ref);
  return self;
}

/**
 * keep_selection_copy:
 * @self: a selection
 *
 * Copies the selection.
 *
 * Returns: (transfer full): a copy
 */
KeepSelection *
keep_selection_copy (const KeepSelection *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  KeepSelection *copy = keep_selection_new ();

  for (guint i = 0; i < self->refs->len; i++)
    keep_selection_add (copy, keep_selection_get (self, i)->handle,
                        keep_selection_get (self, i)->part);
  return copy;
}

/**
 * keep_selection_free:
 * @self: (transfer full): a selection
 *
 * Frees the selection.
 */
void
keep_selection_free (KeepSelection *self)
{
  g_return_if_fail (self != NULL);

  g_array_unref (self->refs);
  g_free (self);
}

G_DEFINE_BOXED_TYPE (KeepSelection, keep_selection, keep_selection_copy, keep_selection_free)

/**
 * keep_selection_count:
 * @self: a selection
 *
 * Counts what is selected.
 *
 * Returns: the number of records and parts
 */
guint
keep_selection_count (const KeepSelection *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->refs->len;
}

const KeepPartRef *
keep_selection_get (const KeepSelection *self, guint index)
{
  return &g_array_index (self->refs, KeepPartRef, index);
}

/* Shorter pointers first, so that /entities/9 comes before /entities/10. */
static int
compare (const KeepPartRef *ref, KeepHandle handle, const char *part)
{
  if (ref->handle != handle)
    return ref->handle < handle ? -1 : 1;
  if (strlen (ref->part) != strlen (part))
    return strlen (ref->part) < strlen (part) ? -1 : 1;
  return strcmp (ref->part, part);
}

/* Sets @index to where the part is, or belongs. */
static gboolean
find (const KeepSelection *self, KeepHandle handle, const char *part, guint *index)
{
  guint end = self->refs->len;

  for (*index = 0; *index < end;)
    {
      guint middle = *index + (end - *index) / 2;

      if (compare (keep_selection_get (self, middle), handle, part) < 0)
        *index = middle + 1;
      else
        end = middle;
    }
  return *index < self->refs->len && compare (keep_selection_get (self, *index), handle, part) == 0;
}

/**
 * keep_selection_contains:
 * @self: a selection
 * @handle: a record
 * @part: the pointer to a nested record, or "" for the record itself
 *
 * Looks for a record, or a part of one.
 *
 * Returns: whether it is selected
 */
gboolean
keep_selection_contains (const KeepSelection *self, KeepHandle handle, const char *part)
{
  g_return_val_if_fail (self != NULL, FALSE);
  g_return_val_if_fail (part != NULL, FALSE);

  guint index;

  return find (self, handle, part, &index);
}

/**
 * keep_selection_add:
 * @self: a selection
 * @handle: a record
 * @part: the pointer to a nested record, or "" for the record itself
 *
 * Selects a record, or a part of one. Adding in the order of the handles is quickest.
 */
void
keep_selection_add (KeepSelection *self, KeepHandle handle, const char *part)
{
  g_return_if_fail (self != NULL);
  g_return_if_fail (part != NULL);

  guint index;

  if (!find (self, handle, part, &index))
    g_array_insert_vals (self->refs, index, &(KeepPartRef){ handle, g_strdup (part) }, 1);
}

/**
 * keep_selection_remove:
 * @self: a selection
 * @handle: a record
 * @part: the pointer to a nested record, or "" for the record itself
 *
 * Unselects a record, or a part of one.
 */
void
keep_selection_remove (KeepSelection *self, KeepHandle handle, const char *part)
{
  g_return_if_fail (self != NULL);
  g_return_if_fail (part != NULL);

  guint index;

  if (find (self, handle, part, &index))
    g_array_remove_index (self->refs, index);
}

/**
 * keep_part_ref_resolve:
 * @part: (out): borrows from the result and from @self
 *
 * Returns: (transfer full) (nullable): the record, if it still has that part
 */
KeepRecord *
keep_part_ref_resolve (const KeepPartRef *self, KeepSnapshot *snapshot, KeepPart *part)
{
  g_autoptr (KeepRecord) record = keep_snapshot_dup_record (snapshot, self->handle, NULL);

  if (record == NULL ||
      !keep_record_find_part (record, keep_snapshot_get_profile (snapshot), self->part, part))
    return NULL;
  return g_steal_pointer (&record);
}

/**
 * keep_selection_prune:
 *
 * Drops what @snapshot no longer has.
 *
 * Returns: whether anything was dropped
 */
gboolean
keep_selection_prune (KeepSelection *self, KeepSnapshot *snapshot)
{
  KeepPartRef *refs = (KeepPartRef *) self->refs->data;
  guint n_before = self->refs->len;
  guint n_kept = 0;

  for (guint i = 0; i < n_before; i++)
    {
      KeepPartRef ref = refs[i];
      KeepPart part;
      g_autoptr (KeepRecord) record = *ref.part == '\0'
                                          ? keep_snapshot_dup_record (snapshot, ref.handle, NULL)
                                          : keep_part_ref_resolve (&ref, snapshot, &part);

      if (record == NULL)
        continue;
      refs[i] = refs[n_kept];
      refs[n_kept++] = ref;
    }
  g_array_set_size (self->refs, n_kept);
  return n_kept != n_before;
}

/**
 * keep_transaction_move_selection:
 * @self: a transaction
 * @selection: which records
 * @dx: in tiles
 * @dy: likewise
 *
 * Moves those that have a position. A part whose record is selected too moves only with it.
 *
 * Returns: whether it was done
 */
gboolean
keep_transaction_move_selection (
    KeepTransaction *self, const KeepSelection *selection, double dx, double dy, GError **error)
{
  g_return_val_if_fail (keep_transaction_is_open (self), FALSE);
  g_return_val_if_fail (selection != NULL, FALSE);

  for (guint i = 0; i < selection->refs->len; i++)
    {
      const KeepPartRef *ref = keep_selection_get (selection, i);
      KeepPart part;
      g_autoptr (KeepRecord) record = keep_part_ref_resolve (ref, self->room->snapshot, &part);

      if (record == NULL || !part.is_placed ||
          (*ref->part != '\0' && keep_selection_contains (selection, ref->handle, "")))
        continue;
      if (!keep_transaction_move (self, ref->handle, ref->part, dx, dy, error))
        return FALSE;
    }
  return TRUE;
}

/**
 * keep_transaction_delete_selection:
 * @self: a transaction
 * @selection: which records
 *
 * Removes the selected records.
 *
 * Returns: whether it was done
 */
gboolean
keep_transaction_delete_selection (KeepTransaction *self,
                                   const KeepSelection *selection,
                                   GError **error)
{
  g_return_val_if_fail (keep_transaction_is_open (self), FALSE);
  g_return_val_if_fail (selection != NULL, FALSE);

  /* Backwards, so that removing a resident does not renumber those still to go. */
  for (guint i = selection->refs->len; i-- > 0;)
    if (!keep_transaction_set_field (self, keep_selection_get (selection, i)->handle,
                                     keep_selection_get (selection, i)->part, NULL, error))
      return FALSE;
  return TRUE;
}

/**
 * keep_selection_get_bounds:
 *
 * Returns: the cells of those that have a position
 */
KeepRect
keep_selection_get_bounds (const KeepSelection *self, KeepSnapshot *snapshot)
{
  KeepRect bounds = { 0 };

  for (guint i = 0; i < self->refs->len; i++)
    {
      KeepPart part;
      g_autoptr (KeepRecord) record =
          keep_part_ref_resolve (keep_selection_get (self, i), snapshot, &part);

      if (record != NULL)
        bounds = keep_rect_union (bounds, keep_part_get_cells (&part));
    }
  return bounds;
}

/* Sets no more of the record than the value and what is missing around it, so that the rest keeps
 * its spacing. */
static gboolean
set_with_parents (KeepTransaction *self,
                  const KeepRecord *record,
                  const char *pointer,
                  KeepJson value,
                  GError **error)
{
  KeepJson old = keep_record_get_json (record);
  g_autofree char *strict = keep_json_dup_strict (value);
  g_autofree char *text = keep_json_set_with_parents (old, pointer, strict, error);
  g_autofree char *outermost = g_strdup (pointer);
  g_autofree char *json = NULL;

  if (text == NULL)
    return FALSE;
  while (keep_json_lookup (old, outermost).text == NULL)
    {
      char *slash = strrchr (outermost, '/');
      KeepJsonType around;

      *slash = '\0';
      around = keep_json_get_kind (keep_json_lookup (old, outermost));
      if (around == KEEP_JSON_OBJECT || (around == KEEP_JSON_ARRAY && g_str_equal (slash + 1, "-")))
        {
          *slash = '/';
          break;
        }
    }
  if (!g_str_equal (outermost, pointer))
    json = keep_json_dup_strict (keep_json_lookup (keep_json_wrap (text), outermost));
  return keep_transaction_set_field (self, keep_record_get_handle (record), outermost,
                                     json != NULL ? json : strict, error);
}

/**
 * keep_transaction_set_in_selection:
 * @self: a transaction
 * @selection: which records
 * @column: a field of each, as for keep_record_dup_column(); objects on the way to it are made
 * @json: (nullable): %NULL removes the field from those that have it
 * @progress: (nullable): follows or cancels the work
 *
 * Changes one field of each selected record, as `tilekeep set --where` does.
 *
 * Returns: whether it was done
 */
gboolean
keep_transaction_set_in_selection (KeepTransaction *self,
                                   const KeepSelection *selection,
                                   const char *column,
                                   const char *json,
                                   KeepProgress *progress,
                                   GError **error)
{
  g_return_val_if_fail (keep_transaction_is_open (self), FALSE);
  g_return_val_if_fail (selection != NULL, FALSE);
  g_return_val_if_fail (column != NULL, FALSE);

  KeepJson value;

  if ((*column == '/' && !keep_json_pointer_require_valid (column, error)) ||
      (json != NULL && !keep_json_parse (json, -1, &value, error)))
    return FALSE;
  for (guint i = selection->refs->len; i-- > 0;)
    {
      const KeepPartRef *ref = keep_selection_get (selection, i);
      g_autoptr (KeepRecord) record =
          keep_snapshot_dup_record (self->room->snapshot, ref->handle, error);
      g_autofree char *pointer = keep_profile_dup_column_pointer (
          self->room->snapshot->profile, keep_handle_get_kind (ref->handle),
          keep_json_lookup (record != NULL ? keep_record_get_json (record) : KEEP_JSON_NONE,
                            ref->part),
          column);
      g_autofree char *whole = g_strconcat (ref->part, pointer, NULL);

      if (record == NULL ||
          !keep_progress_report (progress, 1 - (double) i / selection->refs->len, error))
        return FALSE;
      if (json == NULL && keep_json_lookup (keep_record_get_json (record), whole).text == NULL)
        continue;
      if (json != NULL ? !set_with_parents (self, record, whole, value, error)
                       : !keep_transaction_set_field (self, ref->handle, whole, NULL, error))
        return FALSE;
    }
  return TRUE;
}
