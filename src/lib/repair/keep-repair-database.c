/* The repair of a database: undoing a transfer as text, or else salvaging its raw pages. */

#include "config.h"

#include "repair/keep-repair-complete-private.h"
#include "repair/keep-repair-copy-private.h"
#include "repair/keep-repair-database-private.h"
#include "repair/keep-repair-notes-private.h"
#include "repair/keep-repair-private.h"
#include "repair/keep-salvage-rows-private.h"
#include "storage/sqlite/keep-database-private.h"
#include "storage/sqlite/keep-database-verify-private.h"
#include "storage/sqlite/keep-database-write-private.h"
#include "storage/sqlite/keep-image-private.h"
#include "storage/sqlite/keep-pages-private.h"
#include "storage/sqlite/keep-text-transfer-private.h"
#include "storage/sqlite/keep-user-tables-private.h"

/* The best guess at @image before a transfer as text; NULL if it has had none. */
static GBytes *
dup_untransferred (GBytes *image)
{
  g_autoptr (GBytes) undone = keep_undo_text_transfer (image);

  return undone != NULL ? keep_realign_pages (undone) : NULL;
}

static gboolean
has_our_rows (GBytes *image)
{
  g_autoptr (GPtrArray) rows = image != NULL ? keep_database_scan_pages (image, NULL, NULL) : NULL;

  return rows != NULL && rows->len > 0;
}

/* Sets the room if the database is sound. FALSE for a fault that repair cannot help with. */
gboolean
keep_repair_try_database (KeepRepair *self, GBytes *image, GError **error)
{
  g_autoptr (GError) fault = NULL;
  g_autoptr (KeepSource) source =
      keep_database_open_verified (image, self->path, self->profile, self->progress, &fault);
  g_autoptr (GBytes) undone = source == NULL ? dup_untransferred (image) : NULL;
  g_autofree char *name = g_filename_display_name (self->path);

  self->is_needed = source == NULL;
  if (source != NULL)
    self->room = keep_room_new_for_source (source, self->profile);
  if (source != NULL || g_error_matches (fault, KEEP_ERROR, KEEP_ERROR_DAMAGED) ||
      (g_error_matches (fault, KEEP_ERROR, KEEP_ERROR_NOT_A_ROOM) &&
       (has_our_rows (image) || has_our_rows (undone))))
    return TRUE;
  /* The caller names the file. */
  g_set_error_literal (error, fault->domain, fault->code,
                       fault->message +
                           (g_str_has_prefix (fault->message, name) ? strlen (name) + 2 : 0));
  return FALSE;
}

/* The names of the user's own tables that cannot be read, found by a trial copy of them into an
 * empty database. */
static GStrv
list_unreadable (KeepRepair *self, GBytes *image)
{
  g_autoptr (KeepRoom) blank = keep_room_new_blank (self->profile);
  g_autoptr (GBytes) empty = keep_database_write_image (blank->snapshot, "", NULL, NULL);
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  G_GNUC_UNUSED g_autoptr (GBytes) tried =
      empty != NULL ? keep_database_carry_user_tables (empty, image, self->path, names, NULL)
                    : NULL;

  return g_strv_builder_end (names);
}

/* Offers the user's own tables that only the backup still has. Returns the names that were taken,
 * or NULL. */
static GStrv
fill_user_tables (KeepRepair *self, KeepSource *source)
{
  GBytes *copy = self->copy != NULL ? keep_source_get_image (self->copy->snapshot->source) : NULL;
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autoptr (GBytes) filled =
      copy != NULL ? keep_database_update_user_tables (copy, keep_source_get_image (source),
                                                       self->path, builder, NULL)
                   : NULL;
  g_auto (GStrv) names = g_strv_builder_end (builder);
  g_autofree char *list = g_strjoinv (", ", names);
  g_autofree char *what = g_strdup_printf (_ ("What was added to the database (%s)"), list);

  if (filled == NULL || names[0] == NULL || !keep_repair_offer (self, "tables", what))
    return NULL;
  keep_source_set_image (source, filled);
  return g_steal_pointer (&names);
}

static void
settle_user_tables (KeepRepair *self, KeepSource *source)
{
  g_autoptr (GBytes) image = g_bytes_ref (keep_source_get_image (source));
  gboolean is_listed = keep_image_lists_tables (image);
  g_auto (GStrv) lost = list_unreadable (self, image);
  g_auto (GStrv) taken = !is_listed || lost[0] != NULL ? fill_user_tables (self, source) : NULL;

  for (gsize i = 0; lost[i] != NULL; i++)
    if (taken == NULL || !g_strv_contains ((const char *const *) taken, lost[i]))
      keep_repair_add_note (
          self, KEEP_NOTE_LOST,
          _ ("“%s”, which was added to the database. What is left of it stays in the "
             "damaged original"),
          lost[i]);
  if (!is_listed && taken == NULL)
    keep_repair_add_note (
        self, keep_database_has_foreign_pages (image) ? KEEP_NOTE_LOST : KEEP_NOTE_PROBLEM,
        _ ("Its list of tables cannot be read, so any that you have added stay only "
           "in the damaged original"));
}

static KeepSource *
salvage_pages (KeepRepair *self, GBytes *image, GError **error)
{
  g_autoptr (GBytes) undone = dup_untransferred (image);
  g_autoptr (GPtrArray) rows = keep_database_scan_pages (image, self->progress, error);
  g_autoptr (GPtrArray) others =
      rows != NULL && undone != NULL ? keep_database_scan_pages (undone, NULL, NULL) : NULL;
  gboolean is_undone = others != NULL && others->len > rows->len;
  KeepSource *source =
      rows != NULL ? keep_salvage_rows (self, is_undone ? others : rows, error) : NULL;

  if (source == NULL)
    return NULL;
  self->n_damaged = 1;
  /* What a backup can add is decided row by row. */
  self->whole = 0;
  if (keep_image_lacks_log (image))
    keep_repair_add_note (
        self, KEEP_NOTE_LOST,
        _ ("The latest saves, which are in a “-wal” file that was not copied with the database"));
  else if (is_undone)
    keep_repair_add_note (self, KEEP_NOTE_PROBLEM,
                          _ ("The database was transferred as text, in a way that cannot be undone "
                             "exactly. If you can, transfer it again as a binary file"));
  else
    keep_repair_add_note (self, KEEP_NOTE_PROBLEM,
                          _ ("Parts of the database are not as they were written, so its rows were "
                             "gathered from the raw pages"));
  keep_source_set_image (source, is_undone ? undone : image);
  return source;
}

gboolean
keep_repair_salvage_database (KeepRepair *self, GBytes *image, GError **error)
{
  g_autoptr (GBytes) undone = keep_undo_text_transfer (image);
  g_autoptr (KeepSource) source =
      undone != NULL
          ? keep_database_open_verified (undone, self->path, self->profile, self->progress, NULL)
          : NULL;
  gboolean is_whole = source != NULL;

  self->whole = ~(KeepLists) 0;
  if (is_whole)
    keep_repair_add_note (self, KEEP_NOTE_MENDED,
                          _ ("The database was transferred as text, which put a CR before each LF. "
                             "Without those, all its checksums are right"));
  else
    source = salvage_pages (self, image, error);
  if (source == NULL)
    return FALSE;
  self->room = keep_room_new_for_source (source, self->profile);
  if (!keep_repair_complete (self, NULL, error))
    return FALSE;
  if (!is_whole)
    settle_user_tables (self, source);
  return TRUE;
}
