/* The journal shows whose goods a rollback took and who got them, but not which transfers it so
 * took back. Those are found here, and reversed with their debts. The reversals join the trail, so
 * that a later rollback can take them back in turn. */

#include "config.h"

#include <math.h>

#include "diff/keep-goods-private.h"
#include "journal/keep-trail-private.h"

/* One transfer, less what has been taken back. */
typedef struct
{
  KeepHolder *from;
  KeepHolder *to;
  double count;
  double debt;
  double reversed_count; /* by the rollback at hand */
  double reversed_debt;
} Leg;

typedef struct
{
  guint first;
  guint end;
} Span;

/* What a search for the way of some goods may follow. */
typedef enum
{
  FOLLOW_DEBTS,
  FOLLOW_TRANSFERS,
  FOLLOW_ALL, /* also goods that vanished in one place and appeared in another */
} Follow;

struct KeepTrail
{
  GArray *legs;       /* the oldest first */
  GArray *rollbacks;  /* the Span of legs of each */
  GPtrArray *parties; /* the holders in the rollback at hand */
  KeepHolder nobody;
  guint search;
};

KeepTrail *
keep_trail_new (void)
{
  KeepTrail empty = { g_array_new (FALSE, FALSE, sizeof (Leg)),
                      g_array_new (FALSE, FALSE, sizeof (Span)), g_ptr_array_new () };

  return g_memdup2 (&empty, sizeof empty);
}

void
keep_trail_free (KeepTrail *self)
{
  g_ptr_array_unref (self->parties);
  g_array_unref (self->rollbacks);
  g_array_unref (self->legs);
  g_free (self);
}

/* Moves @debt along with the goods. A holder is NULL where they appear or vanish. */
void
keep_trail_add (KeepTrail *self, KeepHolder *from, KeepHolder *to, double count, double debt)
{
  Leg leg = { from != NULL ? from : &self->nobody, to != NULL ? to : &self->nobody, count, debt };

  leg.from->debt -= debt;
  leg.to->debt += debt;
  g_array_append_val (self->legs, leg);
}

/* Notes a transfer by a rollback, for keep_trail_end_rollback(). */
void
keep_trail_add_return (KeepTrail *self, KeepHolder *from, KeepHolder *to, double count)
{
  from->returned -= count;
  to->returned += count;
  g_ptr_array_add (self->parties, from);
  g_ptr_array_add (self->parties, to);
}

static Leg *
get_leg (const KeepTrail *self, guint index)
{
  return &g_array_index (self->legs, Leg, index);
}

static gboolean
is_some (double count)
{
  return count > KEEP_GOODS_TOLERANCE;
}

static double
get_taken (const KeepHolder *holder, Follow follow)
{
  return follow == FOLLOW_DEBTS ? MIN (-holder->returned, holder->debt) : -holder->returned;
}

static double
get_given (const KeepHolder *holder, Follow follow)
{
  return follow == FOLLOW_DEBTS ? MIN (holder->returned, -holder->debt) : holder->returned;
}

static double
get_reversible (const KeepTrail *self, const Leg *leg, Follow follow)
{
  if (follow == FOLLOW_TRANSFERS && (leg->from == &self->nobody || leg->to == &self->nobody))
    return 0;
  return follow == FOLLOW_DEBTS ? leg->debt : leg->count;
}

/* NULL at the end of a way. */
static Leg *
get_onward (const KeepTrail *self, const KeepHolder *holder)
{
  return holder->search == self->search ? get_leg (self, holder->onward) : NULL;
}

/* How much can have come back to @holder along the way that the search has found. */
static double
measure_way (const KeepTrail *self, const KeepHolder *holder, Follow follow)
{
  double count = G_MAXDOUBLE;

  for (const Leg *leg; (leg = get_onward (self, holder)) != NULL; holder = leg->to)
    count = MIN (count, get_reversible (self, leg, follow));
  return MIN (count, get_taken (holder, follow));
}

static void
explain (KeepHolder *taken_from, KeepHolder *given_to, double count)
{
  taken_from->returned += count;
  given_to->returned -= count;
}

static void
reverse (Leg *leg, double count)
{
  double debt = MIN (count, leg->debt);

  explain (leg->to, leg->from, count);
  leg->count -= count;
  leg->debt -= debt;
  leg->reversed_count += count;
  leg->reversed_debt += debt;
  leg->to->debt -= debt;
  leg->from->debt += debt;
}

/* Goes back in time from the holders whose goods were taken, and reverses the latest ways that
 * begin with one who was given some. Returns whether it used up a way, and must begin anew. */
static gboolean
retrace (KeepTrail *self, guint n_legs, Follow follow)
{
  self->search++;
  for (guint i = n_legs; i-- > 0;)
    {
      Leg *leg = get_leg (self, i);
      double onward = measure_way (self, leg->to, follow);
      double count = MIN (get_reversible (self, leg, follow), get_given (leg->from, follow));

      if (!is_some (onward))
        continue;
      if (is_some (count))
        {
          for (Leg *part = leg; part != NULL; part = get_onward (self, part->to))
            reverse (part, MIN (count, onward));
          if (!is_some (onward - count))
            return TRUE;
        }
      if (is_some (get_reversible (self, leg, follow)) && get_onward (self, leg->from) == NULL &&
          !is_some (get_taken (leg->from, follow)))
        {
          leg->from->search = self->search;
          leg->from->onward = i;
        }
    }
  return FALSE;
}

static gboolean
is_explained (const KeepTrail *self)
{
  for (guint i = 0; i < self->parties->len; i++)
    if (is_some (fabs (((KeepHolder *) self->parties->pdata[i])->returned)))
      return FALSE;
  return TRUE;
}

static void
retrace_all (KeepTrail *self, guint n_legs, Follow follow)
{
  for (gboolean goes_on = TRUE; goes_on;)
    goes_on = !is_explained (self) && retrace (self, n_legs, follow);
}

/* For goods whose way is not known. They can pay a debt, but never bring one to their owner. */
static void
return_directly (KeepTrail *self, Follow follow)
{
  for (guint i = 0, j = 0; i < self->parties->len && j < self->parties->len;)
    {
      KeepHolder *from = self->parties->pdata[i];
      KeepHolder *to = self->parties->pdata[j];
      double count = MIN (get_taken (from, follow), get_given (to, follow));

      if (!is_some (get_taken (from, follow)))
        i++;
      else if (!is_some (count))
        j++;
      else
        {
          explain (from, to, count);
          keep_trail_add (self, from, to, count, follow == FOLLOW_DEBTS ? count : 0);
        }
    }
}

/* Reverses an earlier rollback, if the one at hand is its very opposite. */
static gboolean
reverse_opposite (KeepTrail *self, Span earlier)
{
  Leg *first = get_leg (self, earlier.first);
  const Leg *end = get_leg (self, earlier.end);
  gboolean is_opposite;

  for (const Leg *leg = first; leg < end; leg++)
    explain (leg->to, leg->from, leg->count);
  is_opposite = is_explained (self);
  for (const Leg *leg = first; is_opposite && leg < end; leg++)
    is_opposite = !is_some (fabs (leg->from->returned) + fabs (leg->to->returned));
  for (Leg *leg = first; leg < end; leg++)
    {
      explain (leg->from, leg->to, leg->count);
      if (is_opposite)
        reverse (leg, leg->count);
    }
  return is_opposite;
}

static void
add_reversals (KeepTrail *self, guint n_legs)
{
  for (guint i = n_legs; i-- > 0;)
    {
      Leg *leg = get_leg (self, i);
      Leg reversal = { leg->to, leg->from, leg->reversed_count, leg->reversed_debt };

      leg->reversed_count = leg->reversed_debt = 0;
      if (is_some (reversal.count))
        g_array_append_val (self->legs, reversal);
    }
}

/* Explains the returns that were noted. Debts come first, so that none is ever paid twice. */
void
keep_trail_end_rollback (KeepTrail *self)
{
  Span own = { self->legs->len };

  if (self->parties->len == 0)
    return;
  retrace_all (self, own.first, FOLLOW_DEBTS);
  return_directly (self, FOLLOW_DEBTS);
  for (guint i = self->rollbacks->len; i-- > 0;)
    if (reverse_opposite (self, g_array_index (self->rollbacks, Span, i)))
      break;
  retrace_all (self, own.first, FOLLOW_TRANSFERS);
  retrace_all (self, own.first, FOLLOW_ALL);
  return_directly (self, FOLLOW_ALL);
  add_reversals (self, own.first);
  own.end = self->legs->len;
  g_array_append_val (self->rollbacks, own);
  g_ptr_array_set_size (self->parties, 0);
}
