/* Taking back one author's changes, while later builders are spared and goods are conserved. */

#pragma once

#include "diff/keep-restore.h"
#include "journal/keep-journal.h"

/* Which changes to take back. */
typedef struct
{
  const char *by;
  gint64 since;   /* G_MININT64 for no limit; both times are included */
  gint64 until;   /* G_MAXINT64 likewise */
  KeepRect cells; /* empty for everywhere */
} KeepRollbackChoice;

typedef enum
{
  KEEP_LEFT_CHANGED_LATER,
  KEEP_LEFT_GOODS, /* taking it back would create or destroy some */
  KEEP_LEFT_GAP,   /* the gap itself, which has no place */
  KEEP_LEFT_BEFORE_GAP,
  KEEP_LEFT_BEFORE_MIGRATION, /* its old values may mean something else now */
  KEEP_LEFT_UNTRACED,         /* the journal no longer has all that happened to the record */
  KEEP_LEFT_IN_USE,           /* a layer on which others have built */
  KEEP_LEFT_ID_TAKEN,
} KeepLeftReason;

/* Something that a rollback leaves as it is. */
typedef struct
{
  KeepLeftReason reason;
  KeepRect cells;  /* empty if it has no place */
  KeepLayer layer; /* of tiles */
  char *subject;   /* NULL for tiles, which are all of @cells; of goods or a gap, the whole line */
  const char *by;  /* who changed it later, unmasked; else NULL */
  gint64 at;       /* and when */
} KeepLeftover;

/* A rollback that has been worked out, and has changed nothing yet. */
typedef struct
{
  KeepSnapshot *base;     /* the journal's room */
  KeepSnapshot *result;   /* that room after the rollback */
  KeepChangeSet *changes; /* from the one to the other */
  guint64 n_chosen;       /* the author's changes at that time and place */
  GArray *leftovers;      /* of KeepLeftover */
  GPtrArray *transfers;   /* of KeepTransfer: the goods that it takes and gives back */
} KeepRollback;

/* On any thread. @journal is open, and from keep_journal_new_for_room(). */
KeepRollback *keep_rollback_new (KeepJournal *journal,
                                 const KeepRollbackChoice *choice,
                                 KeepProgress *progress,
                                 GError **error);
void keep_rollback_free (KeepRollback *self);
gboolean keep_rollback_is_for (const KeepRollback *self, KeepSnapshot *room);

/* Makes it in the open room, which may be live or have unsaved changes, but must have all that the
 * journal has. Fails with KEEP_ERROR_CHANGED if what it changes has changed since. The room's next
 * save is journalled as a rollback. */
gboolean keep_rollback_apply (const KeepRollback *self,
                              KeepTransaction *transaction,
                              KeepProgress *progress,
                              GError **error);

/* A translated, printable line with the place and the reason. */
char *keep_leftover_describe (const KeepLeftover *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepRollback, keep_rollback_free)
