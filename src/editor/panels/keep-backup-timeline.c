/* A room's backups, the latest first, each with a summary of what changed after it.
 *
 * A pass lists the backups and then works out the summaries that are missing or outdated, one job
 * at a time, so that at most two rooms are in memory. A change to the room outdates only the
 * latest backup's summary, and never interrupts a pass. */

#include "config.h"

#include "panels/keep-backup-timeline.h"

/* The seconds between two passes. A live room may change many times a second. */
#define REST 2

struct _KeepBackupTimeline
{
  GObject parent_instance;

  KeepDocument *document;
  GPtrArray *backups;
  GHashTable *summaries; /* a Summary for each backup's key */

  gboolean is_active;
  gboolean is_outdated;
  gboolean is_passing;
  guint rest_source;
};

G_DEFINE_FINAL_TYPE (KeepBackupTimeline, keep_backup_timeline, G_TYPE_OBJECT)

static guint listed_signal;
static guint summarized_signal;

typedef struct
{
  char *text;
  char *newer_key; /* what the backup was compared with; NULL if it cannot be read */
} Summary;

typedef struct
{
  char *path;
  KeepProfile *profile;
  GPtrArray *backups;
} Listing;

/* Compares the backup at @index with the next newer one that can be read, or else with the room. */
typedef struct
{
  GPtrArray *backups;
  guint index;
  KeepProfile *profile;
  const KeepBackup *newer_backup; /* NULL for the room */
  char *newer_key;
  KeepSnapshot *newer; /* NULL if the worker must load it */
  KeepRoom *older;
  char *changes;
} Step;

static void continue_pass (KeepBackupTimeline *self, guint first, KeepRoom *loaded);
static void start_pass (KeepBackupTimeline *self);

/* The times are part of the key, since another program may reuse a file's name. */
static char *
dup_key (const KeepBackup *backup)
{
  return g_strdup_printf ("%" G_GINT64_FORMAT " %" G_GINT64_FORMAT " %s\n%s", backup->written,
                          backup->kept, backup->path, backup->member != NULL ? backup->member : "");
}

static void
free_summary (gpointer data)
{
  Summary *summary = data;

  g_free (summary->text);
  g_free (summary->newer_key);
  g_free (summary);
}

static const Summary *
find_summary (KeepBackupTimeline *self, guint index)
{
  g_autofree char *key = dup_key (self->backups->pdata[index]);

  return g_hash_table_lookup (self->summaries, key);
}

static gboolean
is_unreadable (const Summary *summary)
{
  return summary != NULL && summary->newer_key == NULL;
}

static gboolean
compare_backup (gpointer data, KeepProgress *progress, GError **error)
{
  Step *step = data;
  g_autoptr (KeepDiff) diff = NULL;

  step->older =
      keep_backup_load (step->backups->pdata[step->index], step->profile, progress, error);
  if (step->older == NULL)
    return FALSE;
  if (step->newer == NULL)
    {
      g_autoptr (KeepRoom) newer =
          keep_backup_load (step->newer_backup, step->profile, progress, error);

      if (newer == NULL)
        return FALSE;
      step->newer = keep_snapshot_ref (keep_room_get_snapshot (newer));
    }
  diff = keep_diff_new (keep_room_get_snapshot (step->older), step->newer, progress, error);
  if (diff == NULL)
    return FALSE;
  step->changes = keep_diff_dup_summary (diff);
  return TRUE;
}

/* If the newer side could not be read, the old summary stays, and the next pass tries again. */
static void
on_backup_compared (gpointer owner, gpointer data, const GError *error)
{
  KeepBackupTimeline *self = owner;
  const Step *step = data;
  Summary summary = { NULL };

  if (step->older == NULL)
    summary.text = g_strdup (_ ("This one cannot be read"));
  else if (step->changes != NULL)
    summary = (Summary){ g_strdup_printf (step->newer_backup == NULL ? _ ("Since then: %s")
                                                                     : _ ("Until the next: %s"),
                                          step->changes),
                         g_strdup (step->newer_key) };
  if (summary.text != NULL)
    {
      g_hash_table_insert (self->summaries, dup_key (step->backups->pdata[step->index]),
                           g_memdup2 (&summary, sizeof summary));
      g_signal_emit (self, summarized_signal, 0, step->index);
    }
  continue_pass (self, step->index + 1, step->older);
}

static void
free_step (gpointer data)
{
  Step *step = data;

  g_ptr_array_unref (step->backups);
  g_object_unref (step->profile);
  g_clear_pointer (&step->newer, keep_snapshot_unref);
  g_clear_object (&step->older);
  g_free (step->newer_key);
  g_free (step->changes);
  g_free (step);
}

/* Starts the job for the backup at @index, and returns TRUE, unless its summary is up to date.
 * @previous is the room of the backup before it in the list, if that is in memory. */
static gboolean
start_step (KeepBackupTimeline *self, guint index, KeepRoom *previous)
{
  static const KeepJobClass job = { compare_backup, on_backup_compared, free_step };
  KeepSnapshot *room = keep_document_get_snapshot (self->document);
  const Summary *summary = find_summary (self, index);
  Step step = { .index = index };
  g_autofree char *newer_key = NULL;

  for (guint i = index; i > 0 && step.newer_backup == NULL; i--)
    if (!is_unreadable (find_summary (self, i - 1)))
      step.newer_backup = self->backups->pdata[i - 1];
  newer_key = step.newer_backup != NULL
                  ? dup_key (step.newer_backup)
                  : g_strdup_printf ("%" G_GUINT64_FORMAT, keep_snapshot_get_revision (room));
  if (is_unreadable (summary) || (summary != NULL && g_str_equal (summary->newer_key, newer_key)))
    return FALSE;

  if (step.newer_backup == NULL)
    step.newer = keep_snapshot_ref (room);
  else if (previous != NULL)
    step.newer = keep_snapshot_ref (keep_room_get_snapshot (previous));
  step.newer_key = g_steal_pointer (&newer_key);
  step.backups = g_ptr_array_ref (self->backups);
  step.profile = g_object_ref (keep_snapshot_get_profile (room));
  keep_job_start (&job, self, g_memdup2 (&step, sizeof step));
  return TRUE;
}

static gboolean
on_rested (gpointer data)
{
  KeepBackupTimeline *self = data;

  self->rest_source = 0;
  if (self->is_outdated)
    start_pass (self);
  return G_SOURCE_REMOVE;
}

/* @loaded is the room of the backup before @first, or NULL. */
static void
continue_pass (KeepBackupTimeline *self, guint first, KeepRoom *loaded)
{
  for (guint i = first; i < self->backups->len; i++)
    if (start_step (self, i, i == first ? loaded : NULL))
      return;
  self->is_passing = FALSE;
  self->rest_source = g_timeout_add_seconds (REST, on_rested, self);
}

static gboolean
list_backups (gpointer data, KeepProgress *progress, GError **error)
{
  Listing *listing = data;

  listing->backups = keep_list_backups (listing->path, listing->profile);
  return TRUE;
}

static gboolean
are_same_backups (GPtrArray *a, GPtrArray *b)
{
  gboolean are_same = a->len == b->len;

  for (guint i = 0; are_same && i < a->len; i++)
    {
      g_autofree char *key = dup_key (a->pdata[i]);
      g_autofree char *other = dup_key (b->pdata[i]);

      are_same = g_str_equal (key, other);
    }
  return are_same;
}

static void
on_backups_listed (gpointer owner, gpointer data, const GError *error)
{
  KeepBackupTimeline *self = owner;
  Listing *listing = data;

  if (!are_same_backups (self->backups, listing->backups))
    {
      g_ptr_array_unref (self->backups);
      self->backups = g_steal_pointer (&listing->backups);
      g_signal_emit (self, listed_signal, 0);
    }
  continue_pass (self, 0, NULL);
}

static void
free_listing (gpointer data)
{
  Listing *listing = data;

  g_clear_pointer (&listing->backups, g_ptr_array_unref);
  g_object_unref (listing->profile);
  g_free (listing->path);
  g_free (listing);
}

static void
start_pass (KeepBackupTimeline *self)
{
  static const KeepJobClass job = { list_backups, on_backups_listed, free_listing };
  const char *path = keep_document_get_path (self->document);
  Listing listing;

  if (path == NULL)
    return;
  self->is_outdated = FALSE;
  self->is_passing = TRUE;
  listing = (Listing){ g_strdup (path), g_object_ref (keep_document_get_profile (self->document)) };
  keep_job_start (&job, self, g_memdup2 (&listing, sizeof listing));
}

/* A room without unsaved edits has just been saved or reloaded, and either may have made a backup.
 */
static void
on_settled (KeepBackupTimeline *self)
{
  if (!self->is_active || keep_room_is_modified (keep_document_get_room (self->document)))
    return;
  self->is_outdated = TRUE;
  if (!self->is_passing && self->rest_source == 0)
    start_pass (self);
}

/* The timeline works only while it is active, and starts afresh each time it becomes so. */
void
keep_backup_timeline_set_active (KeepBackupTimeline *self, gboolean is_active)
{
  keep_job_abandon (self, NULL);
  g_clear_handle_id (&self->rest_source, g_source_remove);
  g_hash_table_remove_all (self->summaries);
  self->is_passing = FALSE;
  self->is_active = is_active;
  if (is_active)
    start_pass (self);
}

/* The array is replaced, not changed, just before "listed" is emitted. */
GPtrArray *
keep_backup_timeline_get_backups (KeepBackupTimeline *self)
{
  return self->backups;
}

/* NULL until it has been worked out. */
const char *
keep_backup_timeline_get_summary (KeepBackupTimeline *self, guint index)
{
  const Summary *summary = find_summary (self, index);

  return summary != NULL ? summary->text : NULL;
}

static void
keep_backup_timeline_finalize (GObject *object)
{
  KeepBackupTimeline *self = KEEP_BACKUP_TIMELINE (object);

  g_clear_handle_id (&self->rest_source, g_source_remove);
  g_hash_table_unref (self->summaries);
  g_ptr_array_unref (self->backups);
  g_object_unref (self->document);
  G_OBJECT_CLASS (keep_backup_timeline_parent_class)->finalize (object);
}

static void
keep_backup_timeline_class_init (KeepBackupTimelineClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = keep_backup_timeline_finalize;
  /* The backups are others than before. */
  listed_signal = g_signal_new ("listed", KEEP_TYPE_BACKUP_TIMELINE, G_SIGNAL_RUN_LAST, 0, NULL,
                                NULL, NULL, G_TYPE_NONE, 0);
  /* (guint) The backup at this index has a new summary. */
  summarized_signal = g_signal_new ("summarized", KEEP_TYPE_BACKUP_TIMELINE, G_SIGNAL_RUN_LAST, 0,
                                    NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void
keep_backup_timeline_init (KeepBackupTimeline *self)
{
  self->backups = g_ptr_array_new ();
  self->summaries = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_summary);
}

KeepBackupTimeline *
keep_backup_timeline_new (KeepDocument *document)
{
  KeepBackupTimeline *self = g_object_new (KEEP_TYPE_BACKUP_TIMELINE, NULL);

  self->document = g_object_ref (document);
  g_signal_connect_object (document, "settled", G_CALLBACK (on_settled), self, G_CONNECT_SWAPPED);
  return self;
}
