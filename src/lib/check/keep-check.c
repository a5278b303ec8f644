/* Walks a room for the rules, and gives their findings a pointer and a line. */

#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-secrets.h"
#include "base/keep-text.h"
#include "check/keep-checker-private.h"
#include "layout/keep-room-text-private.h"
#include "model/keep-part.h"
#include "storage/keep-store.h"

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

/* Like keep_node_lookup(), but it follows indexes too, and @pointer may be NULL. */
const KeepNode *
keep_node_find (const KeepNode *self, const char *pointer)
{
  while (pointer != NULL && *pointer == '/' && self != NULL)
    {
      g_autofree char *step = NULL;
      const KeepNode *list = self;
      gsize index;

      if (strpbrk (pointer, "0123456789") == NULL)
        return keep_node_lookup (self, pointer);
      step = keep_json_pointer_next (&pointer);
      if (*list->value.text != '[' || !keep_json_parse_index (step, &index))
        self = keep_node_member (self, step);
      else
        for (self = keep_node_next (list, NULL); self != NULL && self->index < index;)
          self = keep_node_next (list, self);
    }
  return pointer != NULL ? self : NULL;
}

const KeepNode *
keep_checker_find_field (KeepChecker *self, const KeepCheckedPart *part, KeepRole role)
{
  return keep_node_find (part->node, keep_profile_get_pointer (self->profile, part->kind, role));
}

/* Whether our own format gives the kind its shape. */
gboolean
keep_checker_is_ours (KeepChecker *self, KeepKind kind)
{
  return kind < KEEP_N_OWN_KINDS && !keep_profile_has_games_layout (self->profile);
}

typedef struct
{
  KeepJson within;
  gboolean has_any;
} Goods;

static void
note_stack (const KeepStack *stack, gpointer user_data)
{
  Goods *goods = user_data;

  goods->has_any |= stack->count > 0 && stack->slot.text >= goods->within.text &&
                    stack->slot.text < keep_json_end (goods->within);
}

/* For a node of the current record. */
gboolean
keep_checker_holds_goods (KeepChecker *self, const KeepNode *node)
{
  Goods goods = { node->value };

  if (self->record == NULL)
    return FALSE;
  if (keep_checker_is_ours (self, keep_record_get_kind (self->record)))
    keep_profile_foreach_stack (self->profile, KEEP_KIND_ENTITIES, node->value, note_stack, &goods);
  else
    keep_profile_foreach_stack (self->profile, keep_record_get_kind (self->record),
                                keep_record_get_json (self->record), note_stack, &goods);
  return goods.has_any;
}

/* Where a place in the header or the current record lies in the file; NULL if it is not known. A
 * game's record may be a copy that starts with its key, and ends as the file's does. */
const char *
keep_checker_locate (KeepChecker *self, const char *place)
{
  GArray *spans = self->record != NULL ? self->spans[keep_record_get_kind (self->record)] : NULL;
  KeepJson span;
  gsize rest;

  if (self->file == NULL)
    return NULL;
  if (spans == NULL || self->index >= spans->len)
    return keep_snapshot_find_in_file (self->snapshot, place);
  span = g_array_index (spans, KeepJson, self->index);
  rest = keep_json_end (keep_record_get_json (self->record)) - place;
  return keep_json_end (span) - MIN (rest, span.length);
}

/* Within the current record, or else within the file. */
static char *
dup_field (KeepChecker *self, const KeepNode *node)
{
  g_autofree char *root = keep_frame_dup_pointer (self->frame);
  g_autofree char *within = node != NULL ? keep_node_dup_pointer (node) : NULL;

  return g_strconcat (root, within, NULL);
}

char *
keep_checker_dup_pointer (KeepChecker *self, const KeepNode *node)
{
  g_autofree char *field = dup_field (self, node);
  g_autofree char *record = NULL;

  if (self->record == NULL)
    return g_steal_pointer (&field);
  record = keep_snapshot_dup_record_pointer (self->snapshot, keep_record_get_kind (self->record),
                                             self->index);
  /* The file has no such member. */
  return g_strconcat (record, g_str_equal (field, "/" KEEP_KEY_MEMBER) ? NULL : field, NULL);
}

static gboolean
may_remove (const KeepRule *rule)
{
  return rule->fix == keep_fix_by_removing || rule->fix == keep_fix_secret;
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
  finding->field = dup_field (self, node);
  /* Whoever wants goods gone can remove them; a fix never does that on the side. */
  if (node != NULL && may_remove (finding->rule) && keep_checker_holds_goods (self, node))
    finding->fix_label = NULL;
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
  if (keep_profile_has_games_layout (self->profile))
    {
      keep_check_games_record (self, &part);
      return;
    }
  if (keep_node_get_type (part.node) != KEEP_JSON_OBJECT)
    {
      KeepFinding *finding = keep_checker_add (self, "malformed-record", part.node,
                                               _ ("A record must be a JSON object"));

      /* It may be a record all the same, wrapped in a list or a text. */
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

/* The rules that need no layout. */
void
keep_check_any_json (KeepChecker *self, const KeepNode *root)
{
  keep_check_keys (self, root);
  keep_check_secrets (self, root);
  keep_check_lost_values (self, root);
}

/* What rests on a guess is no more than a note, and has no fix. */
static void
doubt_findings (KeepChecker *self, guint first)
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
  doubt_findings (self, self->first_finding);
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
  g_autoptr (GPtrArray) records = keep_snapshot_list_records (self->snapshot, kind, error);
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

/* As a server names the room of that file. */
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

/* For an array of pointers into one text. */
int
keep_compare_places (gconstpointer a, gconstpointer b)
{
  guintptr first = (guintptr) * (const char *const *) a;
  guintptr second = (guintptr) * (const char *const *) b;

  return (first > second) - (first < second);
}

static int
compare_places (gconstpointer a, gconstpointer b)
{
  return keep_compare_places (&(*(KeepFinding *const *) a)->place,
                              &(*(KeepFinding *const *) b)->place);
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
  for (KeepKind kind = 0; kind < KEEP_MAX_KINDS; kind++)
    {
      g_clear_pointer (&self->ids[kind], g_hash_table_unref);
      g_clear_pointer (&self->spans[kind], g_array_unref);
    }
  g_clear_pointer (&self->entities, g_ptr_array_unref);
  g_clear_pointer (&self->owners, g_hash_table_unref);
  g_clear_pointer (&self->unknown_tiles, g_hash_table_unref);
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
  g_auto (KeepChecker) self = { snapshot, snapshot->profile, keep_report_new (snapshot->revision) };

  if (!keep_profile_has_games_layout (self.profile))
    keep_check_header_versions (&self, keep_outline_read (&self.outline, snapshot->header));
  return g_steal_pointer (&self.report);
}
