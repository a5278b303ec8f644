/* Each item is followed by itself. Its losses and gains are paired into transfers. A chosen
 * transfer makes its receiver owe, and any later one passes that debt on. */

#include "config.h"

#include <math.h>

#include "diff/keep-goods-private.h"
#include "journal/keep-ledger-private.h"
#include "journal/keep-trail-private.h"

/* One record's standing in one item. */
typedef struct
{
  KeepLife *life;
  KeepHolder holder;
  double unpaired; /* what its chosen changes gained from nobody; below 0 if lost to nobody */
} Account;

/* One change's gain or loss of the item. */
typedef struct
{
  const KeepMaker *maker;
  Account *account;
  double held;     /* before the change, and then after each of its transfers */
  double open;     /* the gain that is not paired yet */
  GSList *payouts; /* of Payout, if it is a loss */
} Posting;

typedef struct
{
  Posting *to;
  double count;
} Payout;

typedef struct
{
  GArray *postings;     /* the oldest first */
  GHashTable *accounts; /* by life */
} Book;

static void
clear_posting (gpointer posting)
{
  g_slist_free_full (((Posting *) posting)->payouts, g_free);
}

static void
free_book (gpointer data)
{
  Book *self = data;

  g_array_unref (self->postings);
  g_hash_table_unref (self->accounts);
  g_free (self);
}

static void
post (GHashTable *books, const char *item, const KeepLifeChange *change, double held, double gain)
{
  Book *book = g_hash_table_lookup (books, item);
  Posting posting = { &change->maker, NULL, held, gain };

  if (book == NULL)
    {
      book = g_new (Book, 1);
      *book = (Book){ g_array_new (FALSE, FALSE, sizeof (Posting)),
                      g_hash_table_new_full (NULL, NULL, NULL, g_free) };
      g_array_set_clear_func (book->postings, clear_posting);
      g_hash_table_insert (books, g_strdup (item), book);
    }
  posting.account = g_hash_table_lookup (book->accounts, change->life);
  if (posting.account == NULL)
    g_hash_table_insert (book->accounts, change->life,
                         posting.account =
                             g_memdup2 (&(Account){ change->life }, sizeof (Account)));
  g_array_append_val (book->postings, posting);
}

static void
post_change (GHashTable *books, const KeepLifeChange *change, KeepProfile *profile)
{
  g_autoptr (GHashTable) before = keep_tally_new_for_variants (
      profile, change->life->kind, keep_life_change_get_json (change, KEEP_BEFORE));
  g_autoptr (GHashTable) after = keep_tally_new_for_variants (
      profile, change->life->kind, keep_life_change_get_json (change, KEEP_AFTER));
  g_autoptr (GPtrArray) items = keep_tally_list_unequal (before, after);

  for (guint i = 0; i < items->len; i++)
    {
      double held = keep_tally_get (before, items->pdata[i]);

      post (books, items->pdata[i], change, held, keep_tally_get (after, items->pdata[i]) - held);
    }
}

static gboolean
is_open (const Posting *posting)
{
  return fabs (posting->open) > KEEP_GOODS_TOLERANCE;
}

static void
pair (Posting *a, Posting *b)
{
  Posting *from = a->open < 0 ? a : b;
  Payout payout = { a->open < 0 ? b : a, MIN (fabs (a->open), fabs (b->open)) };

  from->open += payout.count;
  payout.to->open -= payout.count;
  from->payouts = g_slist_prepend (from->payouts, g_memdup2 (&payout, sizeof payout));
}

/* What two postings must share to be the ends of one transfer. */
typedef struct
{
  gint64 most_time;
  gboolean by_author;
  gboolean by_count;
} Rule;

/* Pairs each posting with the latest open ones that go the other way. */
static void
pair_within (Book *self, const Rule *rule)
{
  g_autoptr (GHashTable) waiting =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);

  for (guint i = 0; i < self->postings->len; i++)
    {
      Posting *posting = &g_array_index (self->postings, Posting, i);
      gpointer key = rule->by_author ? (gpointer) posting->maker->by : NULL;
      GPtrArray *others = g_hash_table_lookup (waiting, key);

      if (others == NULL)
        g_hash_table_insert (waiting, key, others = g_ptr_array_new ());
      while (is_open (posting) && others->len > 0)
        {
          Posting *other = others->pdata[others->len - 1];
          gboolean is_stale = ABS (posting->maker->at - other->maker->at) > rule->most_time;

          if (!is_stale &&
              (rule->by_count ? fabs (other->open + posting->open) > KEEP_GOODS_TOLERANCE
                              : (other->open < 0) == (posting->open < 0)))
            break;
          if (!is_stale)
            pair (posting, other);
          if (is_stale || !is_open (other))
            g_ptr_array_remove_index (others, others->len - 1);
        }
      if (is_open (posting))
        g_ptr_array_add (others, posting);
    }
}

/* How much debt goes along with a transfer that is not chosen. @to is NULL if the goods are gone. A
 * holder parts with its own goods first, unless they go to one who is owed. */
static double
measure_passed_debt (const Posting *from, const KeepHolder *to, double count)
{
  const KeepHolder *own = &from->account->holder;
  double debt = own->debt - from->held;

  if (to != NULL)
    debt = MAX (debt, MIN (own->debt, -to->debt));
  return CLAMP (debt, 0, count);
}

static void
transfer (KeepTrail *trail, Posting *from, const Posting *to, double count)
{
  KeepHolder *giver = &from->account->holder;
  KeepHolder *receiver = to != NULL ? &to->account->holder : NULL;
  gboolean is_chosen = from->maker->is_chosen || (to != NULL && to->maker->is_chosen);

  from->held -= count;
  if (!is_chosen && to != NULL && from->maker->is_rollback)
    keep_trail_add_return (trail, giver, receiver, count);
  else
    keep_trail_add (trail, giver, receiver, count,
                    is_chosen ? count : measure_passed_debt (from, receiver, count));
  if (is_chosen && to == NULL)
    from->account->unpaired -= count;
}

static gboolean
is_same_step (const KeepMaker *a, const KeepMaker *b)
{
  return a->at == b->at && a->by == b->by && a->is_rollback == b->is_rollback;
}

static void
settle (Book *self)
{
  static const Rule surest_first[] = {
    { 0, TRUE, TRUE },
    { 0, TRUE, FALSE },
    { KEEP_MOST_TRANSFER_TIME, TRUE, TRUE },
    { 0, FALSE, FALSE },
    { KEEP_MOST_TRANSFER_TIME, TRUE, FALSE },
  };
  g_autoptr (KeepTrail) trail = keep_trail_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (surest_first); i++)
    pair_within (self, &surest_first[i]);
  for (guint i = 0; i < self->postings->len; i++)
    {
      Posting *posting = &g_array_index (self->postings, Posting, i);

      if (posting->open < 0)
        transfer (trail, posting, NULL, -posting->open);
      else if (is_open (posting))
        {
          double debt = posting->maker->is_chosen ? posting->open : 0;

          keep_trail_add (trail, NULL, &posting->account->holder, posting->open, debt);
          posting->account->unpaired += debt;
        }
      for (const GSList *link = posting->payouts; link != NULL; link = link->next)
        transfer (trail, posting, ((Payout *) link->data)->to, ((Payout *) link->data)->count);
      if (i + 1 == self->postings->len || !is_same_step (posting->maker, posting[1].maker))
        keep_trail_end_rollback (trail);
    }
}

static void
free_claim (gpointer data)
{
  KeepClaim *self = data;

  g_hash_table_unref (self->due);
  g_hash_table_unref (self->hopeless);
  g_free (self);
}

static KeepClaim *
get_claim (GHashTable *claims, KeepLife *life)
{
  KeepClaim *claim = g_hash_table_lookup (claims, life);

  if (claim == NULL)
    {
      claim = g_new (KeepClaim, 1);
      *claim = (KeepClaim){ keep_tally_new (), keep_tally_new () };
      g_hash_table_insert (claims, life, claim);
    }
  return claim;
}

/* Where there is too little or too much to go round, that falls first on the record in which the
 * goods vanished or appeared. */
static void
add_claims (Book *self, const char *item, GHashTable *claims)
{
  double totals[2] = { 0 }; /* what is owed, and what is due */
  double sign;
  double excess;

  for (guint i = 0; i < self->postings->len; i++)
    {
      Account *account = g_array_index (self->postings, Posting, i).account;

      if (fabs (account->holder.debt) < KEEP_GOODS_TOLERANCE)
        continue;
      totals[account->holder.debt < 0] += fabs (account->holder.debt);
      keep_tally_add (get_claim (claims, account->life)->due, item, -account->holder.debt);
      account->unpaired =
          CLAMP (account->unpaired, MIN (account->holder.debt, 0), MAX (account->holder.debt, 0));
      account->holder.debt = 0;
    }
  sign = totals[0] > totals[1] ? 1 : -1;
  excess = MIN (totals[0], totals[1]) > 0 ? fabs (totals[0] - totals[1]) : 0;
  for (guint i = 0; excess > 0 && i < self->postings->len; i++)
    {
      Account *account = g_array_index (self->postings, Posting, i).account;
      KeepClaim *claim = g_hash_table_lookup (claims, account->life);
      double count = MIN (excess, sign * account->unpaired);

      account->unpaired = 0;
      if (claim == NULL || count <= 0 || sign * keep_tally_get (claim->due, item) >= 0)
        continue;
      keep_tally_add (claim->hopeless, item, -sign * count);
      excess -= count;
    }
}

/* A table from lives to their KeepClaim. */
GHashTable *
keep_lives_list_claims (const KeepLives *self)
{
  g_autoptr (GHashTable) books = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_book);
  GHashTable *claims = g_hash_table_new_full (NULL, NULL, NULL, free_claim);
  GHashTableIter iter;
  gpointer item;
  gpointer book;

  for (guint i = 0; i < self->changes->len; i++)
    if (!((KeepLifeChange *) self->changes->pdata[i])->is_move)
      post_change (books, self->changes->pdata[i], self->profile);
  for (g_hash_table_iter_init (&iter, books); g_hash_table_iter_next (&iter, &item, &book);)
    {
      settle (book);
      add_claims (book, item, claims);
    }
  return claims;
}
