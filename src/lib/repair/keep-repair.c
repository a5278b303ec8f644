/* From the bytes of a file to a room and a report. */

#include "config.h"

#include "model/keep-base-private.h"
#include "repair/keep-repair-private.h"
#include "storage/backup/keep-backup-read-private.h"
#include "json/keep-scanner-private.h"

/* A room needs a seed or a terrain, so one that has neither left gets an empty terrain. */
static KeepRoom *
load_salvaged (KeepRepair *self, KeepSalvage *salvage, GError **error)
{
  GString *text = g_steal_pointer (&salvage->room);
  g_autoptr (GBytes) bytes = NULL;

  if (!g_hash_table_contains (salvage->names, "seed") &&
      keep_json_member ((KeepJson){ text->str, text->len }, "terrain").text == NULL)
    g_string_insert (text, (gssize) text->len - 1,
                     text->len > 2 ? ",\"terrain\":[]" : "\"terrain\":[]");
  bytes = g_string_free_to_bytes (text);
  keep_progress_set_stage (self->progress, 0.5, 0.8);
  return keep_room_new_from_text (bytes, self->profile, self->progress, error);
}

/* If the salvage found two rooms and the user wants the second, makes that its text. */
gboolean
keep_repair_turn_to_second (KeepRepair *self, KeepSalvage *salvage, gboolean is_reported)
{
  for (guint i = 0; self->choices->document == 2 && i < salvage->drops->len; i++)
    {
      KeepDrop drop = g_array_index (salvage->drops, KeepDrop, i);

      if (drop.type != KEEP_DROP_SECOND)
        continue;
      if (is_reported)
        keep_note_set_choice (
            keep_repair_note (self, KEEP_NOTE_IGNORED,
                              _ ("The file holds two rooms; the second was taken, from byte %zu"),
                              (gsize) (drop.span.text - salvage->text.text)),
            KEEP_CHOICE_DOCUMENT, NULL);
      salvage->text = drop.span;
      return TRUE;
    }
  return FALSE;
}

/* A hole may have taken every sign of them from the file itself. */
static gboolean
had_layers (KeepRepair *self)
{
  const KeepBackup *latest = NULL;
  g_autoptr (GBytes) bytes = NULL;

  for (guint i = self->backups->len; i-- > 0;)
    if (self->choices->from == NULL ||
        g_str_equal (((KeepBackup *) self->backups->pdata[i])->path, self->choices->from))
      latest = self->backups->pdata[i];
  bytes = latest != NULL ? keep_backup_read (latest, NULL, NULL) : NULL;
  return bytes != NULL && keep_text_has (keep_bytes_get_span (bytes), "\"layers\"");
}

/* @is_reported is FALSE for a conflict's second side, which shares all but the conflict with the
 * first. */
static KeepRoom *
salvage_our_room (KeepRepair *self, KeepJson text, gboolean is_reported, GError **error)
{
  g_auto (KeepSalvage) salvage = { text, self->profile, self->progress,
                                   .has_layers = had_layers (self) };
  GHashTableIter iter;
  gpointer id;

  if (!keep_salvage_run (&salvage, error) ||
      (keep_repair_turn_to_second (self, &salvage, is_reported) &&
       !keep_salvage_run (&salvage, error)))
    return NULL;
  if (is_reported || salvage.damage->len > self->n_damaged)
    keep_repair_describe_salvage (self, &salvage, text.text);
  if (is_reported)
    self->strays = g_array_ref (salvage.strays);
  for (g_hash_table_iter_init (&iter, salvage.torn_layers);
       g_hash_table_iter_next (&iter, &id, NULL);)
    g_hash_table_add (self->torn_layers, g_strdup (id));
  self->n_damaged = MAX (self->n_damaged, salvage.damage->len);
  self->whole &= salvage.whole;
  self->may_lack_members |= salvage.may_lack_members;
  return load_salvaged (self, &salvage, error);
}

static KeepRoom *
salvage_room (KeepRepair *self, GBytes *text, KeepRoom *draft, gboolean is_reported, GError **error)
{
  if (keep_profile_has_games_layout (self->profile))
    return keep_repair_salvage_game (self, keep_bytes_get_span (text), draft, is_reported, error);
  return salvage_our_room (self, keep_bytes_get_span (text), is_reported, error);
}

static gboolean
give_member (KeepRepair *self,
             KeepTransaction *transaction,
             const char *name,
             const char *answer,
             GError **error)
{
  g_autofree char *pointer = keep_json_pointer_append ("", name);
  g_autofree char *value = NULL;

  if (keep_json_lookup (transaction->room->snapshot->header, pointer).text != NULL ||
      (answer == NULL && !self->may_lack_members))
    return TRUE;
  if (answer == NULL)
    {
      keep_note_set_choice (keep_repair_note (self, KEEP_NOTE_QUESTION,
                                              _ ("The room has no “%s” left, and none was made up"),
                                              name),
                            KEEP_CHOICE_MEMBER, name);
      return TRUE;
    }
  value = g_str_equal (name, "seed") ? keep_seed_to_json (answer) : keep_json_quote (answer);
  keep_note_set_choice (keep_repair_note (self, KEEP_NOTE_MENDED,
                                          _ ("The room’s “%s” is now %s, as you gave it"), name,
                                          value),
                        KEEP_CHOICE_MEMBER, name);
  return keep_transaction_put_header (transaction, pointer, value, error);
}

static gboolean
holds_anything (KeepSnapshot *snapshot)
{
  guint64 count = snapshot->n_edits;

  for (KeepKind kind = 0; kind < snapshot->n_kinds; kind++)
    count += snapshot->n_records[kind];
  return count > 0 || keep_json_member (snapshot->header, "seed").text != NULL;
}

static void
note_what_is_kept (KeepRepair *self)
{
  KeepSnapshot *snapshot = self->room->snapshot;
  g_autoptr (GString) counts = g_string_new (NULL);

  if (keep_profile_get_layout_origin (snapshot->profile) == KEEP_LAYOUT_NONE)
    {
      keep_repair_note (self, KEEP_NOTE_KEPT,
                        _ ("Every whole value that has a place, as plain JSON"));
      return;
    }
  g_string_printf (counts, "%s: %" G_GUINT64_FORMAT,
                   keep_profile_has_games_layout (snapshot->profile) ? _ ("Cells") : _ ("Edits"),
                   snapshot->n_edits);
  for (KeepKind kind = 0; kind < snapshot->n_kinds; kind++)
    if (snapshot->n_records[kind] > 0)
      g_string_append_printf (counts, ", %s: %" G_GUINT64_FORMAT,
                              keep_profile_get_kind_title (snapshot->profile, kind),
                              snapshot->n_records[kind]);
  keep_repair_note (self, KEEP_NOTE_KEPT, "%s", counts->str);
  if (keep_profile_get_layout_origin (snapshot->profile) == KEEP_LAYOUT_GUESSED &&
      self->n_damaged > 0)
    keep_repair_note (self, KEEP_NOTE_KEPT,
                      self->copy != NULL ? _ ("The layout was guessed from the backup")
                                         : _ ("The layout was guessed from what survives"));
}

static gboolean
yields_room (KeepRepair *self)
{
  return self->has_survivors || (self->backup != NULL && self->choices->fill != NULL);
}

static gboolean
complete_our_room (KeepRepair *self, KeepTransaction *transaction, GError **error)
{
  const KeepRepairChoices *choices = self->choices;
  gboolean needs_copy = self->n_damaged > 0 || choices->from != NULL;

  if ((needs_copy && !keep_repair_choose_copy (self, self->room->snapshot, error)) ||
      !keep_repair_place_strays (self, transaction, error))
    return FALSE;
  self->has_survivors = holds_anything (self->room->snapshot) || self->n_damaged == 0 ||
                        (self->strays != NULL && self->strays->len > 0);
  if (self->has_survivors)
    note_what_is_kept (self);
  if ((self->has_survivors && !keep_repair_settle_version (self, transaction, error)) ||
      (needs_copy && self->copy != NULL && !keep_repair_fill (self, transaction, error)))
    return FALSE;
  return !yields_room (self) || (give_member (self, transaction, "seed", choices->seed, error) &&
                                 give_member (self, transaction, "gen", choices->gen, error) &&
                                 give_member (self, transaction, "id", choices->id, error));
}

/* Adds what the other side of a conflict, a backup and the user have to the salvaged room. It then
 * is NULL if nothing survived and nothing was filled in. */
gboolean
keep_repair_complete (KeepRepair *self, KeepRoom *theirs, GError **error)
{
  gboolean is_ours = !keep_profile_has_games_layout (self->room->snapshot->profile);
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (self->room, "", error);

  if (transaction == NULL ||
      (theirs != NULL && !keep_repair_join_sides (self, transaction, theirs->snapshot, error)) ||
      (is_ours && !complete_our_room (self, transaction, error)))
    return FALSE;
  if (!is_ours && self->has_survivors)
    note_what_is_kept (self);
  keep_transaction_announce (transaction);
  keep_change_set_free (keep_transaction_commit (transaction));
  keep_room_mark_unsaved (self->room);
  if (!yields_room (self))
    g_clear_object (&self->room);
  return TRUE;
}

gboolean
keep_repair_salvage (KeepRepair *self, GBytes *bytes, GError **error)
{
  g_autoptr (GBytes) inner = keep_repair_unwrap (self, bytes, error);
  /* What has taken a room's place is none of it. */
  g_autoptr (GBytes) text = self->has_lost_room ? g_bytes_new (NULL, 0) : NULL;
  g_autoptr (GBytes) first = NULL;
  g_autoptr (GBytes) second = NULL;
  g_autoptr (KeepRoom) draft = NULL;
  g_autoptr (KeepRoom) theirs = NULL;

  if (inner == NULL || (text == NULL && (text = keep_repair_decode (self, inner, error)) == NULL))
    return FALSE;
  second = keep_take_conflict_side (text, TRUE);
  first = second != NULL ? keep_take_conflict_side (text, FALSE)
                         : keep_repair_mend_bracket (self, text);
  self->whole = KEEP_ALL_KINDS;
  self->has_conflict = second != NULL;
  if (!keep_repair_choose_layout (self, keep_bytes_get_span (first), &draft, error))
    return FALSE;
  self->room = salvage_room (self, first, draft, TRUE, error);
  if (self->room != NULL && second != NULL)
    {
      keep_repair_note (
          self, KEEP_NOTE_MENDED,
          _ ("A merge’s conflict markers were removed, and what either side has was kept"));
      theirs = salvage_room (self, second, draft, FALSE, error);
    }
  return self->room != NULL && (second == NULL || theirs != NULL) &&
         keep_repair_complete (self, theirs, error);
}

KeepRepair *
keep_repair_allocate (const char *path,
                      KeepProfile *profile,
                      const KeepRepairChoices *choices,
                      KeepProgress *progress)
{
  KeepRepair *self = g_new0 (KeepRepair, 1);

  self->path = g_strdup (path);
  self->profile = g_object_ref (profile);
  self->notes = g_ptr_array_new_with_free_func ((GDestroyNotify) keep_note_free);
  self->backups = g_ptr_array_new_with_free_func ((GDestroyNotify) keep_backup_free);
  self->torn_layers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->choices = choices;
  self->progress = progress;
  return self;
}

void
keep_repair_free (KeepRepair *self)
{
  g_clear_object (&self->room);
  g_clear_object (&self->copy);
  g_clear_pointer (&self->report, keep_report_unref);
  g_clear_pointer (&self->strays, g_array_unref);
  g_hash_table_unref (self->torn_layers);
  g_clear_pointer (&self->lost, g_hash_table_unref);
  g_object_unref (self->profile);
  g_ptr_array_unref (self->notes);
  g_ptr_array_unref (self->backups);
  g_free (self->path);
  g_free (self);
}

/**
 * keep_repair_get_room:
 *
 * Returns: (transfer none) (nullable): the result; %NULL if nothing survived
 */
KeepRoom *
keep_repair_get_room (KeepRepair *self)
{
  return self->room;
}

/**
 * keep_repair_get_notes:
 *
 * Returns: (transfer none) (element-type KeepRepairNote): the report, kind by kind
 */
GPtrArray *
keep_repair_get_notes (KeepRepair *self)
{
  return self->notes;
}

/**
 * keep_repair_get_backups:
 *
 * Returns: (transfer none) (element-type KeepBackup): those that could be tried, the latest first
 */
GPtrArray *
keep_repair_get_backups (KeepRepair *self)
{
  return self->backups;
}

/**
 * keep_repair_get_backup:
 *
 * Returns: (nullable): the sound one that is used
 */
const KeepBackup *
keep_repair_get_backup (KeepRepair *self)
{
  return self->backup;
}

/**
 * keep_repair_is_needed:
 *
 * Returns: %FALSE if the file is sound already, and if JSON then strict
 */
gboolean
keep_repair_is_needed (KeepRepair *self)
{
  return self->is_needed;
}

/**
 * keep_repair_get_verdict:
 *
 * Returns: what keep_judge_file() says of the file
 */
KeepVerdict
keep_repair_get_verdict (KeepRepair *self)
{
  return self->verdict;
}

/**
 * keep_repair_is_settled:
 *
 * Returns: whether nothing was lost, and nothing is left to decide
 */
gboolean
keep_repair_is_settled (KeepRepair *self)
{
  for (guint i = 0; i < self->notes->len; i++)
    if (((KeepRepairNote *) self->notes->pdata[i])->kind == KEEP_NOTE_LOST ||
        ((KeepRepairNote *) self->notes->pdata[i])->kind == KEEP_NOTE_QUESTION)
      return FALSE;
  return TRUE;
}

/**
 * keep_repair_choices_copy:
 *
 * Returns: a copy that owns its texts, until keep_repair_choices_clear()
 */
KeepRepairChoices
keep_repair_choices_copy (const KeepRepairChoices *self)
{
  return (KeepRepairChoices){ g_strdup (self->from),
                              g_strdupv (self->fill),
                              self->ours,
                              g_strdupv (self->theirs),
                              self->document,
                              g_strdup (self->encoding),
                              g_strdup (self->seed),
                              g_strdup (self->gen),
                              g_strdup (self->id),
                              self->again,
                              g_strdup (self->terrain_version),
                              g_strdupv (self->layers) };
}

void
keep_repair_choices_clear (KeepRepairChoices *self)
{
  g_free (self->from);
  g_strfreev (self->fill);
  g_strfreev (self->theirs);
  g_free (self->encoding);
  g_free (self->seed);
  g_free (self->gen);
  g_free (self->id);
  g_free (self->terrain_version);
  g_strfreev (self->layers);
  *self = (KeepRepairChoices){ 0 };
}
