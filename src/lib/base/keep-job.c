/* Runs work on another thread for an owner, which is any object of the main thread. An owner has at
 * most one job of a class: starting another abandons the one before. */

#include "config.h"

#include "base/keep-chore-private.h"
#include "base/keep-job.h"

#define JOBS_KEY "keep-jobs"

typedef struct
{
  const KeepJobClass *klass;
  gpointer owner; /* NULL once abandoned */
  gpointer data;
  KeepProgress *progress;
  GError *error;
} Job;

static void
abandon (gpointer data)
{
  Job *job = data;

  job->owner = NULL;
  g_cancellable_cancel (G_CANCELLABLE (job->progress));
}

static GHashTable *
get_jobs (gpointer owner)
{
  GHashTable *jobs = g_object_get_data (owner, JOBS_KEY);

  if (jobs == NULL)
    {
      jobs = g_hash_table_new_full (NULL, NULL, NULL, abandon);
      g_object_set_data_full (owner, JOBS_KEY, jobs, (GDestroyNotify) g_hash_table_unref);
    }
  return jobs;
}

static void
run_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Job *job = data;

  /* A read from a live room stops waiting when the current cancellable is cancelled. */
  g_cancellable_push_current (G_CANCELLABLE (job->progress));
  if (keep_progress_report (job->progress, 0, &job->error))
    job->klass->run (job->data, job->progress, &job->error);
  g_cancellable_pop_current (G_CANCELLABLE (job->progress));
  g_task_return_boolean (task, TRUE);
}

/* A chore has a thread of its own, because the pool's threads also do urgent work. */
static gpointer
run_chore (gpointer task)
{
  keep_thread_become_chore ();
  run_in_thread (task, NULL, g_task_get_task_data (task), NULL);
  g_object_unref (task);
  return NULL;
}

static void
deliver (GObject *source, GAsyncResult *result, gpointer data)
{
  Job *job = data;

  if (job->owner != NULL)
    {
      g_autoptr (GObject) owner = g_object_ref (job->owner);

      g_hash_table_steal (get_jobs (owner), job->klass);
      job->klass->done (owner, job->data, job->error);
    }
  job->klass->free_data (job->data);
  g_clear_error (&job->error);
  g_object_unref (job->progress);
  g_free (job);
}

/* Takes @data. The returned progress, which also cancels the job, lives as long as the job does. */
KeepProgress *
keep_job_start (const KeepJobClass *klass, gpointer owner, gpointer data)
{
  Job *job = g_memdup2 (&(Job){ klass, owner, data, keep_progress_new () }, sizeof *job);
  g_autoptr (GTask) task = g_task_new (NULL, NULL, deliver, job);

  g_hash_table_insert (get_jobs (owner), (gpointer) klass, job);
  g_task_set_task_data (task, job, NULL);
  if (klass->is_chore)
    g_thread_unref (g_thread_new ("chore", run_chore, g_steal_pointer (&task)));
  else
    g_task_run_in_thread (task, run_in_thread);
  return job->progress;
}

gboolean
keep_job_is_running (gpointer owner, const KeepJobClass *klass)
{
  return g_hash_table_contains (get_jobs (owner), klass);
}

/* Without @klass, abandons all the owner's jobs, as a widget must when it is disposed. */
void
keep_job_abandon (gpointer owner, const KeepJobClass *klass)
{
  if (klass != NULL)
    g_hash_table_remove (get_jobs (owner), klass);
  else
    g_hash_table_remove_all (get_jobs (owner));
}
