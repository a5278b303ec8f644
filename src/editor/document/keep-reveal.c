/* Asks whatever shows a document to show a place or a field in it. */

#include "config.h"

#include "document/keep-reveal.h"

/* Brings @cells into view, moving the canvas no more than that takes. */
void
keep_document_reveal (KeepDocument *self, KeepRect cells)
{
  if (!keep_rect_is_empty (cells))
    g_signal_emit_by_name (self, "reveal", &cells);
}

/* Puts @cells in the middle of the canvas. */
void
keep_document_visit (KeepDocument *self, KeepRect cells)
{
  if (!keep_rect_is_empty (cells))
    g_signal_emit_by_name (self, "visit", &cells);
}

typedef struct
{
  const char *pointer;
  char *part;
} Owner;

static void
note_owner (const KeepPart *part, gpointer user_data)
{
  Owner *owner = user_data;
  gsize length = strlen (part->pointer);

  if (!part->is_child && strncmp (owner->pointer, part->pointer, length) == 0 &&
      (owner->pointer[length] == '/' || owner->pointer[length] == '\0'))
    {
      g_free (owner->part);
      owner->part = g_strdup (part->pointer);
    }
}

/* Selects the record or the resident that has this field, or nothing for the header, and shows the
 * field. */
void
keep_document_reveal_field (KeepDocument *self, KeepHandle handle, const char *pointer)
{
  g_autoptr (KeepRecord) record =
      keep_snapshot_dup_record (keep_document_get_snapshot (self), handle, NULL);
  Owner owner = { pointer };

  if (record != NULL)
    keep_record_foreach_part (record, keep_document_get_profile (self), note_owner, &owner);
  keep_document_select (self, record != NULL ? handle : 0, owner.part);
  g_signal_emit_by_name (self, "reveal-field", pointer);
  g_free (owner.part);
}
