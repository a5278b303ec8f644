#include "config.h"

#include "journal/keep-verdict-private.h"

/* The journal does not say what a rollback took back. That was an earlier rollback, or else one
 * author's last turns and the causes among them, as far back as they began with its result. */
static guint
find_first_cancelled (const KeepTurn *turns, guint rollback)
{
  const char *author = NULL;
  guint first = rollback;

  for (guint i = rollback; i-- > 0;)
    {
      const KeepTurn *turn = &turns[i];
      gboolean fits = turn->values[KEEP_BEFORE] == turns[rollback].values[KEEP_AFTER];

      if (turn->maker->is_rollback && fits && first == rollback)
        return i;
      if (turn->first_cancelled < i)
        {
          i = turn->first_cancelled;
          continue;
        }
      if (author == NULL && !keep_author_is_cause (turn->maker->by))
        author = turn->maker->by;
      if (turn->maker->by != author && !keep_author_is_cause (turn->maker->by))
        break;
      if (fits)
        first = i;
    }
  return first;
}

/* Drops each rollback that is not chosen, along with the turns that it took back. @turns has the
 * oldest first. Returns how many are left. */
guint
keep_turns_drop_cancelled (KeepTurn *turns, guint n)
{
  guint start = n;

  for (guint i = 0; i < n; i++)
    turns[i].first_cancelled = turns[i].maker->is_rollback ? find_first_cancelled (turns, i) : i;
  for (guint i = n; i-- > 0;)
    if (turns[i].first_cancelled < i && !turns[i].maker->is_chosen)
      i = turns[i].first_cancelled;
    else if (--start != i)
      turns[start] = turns[i];
  if (start > 0)
    memmove (turns, turns + start, (n - start) * sizeof *turns);
  return n - start;
}

/* The chosen turns after the last of another person are taken back, with the causes since. */
KeepVerdict
keep_turns_judge (const KeepTurn *turns, guint n)
{
  const KeepMaker *later = NULL;
  guint first = n;

  for (guint i = n; i-- > 0 && (later == NULL || first == n);)
    if (turns[i].maker->is_chosen && later != NULL)
      return (KeepVerdict){ n, later };
    else if (turns[i].maker->is_chosen)
      first = i;
    else if (later == NULL && !keep_author_is_cause (turns[i].maker->by))
      later = turns[i].maker;
  return (KeepVerdict){ first };
}
