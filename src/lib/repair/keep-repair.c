/* From the bytes of a file to a room and a report. */

#include "config.h"

#include "model/keep-base-private.h"
#include "repair/keep-repair-private.h"
#include "json/keep-scanner-private.h"

gboolean
keep_is_chosen (GStrv chosen, const char *subject)
{
  return chosen != NULL && (g_strv_contains ((const char *const *) chosen, subject) ||
                            g_strv_contains ((const char *const *) chosen, "all"));
}

static KeepJson
get_span (GBytes *bytes)
{
  return (KeepJson){ g_bytes_get_size (bytes) > 0 ? g_bytes_get_data (bytes, NULL) : "",
                     g_bytes_get_size (bytes) };
}

/* What cannot be converted becomes a byte that no UTF-8 has, and so is dealt with like any other
 * damage. */
static GBytes *
convert (KeepJson text, const char *encoding, GError **error)
{
  g_autoptr (GString) out = g_string_sized_new (text.length);
  GIConv converter = g_iconv_open ("UTF-8", encoding);
  gsize unit =
      g_str_has_prefix (encoding, "UTF-32") ? 4 : 1 + g_str_has_prefix (encoding, "UTF-16");
  char *in = (char *) text.text;

  if (converter == (GIConv) -1)
    {
      keep_set_error (error, KEEP_ERROR_INVALID, _ ("There is no encoding called “%s”"), encoding);
      return NULL;
    }
  while (text.length > 0)
    {
      char block[4096];
      char *filled = block;
      gsize room = sizeof block;
      gboolean is_stuck =
          g_iconv (converter, &in, &text.length, &filled, &room) == (gsize) -1 && errno != E2BIG;

      g_string_append_len (out, block, filled - block);
      if (!is_stuck)
        continue;
      g_string_append_c (out, '\xff');
      in += MIN (unit, text.length);
      text.length -= MIN (unit, text.length);
    }
  g_iconv_close (converter);
  return g_string_free_to_bytes (g_steal_pointer (&out));
}

static GBytes *
decode (KeepRepair *self, GBytes *bytes, GError **error)
{
  KeepJson text = get_span (bytes);
  const char *encoding = self->choices->encoding;
  KeepScanner scanner;

  /* A hole near the start can look like a wide encoding, but then the file has next to no other
   * NULs. */
  keep_scanner_init (&scanner, text.text, text.length);
  if (encoding == NULL && !keep_text_has (text, "\":"))
    encoding = keep_scanner_name_wide_encoding (&scanner);
  if (encoding == NULL)
    return g_bytes_ref (bytes);
  keep_note_set_choice (keep_repair_note (self, KEEP_NOTE_MENDED,
                                          _ ("The text was converted from %s to UTF-8"), encoding),
                        self->choices->encoding != NULL ? KEEP_CHOICE_ENCODING : KEEP_CHOICE_NONE,
                        encoding);
  return convert (text, encoding, error);
}

/* A room needs a seed or a terrain, so one that has neither left gets an empty terrain. */
static KeepRoom *
load_salvaged (KeepRepair *self, KeepSalvage *salvage, GError **error)
{
  GString *text = g_steal_pointer (&salvage->room);
  g_autoptr (GBytes) bytes = NULL;

  if (!g_hash_table_contains (salvage->names, "seed") &&
      !keep_text_has ((KeepJson){ text->str, text->len }, "\"terrain\":"))
    g_string_insert (text, (gssize) text->len - 1,
                     text->len > 2 ? ",\"terrain\":[]" : "\"terrain\":[]");
  bytes = g_string_free_to_bytes (text);
  keep_progress_set_stage (self->progress, 0.5, 0.8);
  return keep_room_new_from_text (bytes, self->profile, self->progress, error);
}

static const KeepDrop *
find_second_room (const KeepSalvage *salvage)
{
  const KeepDrop *last = salvage->drops->len > 0
                             ? &g_array_index (salvage->drops, KeepDrop, salvage->drops->len - 1)
                             : NULL;

  return last != NULL && last->type == KEEP_DROP_SECOND ? last : NULL;
}

/* @is_reported is FALSE for a conflict's second side, which shares all but the conflict with the
 * first. */
static KeepRoom *
salvage_room (KeepRepair *self, GBytes *text, gboolean is_reported, GError **error)
{
  KeepJson whole = get_span (text);
  g_auto (KeepSalvage) salvage = { whole, self->profile, self->progress };

  if (!keep_salvage_run (&salvage, error))
    return NULL;
  if (self->choices->document == 2 && find_second_room (&salvage) != NULL)
    {
      KeepJson second = find_second_room (&salvage)->span;

      if (is_reported)
        keep_note_set_choice (
            keep_repair_note (self, KEEP_NOTE_IGNORED,
                              _ ("The file holds two rooms; the second was taken, from byte %zu"),
                              (gsize) (second.text - whole.text)),
            KEEP_CHOICE_DOCUMENT, NULL);
      keep_salvage_clear (&salvage);
      salvage = (KeepSalvage){ second, self->profile, self->progress };
      if (!keep_salvage_run (&salvage, error))
        return NULL;
    }
  if (is_reported || salvage.damage->len > self->n_damaged)
    keep_repair_describe_salvage (self, &salvage, whole.text);
  self->n_damaged = MAX (self->n_damaged, salvage.damage->len);
  self->whole &= salvage.whole;
  self->may_lack_members |= salvage.may_lack_members;
  return load_salvaged (self, &salvage, error);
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

  for (KeepKind kind = 0; kind < KEEP_N_KINDS; kind++)
    count += snapshot->n_records[kind];
  return count > 0 || keep_json_member (snapshot->header, "seed").text != NULL;
}

static void
note_what_is_kept (KeepRepair *self)
{
  KeepSnapshot *snapshot = self->room->snapshot;
  g_autoptr (GString) counts = g_string_new (NULL);

  g_string_printf (counts, "%s: %" G_GUINT64_FORMAT, _ ("Edits"), snapshot->n_edits);
  for (KeepKind kind = 0; kind < KEEP_N_KINDS; kind++)
    if (snapshot->n_records[kind] > 0)
      g_string_append_printf (counts, ", %s: %" G_GUINT64_FORMAT, keep_kind_get_title (kind),
                              snapshot->n_records[kind]);
  keep_repair_note (self, KEEP_NOTE_KEPT, "%s", counts->str);
}

static gboolean
yields_room (KeepRepair *self)
{
  return self->has_survivors || (self->backup != NULL && self->choices->fill != NULL);
}

/* Adds what the other side of a conflict, a backup and the user have to the salvaged room. It then
 * is NULL if nothing survived and nothing was filled in. */
gboolean
keep_repair_complete (KeepRepair *self, KeepRoom *theirs, GError **error)
{
  const KeepRepairChoices *choices = self->choices;
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (self->room, "", error);

  if (transaction == NULL ||
      (theirs != NULL && !keep_repair_join_sides (self, transaction, theirs->snapshot, error)))
    return FALSE;
  self->has_survivors = holds_anything (self->room->snapshot) || self->n_damaged == 0;
  if (self->has_survivors)
    note_what_is_kept (self);
  if ((self->n_damaged > 0 || choices->from != NULL) &&
      !keep_repair_fill (self, transaction, error))
    return FALSE;
  if (yields_room (self) && (!give_member (self, transaction, "seed", choices->seed, error) ||
                             !give_member (self, transaction, "gen", choices->gen, error) ||
                             !give_member (self, transaction, "id", choices->id, error)))
    return FALSE;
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
  g_autoptr (GBytes) text = decode (self, bytes, error);
  g_autoptr (GBytes) first = text != NULL ? keep_take_conflict_side (text, FALSE) : NULL;
  g_autoptr (GBytes) second = first != NULL ? keep_take_conflict_side (text, TRUE) : NULL;
  g_autoptr (KeepRoom) theirs = NULL;

  self->whole = G_MAXUINT;
  self->room = text != NULL ? salvage_room (self, first != NULL ? first : text, TRUE, error) : NULL;
  if (self->room != NULL && second != NULL)
    {
      keep_repair_note (
          self, KEEP_NOTE_MENDED,
          _ ("A merge’s conflict markers were removed, and what either side has was kept"));
      theirs = salvage_room (self, second, FALSE, error);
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
  self->choices = choices;
  self->progress = progress;
  return self;
}

void
keep_repair_free (KeepRepair *self)
{
  g_clear_object (&self->room);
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
 * Returns: %FALSE if the file is a sound room already, and if JSON then strict
 */
gboolean
keep_repair_is_needed (KeepRepair *self)
{
  return self->is_needed;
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
                              self->again };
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
  *self = (KeepRepairChoices){ 0 };
}
