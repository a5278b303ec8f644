#pragma once

#include "base/keep-progress.h"

/* Work for another thread. Its data lives until the result was delivered or dropped,
 * and is freed on the main thread. */
typedef struct
{
  gboolean (*run) (gpointer data, KeepProgress *progress, GError **error);
  /* On the main thread. Not called if the owner is gone or the job was abandoned. */
  void (*done) (gpointer owner, gpointer data, const GError *error);
  GDestroyNotify free_data;
  /* A chore is work that the user did not ask for. It runs at a lower priority than drawing. */
  gboolean is_chore;
} KeepJobClass;

KeepProgress *keep_job_start (const KeepJobClass *klass, gpointer owner, gpointer data);
gboolean keep_job_is_running (gpointer owner, const KeepJobClass *klass);
void keep_job_abandon (gpointer owner, const KeepJobClass *klass);
