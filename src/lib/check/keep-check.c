/* Walks a room for the rules, and gives their findings a line. */

#include "config.h"

#include "base/keep-error-private.h"
#include "check/keep-check-fields-private.h"
#include "check/keep-check-game-private.h"
#include "check/keep-check-ids-private.h"
#include "check/keep-check-meaning-private.h"
#include "check/keep-check-objects-private.h"
#include "check/keep-check-private.h"
#include "check/keep-check-secrets-private.h"
#include "check/keep-check-shape-private.h"
#include "check/keep-check-terrain-private.h"
#include "check/keep-check-values-private.h"
#include "check/keep-check-versions-private.h"
#include "check/keep-checker-private.h"
#include "check/keep-report-private.h"
#include "layout/keep-room-text-private.h"
#include "storage/keep-store.h"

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

/* @part comes with the position of its parent, to which its own is added. */
static void
check_part (KeepChecker *self, KeepCheckedPart part)
{
  if (keep_profile_has_games_layout (self->profile))
    {
      keep_check_games_record (self, &part);
      keep_check_object (self, &part);
      return;
    }
  if (keep_node_get_type (part.node) != KEEP_JSON_OBJECT)
    {
      KeepFinding *finding = keep_checker_add (self, "malformed-record", part.node,
                                               _ ("A record must be a JSON object"));

      /* The value may still hold a record, wrapped in a list or a text, so it is not offered for
       * removal. */
      if (memchr (part.node->value.text, '{', part.node->value.length) != NULL)
        finding->fix_label = NULL;
      return;
    }
  if (keep_checker_is_ours (self, part.kind))
    {
      keep_check_part_shape (self, &part);
      keep_check_part_meaning (self, &part);
    }
  else
    keep_check_games_record (self, &part);
  keep_check_object (self, &part);
  keep_check_part_versions (self, &part);
  if (part.kind == KEEP_KIND_AREAS)
    check_nested (self, &part, "entities", FALSE);
  check_nested (self, &part, "children", TRUE);
}

static gboolean
knows_shape (KeepChecker *self)
{
  return self->snapshot->version.state != KEEP_VERSION_UNSUPPORTED;
}

/* What rests on a guess is no more than a note, and has no fix. */
static void
demote_guessed_findings (KeepChecker *self, guint first)
{
  if (keep_profile_get_layout_origin (self->profile) != KEEP_LAYOUT_GUESSED)
    return;
  for (guint i = first; i < self->report->findings->len; i++)
    {
      KeepFinding *finding = self->report->findings->pdata[i];

      finding->severity = KEEP_SEVERITY_NOTE;
      finding->fix_label = NULL;
    }
}

static void
check_record (KeepChecker *self, KeepKind kind)
{
  const KeepNode *root = keep_outline_read (&self->outline, keep_record_get_json (self->record));

  self->first_finding = self->report->findings->len;
  if (knows_shape (self))
    check_part (self, (KeepCheckedPart){ root, kind, FALSE, root });
  demote_guessed_findings (self, self->first_finding);
  keep_check_any_json (self, root);
  if (self->outline.first_comment != NULL && !keep_profile_has_games_layout (self->profile))
    {
      self->has_comments = TRUE;
      keep_check_comments (self, root->value);
    }
}

static gboolean
check_records (KeepChecker *self, KeepKind kind, KeepProgress *progress, GError **error)
{
  g_autoptr (GPtrArray) records = keep_snapshot_share_records (self->snapshot, kind, error);
  double start = keep_profile_has_games_layout (self->profile) ? 0.5 : 0;

  for (self->index = 0; records != NULL && self->index < records->len; self->index++)
    {
      double done = (kind + (double) self->index / records->len) / self->snapshot->n_kinds;

      if (self->index % 1024 == 0 &&
          !keep_progress_report (progress, start + (1 - start) * done, error))
        return FALSE;
      self->record = records->pdata[self->index];
      check_record (self, kind);
    }
  self->record = NULL;
  if (kind == KEEP_KIND_ENTITIES && records != NULL)
    self->entities = g_ptr_array_ref (records);
  return records != NULL;
}

static gboolean
check_header (KeepChecker *self, const char *path, KeepProgress *progress, GError **error)
{
  KeepJson text = keep_json_wrap (self->snapshot->header_text);
  const KeepNode *header;

  for (const char *const *problem = keep_profile_get_problems (self->profile); *problem != NULL;
       problem++)
    keep_checker_add (self, "faulty-profile", NULL, "%s", *problem);
  keep_prepare_tile_check (self);
  if (keep_profile_has_games_layout (self->profile))
    {
      keep_check_games_header (self);
      keep_check_grids (self);
      return keep_check_game_text (self, progress, error);
    }

  header = keep_outline_read (&self->outline, self->snapshot->header);
  self->has_comments = keep_json_has_comment (text.text, keep_json_end (text));
  keep_check_header_versions (self, header);
  if (knows_shape (self))
    {
      keep_check_header_shape (self, header, path);
      keep_check_header_meaning (self, header);
    }
  keep_check_any_json (self, header);
  keep_check_comments (self, text);
  return !knows_shape (self) || keep_check_terrain (self, header, error);
}

/* The id under which a server would load the file; NULL if it would not. */
static char *
dup_room_id (KeepSnapshot *snapshot, const char *path)
{
  KeepLayoutOrigin origin = keep_profile_get_layout_origin (snapshot->profile);
  char *id = origin == KEEP_LAYOUT_BUILT_IN
                 ? keep_json_dup_text (keep_json_member (snapshot->header, "id"))
                 : NULL;

  return id == NULL && path != NULL && origin <= KEEP_LAYOUT_SAVED &&
                 keep_profile_get_rooms (snapshot->profile) == NULL
             ? keep_path_dup_room_id (path)
             : id;
}

static int
compare_places (gconstpointer a, gconstpointer b)
{
  return keep_compare_places (&(*(KeepFinding *const *) a)->place,
                              &(*(KeepFinding *const *) b)->place);
}

/* Gives each finding its line, in one pass over the file. */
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
  for (KeepKind kind = 0; kind < KEEP_MAX_KINDS; kind++)
    {
      g_clear_pointer (&self->ids[kind], g_hash_table_unref);
      g_clear_pointer (&self->spans[kind], g_array_unref);
    }
  g_clear_pointer (&self->entities, g_ptr_array_unref);
  g_clear_pointer (&self->owners, g_hash_table_unref);
  g_clear_pointer (&self->targets, keep_id_index_unref);
  g_clear_pointer (&self->unknown_tiles, g_hash_table_unref);
  g_clear_pointer (&self->ranges, g_array_unref);
  g_clear_pointer (&self->report, keep_report_unref);
  g_free (self->map_id);
  keep_outline_clear (&self->outline);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KeepChecker, clear_checker)

/**
 * keep_check:
 * @snapshot: the room to check
 * @path: (nullable) (type filename): the room's file, to compare its name with the id
 * @progress: (nullable): to follow and cancel the work
 *
 * Runs every rule over a room. Of a room whose format is newer, only the version, the JSON and
 * secrets are checked.
 *
 * Returns: (transfer full): the findings
 */
KeepReport *
keep_check (KeepSnapshot *snapshot, const char *path, KeepProgress *progress, GError **error)
{
  g_auto (KeepChecker) self = { 0 };

  g_return_val_if_fail (snapshot != NULL, NULL);

  self = (KeepChecker){ snapshot, snapshot->profile, keep_report_new (snapshot),
                        keep_snapshot_get_file_text (snapshot) };
  self.report->room_id = dup_room_id (snapshot, path);
  if (!check_header (&self, path, progress, error) || !keep_gather_owners (&self, error))
    return NULL;
  for (KeepKind kind = 0; kind < snapshot->n_kinds; kind++)
    if (!check_records (&self, kind, progress, error))
      return NULL;
  if (!keep_profile_has_games_layout (self.profile))
    {
      keep_check_quirks (&self);
      keep_list_record_versions (&self);
    }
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
  g_auto (KeepChecker) self = { snapshot, snapshot->profile, keep_report_new (snapshot) };

  if (!keep_profile_has_games_layout (self.profile))
    keep_check_header_versions (&self, keep_outline_read (&self.outline, snapshot->header));
  return g_steal_pointer (&self.report);
}
