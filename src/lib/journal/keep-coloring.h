/* Sorts the cells of a view into a few groups, by who changed each last, or by how long ago. */

#pragma once

#include "journal/keep-journal.h"

#define KEEP_N_NAMED_AUTHORS 7
/* The group of all authors but the named ones. */
#define KEEP_OTHER_AUTHORS KEEP_N_NAMED_AUTHORS
#define KEEP_NO_GROUP G_MAXUINT8

typedef enum
{
  KEEP_COLOR_BY_NOTHING,
  KEEP_COLOR_BY_AUTHOR,
  KEEP_COLOR_BY_AGE,
} KeepColorBy;

/* The groups of KEEP_COLOR_BY_AGE. Each is what was changed within that time, and not later. */
typedef enum
{
  KEEP_AGE_TEN_MINUTES,
  KEEP_AGE_HOUR,
  KEEP_AGE_DAY,
  KEEP_AGE_WEEK,
  KEEP_AGE_OLDER,
  KEEP_N_AGES
} KeepAge;

typedef struct
{
  KeepColorBy by;
  gint64 at;     /* later changes do not count, and ages count back from it */
  KeepGrid grid; /* a sample stands for its square of cells, on all layers */
  /* The interned name of each group, or NULL. These are the busiest in the grid, and one who is
   * here before a read keeps the group. */
  const char *authors[KEEP_N_NAMED_AUTHORS];
  gboolean has_other_authors;
} KeepColoring;

guint8 *keep_coloring_read (KeepColoring *self,
                            KeepJournal *journal,
                            KeepProgress *progress,
                            GError **error);
