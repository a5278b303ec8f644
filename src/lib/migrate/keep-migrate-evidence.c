/* An old game drops the versions that it does not know, so what has none may be migrated already.
 * Its content often tells: a step that finds something to change proves that it is still due,
 * unless that very thing is what a migration leaves behind. */

#include "config.h"

#include "migrate/keep-migrate-evidence-private.h"
#include "migrate/keep-steps-private.h"
#include "model/keep-part.h"
#include "json/keep-json-private.h"

#define HISTORY_KEY "keep-history"

typedef struct
{
  KeepHistoryFunc func;
  gpointer data;
  GDestroyNotify destroy;
} History;

static void
free_history (gpointer data)
{
  History *self = data;

  self->destroy (self->data);
  g_free (self);
}

/* Says whom to ask about the past of the source's file. That may take reading the whole file, so it
 * waits until a migration is in doubt. A source keeps its first history, which may be in use. */
void
keep_source_set_history (KeepSource *self,
                         KeepHistoryFunc func,
                         gpointer data,
                         GDestroyNotify destroy)
{
  History *history = g_memdup2 (&(History){ func, data, destroy }, sizeof *history);

  if (!g_object_replace_data (G_OBJECT (self), HISTORY_KEY, NULL, history, free_history, NULL))
    free_history (history);
}

static gboolean
was_migrated (KeepSnapshot *snapshot, const KeepMigration *migration)
{
  const History *history = g_object_get_data (G_OBJECT (snapshot->source), HISTORY_KEY);

  return history != NULL && history->func (migration, history->data);
}

static gboolean
leads_to (const KeepMigration *migration,
          const char *subject,
          gboolean is_component,
          gint64 version)
{
  return migration->is_component == is_component && migration->to <= version &&
         g_str_equal (migration->subject, subject);
}

/* The steps, as KeepJson, that lead a subject from version 1 to @version. */
GArray *
keep_profile_list_steps (KeepProfile *self,
                         const char *subject,
                         gboolean is_component,
                         gint64 version)
{
  GArray *steps = g_array_new (FALSE, FALSE, sizeof (KeepJson));

  for (guint i = 0; i < self->migrations->len; i++)
    {
      const KeepMigration *migration = keep_profile_get_migration (self, i);

      if (!leads_to (migration, subject, is_component, version))
        continue;
      for (KeepJsonIter iter = keep_json_iter (migration->steps); keep_json_iter_next (&iter);)
        g_array_append_val (steps, iter.value);
    }
  return steps;
}

static KeepEvidence
weigh_object (GArray *steps, KeepJson object)
{
  KeepEvidence evidence = 0;

  for (guint i = 0; i < steps->len; i++)
    evidence |= keep_steps_weigh (&g_array_index (steps, KeepJson, i), steps->len - i, object);
  return evidence;
}

/* Whether @object holds something that @migration may have made, and would change again. Old
 * content beside it rules nothing out, since an old game may have added that. */
gboolean
keep_migration_may_have_run (const KeepMigration *migration, KeepProfile *profile, KeepJson object)
{
  g_autoptr (GArray) steps =
      keep_profile_list_steps (profile, migration->subject, migration->is_component, migration->to);

  return (weigh_object (steps, object) & KEEP_EVIDENCE_AMBIGUOUS) != 0;
}

/* What the records of a room say about one migration. */
typedef struct
{
  const KeepMigration *migration;
  GArray *steps;
  gboolean has_ambiguous; /* one without `rv` holds something that it may have made */
  gboolean has_doubtful;  /* one without `rv` may have been through it */
  gboolean has_old;       /* one without `rv` cannot have been */
  gboolean has_migrated;  /* one says that it has been */
} Tally;

static void
count_object (Tally *self, KeepJson object)
{
  KeepJson version = keep_json_member (object, "rv");
  KeepEvidence evidence;

  if (keep_json_get_kind (object) != KEEP_JSON_OBJECT)
    return;
  if (version.text != NULL)
    {
      self->has_migrated |= keep_read_version (version) >= self->migration->to;
      return;
    }
  evidence = weigh_object (self->steps, object);
  self->has_ambiguous |= (evidence & KEEP_EVIDENCE_AMBIGUOUS) != 0;
  self->has_doubtful |= evidence == KEEP_EVIDENCE_AMBIGUOUS;
  self->has_old |= (evidence & KEEP_EVIDENCE_OLD) != 0;
}

static void
count_part (const KeepPart *part, gpointer user_data)
{
  Tally *self = user_data;
  const char *subject = self->migration->subject;
  KeepJson components =
      part->kind == KEEP_KIND_CHUNKS ? keep_json_member (part->json, "components") : part->json;

  if (self->migration->is_component)
    count_object (self, keep_json_member (components, subject));
  else if (g_str_equal (keep_profile_get_kind_name (part->profile, part->kind), subject))
    count_object (self, part->json);
}

static gboolean
tally_records (Tally *self, KeepSnapshot *snapshot, GError **error)
{
  for (KeepKind kind = 0; kind < snapshot->n_kinds; kind++)
    {
      g_autoptr (GPtrArray) records = keep_snapshot_share_records (snapshot, kind, error);

      if (records == NULL)
        return FALSE;
      for (guint i = 0; i < records->len; i++)
        keep_record_foreach_part (records->pdata[i], snapshot->profile, count_part, self);
    }
  return TRUE;
}

/* Whether a second run of @migration, whose steps and earlier ones are @steps, can harm a record.
 */
static gboolean
can_harm_records (const KeepMigration *migration, GArray *steps)
{
  return !keep_migration_is_for (migration, "terrain") &&
         keep_steps_can_refill ((const KeepJson *) steps->data, steps->len);
}

/* Whether a record that changed since the last save has been through @migration, and would be
 * harmed by a second run. Only changes are looked at, so that a small save stays quick. */
gboolean
keep_snapshot_has_new_migrated_records (KeepSnapshot *self, const KeepMigration *migration)
{
  g_autoptr (GArray) steps = keep_profile_list_steps (self->profile, migration->subject,
                                                      migration->is_component, migration->to);
  Tally tally = { migration, steps };
  GHashTableIter iter;
  KeepRecordChange *change;

  if (keep_profile_has_games_layout (self->profile) || !can_harm_records (migration, steps))
    return FALSE;
  for (KeepKind kind = 0; kind < self->n_kinds; kind++)
    for (g_hash_table_iter_init (&iter, self->records[kind]);
         !tally.has_migrated && g_hash_table_iter_next (&iter, (gpointer *) &change, NULL);)
      if (change->side[KEEP_AFTER] != NULL)
        keep_record_foreach_part (change->side[KEEP_AFTER], self->profile, count_part, &tally);
  return tally.has_migrated;
}

/* Sets @doubt to how much speaks for @migration having run on records that have no `rv`, where a
 * second run would harm them. A game saves all records alike, so one that is old shows that the
 * others are, unless there are migrated ones too, or the file once had some. */
gboolean
keep_snapshot_weigh_records (KeepSnapshot *self,
                             const KeepMigration *migration,
                             KeepDoubt *doubt,
                             GError **error)
{
  g_autoptr (GArray) steps = keep_profile_list_steps (self->profile, migration->subject,
                                                      migration->is_component, migration->to);
  Tally tally = { migration, steps };

  *doubt = KEEP_DOUBT_NONE;
  if (!can_harm_records (migration, steps))
    return TRUE;
  if (!tally_records (&tally, self, error))
    return FALSE;
  if (tally.has_ambiguous && was_migrated (self, migration))
    *doubt = KEEP_DOUBT_NOTED;
  else if (tally.has_doubtful && tally.has_migrated)
    *doubt = KEEP_DOUBT_LIKELY;
  else if (tally.has_doubtful && !tally.has_old)
    *doubt = KEEP_DOUBT_POSSIBLE;
  return TRUE;
}

/* Whether only the file's history shows that @migration may harm the room, so that a copy of the
 * room needs a note too. */
gboolean
keep_snapshot_has_lost_record_version (KeepSnapshot *self, const KeepMigration *migration)
{
  KeepDoubt doubt;

  return !keep_profile_has_games_layout (self->profile) &&
         keep_snapshot_weigh_records (self, migration, &doubt, NULL) && doubt == KEEP_DOUBT_NOTED;
}
