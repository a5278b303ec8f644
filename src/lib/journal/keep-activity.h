/* How much a room was changed over a span of time, and by whom. */

#pragma once

#include "journal/keep-journal.h"

#define KEEP_N_ACTIVITY_BARS 120

/* Both times are included. */
typedef struct
{
  gint64 since;
  gint64 until;
} KeepPeriod;

typedef struct
{
  guint64 n_changes;
  gint64 latest; /* the time of the last of them */
} KeepActivityBar;

typedef struct
{
  KeepPeriod period;
  KeepActivityBar bars[KEEP_N_ACTIVITY_BARS];
  GArray *gaps; /* of KeepPeriod */
} KeepActivity;

KeepActivity *
keep_activity_new (KeepJournal *journal, KeepPeriod period, KeepProgress *progress, GError **error);
void keep_activity_free (KeepActivity *self);
guint keep_activity_find_bar (const KeepActivity *self, gint64 at);

gboolean keep_journal_find_step (
    KeepJournal *self, gboolean is_forward, gint64 *at, KeepProgress *progress, GError **error);
GStrv keep_journal_list_authors (KeepJournal *self, KeepProgress *progress, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepActivity, keep_activity_free)
