#include "config.h"

#include "model/keep-part.h"
#include "storage/journal/keep-describer-private.h"
#include "storage/journal/keep-gains-private.h"
#include "storage/journal/keep-game-saves-private.h"
#include "json/keep-json-private.h"

/* Beside the position, what games change with each step of a walk. */
static const char *const gaits[] = { "/vel", "/velocity", "/facing" };

static KeepJournalEntry
start_entry (const KeepDescriber *self, KeepJournalTypes type)
{
  return (KeepJournalEntry){ 0, self->at, self->author.name, type, self->author.operation };
}

typedef struct
{
  const KeepDescriber *describer;
  KeepJournalEntry entry; /* it has no width at first */
} Row;

static void
end_row (Row *row)
{
  if (row->entry.width > 0)
    row->describer->func (&row->entry, NULL, row->describer->user_data);
  row->entry.width = 0;
}

static void
add_cell (KeepLayer layer, gint32 x, gint32 y, KeepTile before, KeepTile after, gpointer user_data)
{
  KeepJournalEntry *entry = &((Row *) user_data)->entry;

  if (y != entry->y || x != entry->x + (gint32) entry->width ||
      before != entry->tiles[KEEP_BEFORE] || after != entry->tiles[KEEP_AFTER])
    end_row (user_data);
  if (entry->width++ > 0)
    return;
  entry->layer = layer;
  entry->x = x;
  entry->y = y;
  entry->tiles[KEEP_BEFORE] = before;
  entry->tiles[KEEP_AFTER] = after;
}

void
keep_describe_cells (const KeepDescriber *self, const KeepChangeSet *changes)
{
  g_autoptr (GList) chunks =
      g_list_sort (g_hash_table_get_keys (changes->chunks), keep_chunk_key_compare);
  Row row = { self, start_entry (self, KEEP_JOURNAL_CELLS) };

  row.entry.height = 1;
  for (const GList *link = chunks; link != NULL; link = link->next)
    {
      keep_chunk_change_foreach (link->data, add_cell, &row);
      end_row (&row);
    }
}

static gboolean
leads_into (const char *pointer, const char *field)
{
  gsize length = field != NULL ? strlen (field) : 0;

  return length > 0 && strncmp (pointer, field, length) == 0 &&
         (pointer[length] == '\0' || pointer[length] == '/');
}

static gboolean
is_about_moving (const char *pointer, KeepKind kind, KeepProfile *profile)
{
  gboolean is_found =
      !keep_profile_has_games_layout (profile) &&
      leads_into (pointer, keep_part_get_position_pointer (&(KeepPart){ .kind = kind }, profile));

  for (KeepRole role = KEEP_ROLE_X; !is_found && role <= KEEP_ROLE_POSITION; role++)
    is_found = leads_into (pointer, keep_profile_get_pointer (profile, kind, role));
  for (gsize i = 0; !is_found && i < G_N_ELEMENTS (gaits); i++)
    is_found = leads_into (pointer, gaits[i]);
  return is_found;
}

/* Whether a patch of a record of @kind changes only where that is. */
gboolean
keep_patch_only_moves (const KeepPatch *patch, KeepKind kind, KeepProfile *profile)
{
  for (guint i = 0; i < patch->steps->len; i++)
    if (!is_about_moving (g_array_index (patch->steps, KeepPatchStep, i).pointer, kind, profile))
      return FALSE;
  return TRUE;
}

KeepPatch
keep_record_change_make_patch (const KeepRecordChange *change)
{
  return keep_patch_make (keep_record_change_get_json (change, KEEP_BEFORE),
                          keep_record_change_get_json (change, KEEP_AFTER));
}

static char *
dup_label (const KeepRecord *record, KeepProfile *profile)
{
  KeepPart part = keep_record_get_part (record, profile);
  char *label = keep_part_dup_name (&part);

  return label != NULL ? label : keep_part_dup_type (&part);
}

static void
emit (const KeepDescriber *self,
      KeepJournalTypes type,
      const KeepJournalDetails *details,
      const KeepRecordChange *change)
{
  g_autoptr (GByteArray) bytes = g_byte_array_sized_new (128);
  KeepJournalEntry entry = start_entry (self, type);

  keep_journal_details_write (details, bytes);
  entry.details.data = bytes->data;
  entry.details.length = bytes->len;
  keep_journal_entry_locate (&entry);
  self->func (&entry, change, self->user_data);
}

/* @patch is that of @change. */
void
keep_describe_patched (const KeepDescriber *self,
                       const KeepRecordChange *change,
                       const KeepPatch *patch)
{
  KeepKind kind = keep_handle_get_kind (change->handle);
  g_autoptr (GArray) gains = NULL;
  g_autofree char *label = NULL;
  KeepJournalDetails details = { .steps = patch->steps };
  gboolean is_move = keep_patch_only_moves (patch, kind, self->profile);

  if (patch->steps->len == 0)
    return;
  for (KeepSide side = KEEP_BEFORE; side <= KEEP_AFTER; side++)
    if (change->side[side] != NULL)
      {
        details.sides[side] = keep_journal_identify (change->side[side], self->profile);
        details.sides[side].cells = keep_record_get_bounds (change->side[side], self->profile);
      }
  label = dup_label (change->side[change->side[KEEP_AFTER] != NULL], self->profile);
  details.gains = gains = is_move ? NULL : keep_record_change_list_gains (change, self->profile);
  details.kind = keep_profile_get_kind_name (self->profile, kind);
  details.label = label != NULL ? label : "";
  emit (self, is_move && self->is_game ? KEEP_JOURNAL_MOVE : KEEP_JOURNAL_RECORD, &details, change);
}

void
keep_describe_record (const KeepDescriber *self, const KeepRecordChange *change)
{
  g_auto (KeepPatch) patch = keep_record_change_make_patch (change);

  keep_describe_patched (self, change, &patch);
}

static KeepJson
find_root (const char *text)
{
  KeepJson root;

  return keep_json_parse (text, -1, &root, NULL) ? root : KEEP_JSON_NONE;
}

static void
emit_header (const KeepDescriber *self, KeepJournalTypes type, GArray *steps)
{
  if (steps->len > 0)
    emit (self, type, &(KeepJournalDetails){ .kind = "", .label = "", .steps = steps }, NULL);
}

/* What changed in the file's other rooms is theirs to show and to roll back. Here it only serves to
 * give the whole file as it was. */
static void
describe_remainder (const KeepDescriber *self, const GArray *steps)
{
  g_autoptr (GArray) own = g_array_new (FALSE, FALSE, sizeof (KeepPatchStep));
  g_autoptr (GArray) others = g_array_new (FALSE, FALSE, sizeof (KeepPatchStep));

  for (guint i = 0; i < steps->len; i++)
    {
      const KeepPatchStep *step = &g_array_index (steps, KeepPatchStep, i);

      g_array_append_vals (
          keep_pointer_is_in_other_room (step->pointer, self->profile) ? others : own, step, 1);
    }
  emit_header (self, KEEP_JOURNAL_HEADER, own);
  emit_header (self, KEEP_JOURNAL_BOOKKEEPING, others);
}

/* The texts are headers of our own format, or the remainders of a game's save. */
void
keep_describe_header (const KeepDescriber *self, const char *before, const char *after)
{
  g_auto (KeepPatch) patch = { 0 };
  gboolean is_asked_for = FALSE;

  if (before == after || g_str_equal (before, after))
    return;
  patch = keep_patch_make (find_root (before), find_root (after));
  if (keep_profile_has_games_layout (self->profile))
    {
      describe_remainder (self, patch.steps);
      return;
    }
  for (guint i = 0; !is_asked_for && i < patch.steps->len; i++)
    is_asked_for = !keep_patch_step_is_bookkeeping (&g_array_index (patch.steps, KeepPatchStep, i));
  emit_header (self, is_asked_for ? KEEP_JOURNAL_HEADER : KEEP_JOURNAL_BOOKKEEPING, patch.steps);
}

static int
compare_changes (gconstpointer a, gconstpointer b)
{
  KeepHandle first = (*(const KeepRecordChange *const *) a)->handle;
  KeepHandle second = (*(const KeepRecordChange *const *) b)->handle;

  return (first > second) - (first < second);
}

/* Its KeepRecordChange, each kind in the room's order. */
GPtrArray *
keep_change_set_list_records (const KeepChangeSet *changes)
{
  GPtrArray *list = g_ptr_array_sized_new (g_hash_table_size (changes->records));
  GHashTableIter iter;
  gpointer change;

  for (g_hash_table_iter_init (&iter, changes->records);
       g_hash_table_iter_next (&iter, &change, NULL);)
    g_ptr_array_add (list, change);
  g_ptr_array_sort (list, compare_changes);
  return list;
}
