/* The transfers of one item so far, and the debts that went along with them. */

#pragma once

#include <glib.h>

typedef struct
{
  double debt; /* below 0 if it is owed */

  /* The rest is the trail's own. */
  double returned; /* by a rollback, and not retraced yet; below 0 if that took goods */
  guint search;    /* the last that found a way from here to a holder whose goods were taken */
  guint onward;    /* the first leg of that way */
} KeepHolder;

typedef struct KeepTrail KeepTrail;

KeepTrail *keep_trail_new (void);
void keep_trail_free (KeepTrail *self);
void keep_trail_add (KeepTrail *self, KeepHolder *from, KeepHolder *to, double count, double debt);
void keep_trail_add_return (KeepTrail *self, KeepHolder *from, KeepHolder *to, double count);
void keep_trail_end_rollback (KeepTrail *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepTrail, keep_trail_free)
