/* Walks a room for the rules, and gives their findings a pointer and a line. */

#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-secrets.h"
#include "base/keep-text.h"
#include "check/keep-checker-private.h"
#include "layout/keep-room-text-private.h"
#include "model/keep-part.h"
#include "storage/backup/keep-backup.h"

#define MOST_WORD_CHARACTERS 80

/* A value or name to quote in a message. It is masked before it is cut, so that no part of a secret
 * shows. */
char *
keep_node_dup_word (const KeepNode *node)
{
  g_autofree char *text = keep_node_get_type (node) == KEEP_JSON_STRING
                              ? keep_json_dup_string (node->value)
                              : keep_json_dup_strict (keep_node_get_json (node));
  g_autofree char *masked = keep_text_dup_masked (text != NULL ? text : "", -1);

  return keep_text_dup_printable (masked, MOST_WORD_CHARACTERS);
}

/* Where a place in the header or the current record lies in the file; NULL if it is not known. */
const char *
keep_checker_locate (KeepChecker *self, const char *place)
{
  return self->file != NULL ? keep_snapshot_find_in_file (self->snapshot, place) : NULL;
}

char *
keep_checker_dup_pointer (KeepChecker *self, const KeepNode *node)
{
  g_autofree char *field = node != NULL ? keep_node_dup_pointer (node) : g_strdup ("");

  if (self->record == NULL)
    return g_steal_pointer (&field);
  return g_strdup_printf ("/%s/%u%s", keep_kind_get_name (keep_record_get_kind (self->record)),
                          self->index, field);
}

KeepFinding *
keep_checker_add (
    KeepChecker *self, const char *code, const KeepNode *node, const char *format, ...)
{
  GPtrArray *findings = self->report->findings;
  const KeepFinding *last = findings->len > 0 ? findings->pdata[findings->len - 1] : NULL;
  g_autofree char *pointer = keep_checker_dup_pointer (self, node);
  g_autofree char *message = NULL;
  KeepFinding *finding;
  va_list args;

  va_start (args, format);
  message = g_strdup_vprintf (format, args);
  va_end (args);

  finding = keep_report_add (self->report, code, pointer, message);
  finding->field = node != NULL ? keep_node_dup_pointer (node) : g_strdup ("");
  if (node != NULL)
    finding->place =
        keep_checker_locate (self, node->key.text != NULL ? node->key.text : node->value.text);
  if (self->record != NULL)
    {
      finding->handle = keep_record_get_handle (self->record);
      finding->cells = last != NULL && last->handle == finding->handle
                           ? last->cells
                           : keep_record_get_bounds (self->record, self->profile);
    }
  return finding;
}

static void check_part (KeepChecker *self, KeepCheckedPart part);

static void
check_nested (KeepChecker *self,
              const KeepCheckedPart *parent,
              const char *name,
              gboolean are_children)
{
  const KeepNode *list = keep_node_member (parent->node, name);

  if (!keep_check_type (self, list, KEEP_JSON_ARRAY))
    return;
  for (const KeepNode *item = NULL; (item = keep_node_next (list, item)) != NULL;)
    check_part (self, (KeepCheckedPart){ item, KEEP_KIND_ENTITIES, are_children, parent->position,
                                         parent->x, parent->y });
}

/* @part comes with the position of what it lies in. */
static void
check_part (KeepChecker *self, KeepCheckedPart part)
{
  if (keep_node_get_type (part.node) != KEEP_JSON_OBJECT)
    {
      keep_checker_add (self, "malformed-record", part.node, _ ("A record must be a JSON object"));
      return;
    }
  keep_check_part_shape (self, &part);
  keep_check_part_versions (self, &part);
  keep_check_part_meaning (self, &part);
  if (part.kind == KEEP_KIND_AREAS)
    check_nested (self, &part, "entities", FALSE);
  check_nested (self, &part, "children", TRUE);
}

static gboolean
knows_shape (KeepChecker *self)
{
  return self->snapshot->version.state != KEEP_VERSION_UNSUPPORTED;
}

static gboolean
check_records (KeepChecker *self, KeepKind kind, KeepProgress *progress, GError **error)
{
  g_autoptr (GPtrArray) records = keep_snapshot_list_records (self->snapshot, kind, error);

  for (self->index = 0; records != NULL && self->index < records->len; self->index++)
    {
      const KeepNode *root;

      if (self->index % 1024 == 0 &&
          !keep_progress_report (
              progress, (kind + (double) self->index / records->len) / KEEP_N_KINDS, error))
        return FALSE;
      self->record = records->pdata[self->index];
      root = keep_outline_read (&self->outline, keep_record_get_json (self->record));
      self->has_comments |= self->outline.first_comment != NULL;
      keep_check_keys (self, root);
      keep_check_secrets (self, root, root->value);
      if (knows_shape (self))
        check_part (self, (KeepCheckedPart){ root, kind, FALSE, root });
    }
  self->record = NULL;
  return records != NULL;
}

static gboolean
check_header (KeepChecker *self, const char *path, GError **error)
{
  const KeepNode *header = keep_outline_read (&self->outline, self->snapshot->header);
  KeepJson text = keep_json_wrap (self->snapshot->header_text);

  for (const char *const *problem = keep_profile_get_problems (self->profile); *problem != NULL;
       problem++)
    keep_checker_add (self, "faulty-profile", NULL, "%s", *problem);
  self->has_comments = keep_json_has_comment (text.text, keep_json_end (text));
  keep_check_header_versions (self, header);
  keep_check_keys (self, header);
  keep_check_secrets (self, header, text);
  if (!knows_shape (self))
    return TRUE;
  keep_check_header_shape (self, header, path);
  return keep_check_header_meaning (self, header, error) &&
         keep_check_terrain (self, header, error);
}

static int
compare_places (gconstpointer a, gconstpointer b)
{
  guintptr first = (guintptr) (*(KeepFinding *const *) a)->place;
  guintptr second = (guintptr) (*(KeepFinding *const *) b)->place;

  return (first > second) - (first < second);
}

/* In one pass over the file, however many findings there are. */
static void
count_lines (KeepChecker *self)
{
  g_autoptr (GPtrArray) sorted = g_ptr_array_copy (self->report->findings, NULL, NULL);
  const char *counted = g_bytes_get_data (self->file, NULL);
  gsize line = 1;

  g_ptr_array_set_free_func (sorted, NULL);
  g_ptr_array_sort (sorted, compare_places);
  for (guint i = 0; i < sorted->len; i++)
    {
      KeepFinding *finding = sorted->pdata[i];

      if (finding->place != NULL)
        {
          line += keep_count_lines (counted, finding->place);
          counted = g_steal_pointer (&finding->place);
        }
      finding->line = line;
    }
}

static void
clear_checker (KeepChecker *self)
{
  for (KeepKind kind = 0; kind < KEEP_N_KINDS; kind++)
    g_clear_pointer (&self->ids[kind], g_hash_table_unref);
  g_clear_pointer (&self->players, g_hash_table_unref);
  g_clear_pointer (&self->spreads, g_array_unref);
  g_clear_pointer (&self->report, keep_report_unref);
  g_free (self->map_id);
  keep_outline_clear (&self->outline);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KeepChecker, clear_checker)

/**
 * keep_check:
 * @path: (nullable): the room's file, to compare its name with the id
 * @progress: (nullable):
 *
 * Of a room whose format is newer, only the version, the JSON and secrets are checked.
 *
 * Returns: (transfer full): the findings
 */
KeepReport *
keep_check (KeepSnapshot *snapshot, const char *path, KeepProgress *progress, GError **error)
{
  g_auto (KeepChecker) self = { snapshot, snapshot->profile, keep_report_new (snapshot->revision),
                                keep_snapshot_get_file_text (snapshot) };

  if (!check_header (&self, path, error))
    return NULL;
  for (KeepKind kind = 0; kind < KEEP_N_KINDS; kind++)
    if (!check_records (&self, kind, progress, error))
      return NULL;
  keep_check_quirks (&self);
  keep_list_record_versions (&self);
  if (self.file != NULL)
    count_lines (&self);
  for (guint i = 0; !knows_shape (&self) && i < self.report->findings->len; i++)
    ((KeepFinding *) self.report->findings->pdata[i])->fix_label = NULL;
  return g_steal_pointer (&self.report);
}

/* Only the findings about the versions of the format, the generator and the map. */
KeepReport *
keep_check_versions (KeepSnapshot *snapshot)
{
  g_auto (KeepChecker) self = { snapshot, snapshot->profile, keep_report_new (snapshot->revision) };

  keep_check_header_versions (&self, keep_outline_read (&self.outline, snapshot->header));
  return g_steal_pointer (&self.report);
}

static gboolean
may_overflow (const KeepNode *node)
{
  KeepJson number = node->value;

  return keep_node_get_type (node) == KEEP_JSON_NUMBER &&
         (number.length > DBL_MAX_10_EXP || memchr (number.text, 'e', number.length) != NULL ||
          memchr (number.text, 'E', number.length) != NULL);
}

static gboolean
refuse (const char *pointer, const char *cause, GError **error)
{
  g_autofree char *masked = keep_text_dup_masked (pointer, -1);

  return keep_fail (error, KEEP_ERROR_INVALID, _ ("%s: %s, so nothing was stored"), masked, cause);
}

/* Whether @root holds no secret and no number that is not finite. It is that of @record or, without
 * one, some of a header. */
gboolean
keep_check_savable (KeepProfile *profile,
                    const KeepRecord *record,
                    const KeepNode *root,
                    GError **error)
{
  g_auto (KeepChecker) self = { NULL, profile, keep_report_new (0), .record = record };
  double number;

  keep_check_secrets (&self, root, root->value);
  for (guint i = 0; i < self.report->findings->len; i++)
    {
      const KeepFinding *finding = self.report->findings->pdata[i];

      if (g_str_equal (finding->code, "secret"))
        return refuse (finding->field, finding->message, error);
    }
  for (const KeepNode *node = root; node < root + root->size; node++)
    if (may_overflow (node) && !keep_json_get_double (node->value, &number))
      {
        g_autofree char *pointer = keep_node_dup_pointer (node);

        return refuse (pointer, _ ("This number is not finite"), error);
      }
  return TRUE;
}

/* The message starts with "path:line:column: " or "path: ", which a finding holds apart. */
static KeepReport *
report_failure (const char *path, const GError *failure)
{
  KeepReport *report = keep_report_new (0);
  g_autofree char *name = g_filename_display_name (path);
  const char *rest =
      failure->message + (g_str_has_prefix (failure->message, name) ? strlen (name) + 1 : 0);
  const char *code = "damaged";
  char *after_line;
  gsize line = g_ascii_strtoull (rest, &after_line, 10);
  g_autofree char *message = *after_line == ':'
                                 ? g_strdup_printf (_ ("At column %s"), after_line + 1)
                                 : g_strchug (g_strdup (rest));

  if (failure->code == KEEP_ERROR_NOT_A_ROOM || failure->code == KEEP_ERROR_READ_ONLY)
    code = failure->code == KEEP_ERROR_READ_ONLY ? "format-newer" : "not-a-room";
  keep_report_add (report, code, "", message)->line = MAX (line, 1);
  return report;
}

/**
 * keep_check_file:
 * @profile: (nullable): %NULL for the one that governs the file's folder
 * @progress: (nullable):
 *
 * A file that is damaged or no room is a finding. Only one that cannot be read is an error.
 *
 * Returns: (transfer full): the findings
 */
KeepReport *
keep_check_file (const char *path, KeepProfile *profile, KeepProgress *progress, GError **error)
{

  g_autoptr (GError) failure = NULL;
  g_autoptr (KeepProfile) found =
      profile != NULL ? g_object_ref (profile) : keep_profile_load_for (path);
  g_autoptr (KeepRoom) room = keep_load_whole (path, found, progress, &failure);

  keep_progress_set_stage (progress, 0, 1);
  if (room != NULL)
    return keep_check (keep_room_get_snapshot (room), path, progress, error);
  if (failure->domain == KEEP_ERROR && failure->code != KEEP_ERROR_BUSY)
    return report_failure (path, failure);
  g_propagate_error (error, g_steal_pointer (&failure));
  return NULL;
}
