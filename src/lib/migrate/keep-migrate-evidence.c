/* An old game drops the versions that it does not know, so what has none may be migrated already.
 * Its content often tells: a step that finds something to change proves that it is still due,
 * unless that very thing is what a migration leaves behind. */

#include "config.h"

#include "migrate/keep-migrate-evidence-private.h"
#include "migrate/keep-steps-private.h"
#include "model/keep-part.h"
#include "json/keep-json-private.h"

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

/* Whether running @migration again on @object would do harm, and nothing in @object rules out that
 * it has run. */
gboolean
keep_migration_may_have_run (const KeepMigration *migration, KeepProfile *profile, KeepJson object)
{
  g_autoptr (GArray) steps =
      keep_profile_list_steps (profile, migration->subject, migration->is_component, migration->to);

  return weigh_object (steps, object) == KEEP_EVIDENCE_AMBIGUOUS;
}

/* What the records of a room say about one migration. */
typedef struct
{
  const KeepMigration *migration;
  GArray *steps;
  gboolean has_doubtful; /* one without `rv` may have been through it */
  gboolean has_old;      /* one without `rv` cannot have been */
  gboolean has_migrated; /* one says that it has been */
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

/* Sets @doubt to how much speaks for @migration having run on records that have no `rv`, where a
 * second run would harm them. A game saves all records alike, so one that is old shows that the
 * others are, unless there are migrated ones too. */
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
  if (!keep_steps_can_refill (&g_array_index (steps, KeepJson, 0), steps->len))
    return TRUE;
  if (!tally_records (&tally, self, error))
    return FALSE;
  if (tally.has_doubtful && tally.has_migrated)
    *doubt = KEEP_DOUBT_LIKELY;
  else if (tally.has_doubtful && !tally.has_old)
    *doubt = KEEP_DOUBT_POSSIBLE;
  return TRUE;
}
