/* Restores some records, and keeps the room's total of every item.
 *
 * Each record that differs from the backup may hold anything between what it holds now and what it
 * held then. Those that are not restored move towards the backup until the totals are right; if
 * that is not enough, the restored ones move back towards the present. An item here is a
 * variant, so that a plain sword never stands in for an enchanted one. */

#include "config.h"

#include <math.h>

#include "base/keep-error-private.h"
#include "base/keep-text.h"
#include "diff/keep-diff-text-private.h"
#include "diff/keep-goods-private.h"
#include "diff/keep-record-goods-private.h"
#include "diff/keep-restore-goods-private.h"
#include "diff/keep-restore-parts-private.h"
#include "diff/keep-transfer-private.h"
#include "json/keep-json-private.h"

/* A bag is emptied in one round and removed in the next, so this is how deep bags may lie. */
#define MOST_ROUNDS 16

typedef struct
{
  KeepRecordPair *pair;
  gboolean is_restored;
  KeepRecordGoods goods;
  KeepJson goal;     /* the version that it may move towards */
  GHashTable *start; /* the tally that it began with, */
  GHashTable *limit; /* that of the goal, */
  GHashTable *tally; /* and its own */
  GHashTable *items; /* those under which the plan lists it */
} Holder;

typedef struct
{
  KeepProfile *profile;
  GPtrArray *holders;
  GHashTable *by_item; /* arrays of the holders that have more or fewer of it than in the backup */
  GHashTable *excess;  /* a tally of what the plan would create */
} Plan;

static void
free_holder (gpointer data)
{
  Holder *self = data;

  g_free (self->goods.text);
  g_hash_table_unref (self->start);
  g_hash_table_unref (self->limit);
  g_hash_table_unref (self->tally);
  g_hash_table_unref (self->items);
  g_free (self);
}

static GHashTable *
count (const KeepRecordGoods *goods, KeepJson json)
{
  return keep_tally_new_for_variants (goods->profile, goods->kind, json);
}

/* Lists the holder under each item in which @tally differs from what it began with. */
static void
enlist (Plan *self, Holder *holder, GHashTable *tally)
{
  g_autoptr (GPtrArray) items = keep_tally_list_unequal (holder->start, tally);

  for (guint i = 0; i < items->len; i++)
    {
      if (!g_hash_table_contains (self->by_item, items->pdata[i]))
        g_hash_table_insert (self->by_item, g_strdup (items->pdata[i]), g_ptr_array_new ());
      if (g_hash_table_add (holder->items, g_strdup (items->pdata[i])))
        g_ptr_array_add (g_hash_table_lookup (self->by_item, items->pdata[i]), holder);
    }
}

static void
add_holder (Plan *self, KeepRecordPair *pair)
{
  gboolean is_restored = pair->is_restored;
  KeepJson first = keep_record_pair_get_json (pair, is_restored ? KEEP_AFTER : KEEP_BEFORE);
  KeepJson goal = keep_record_pair_get_json (pair, is_restored ? KEEP_BEFORE : KEEP_AFTER);
  Holder *holder = g_new (Holder, 1);
  KeepRecordGoods goods = { self->profile, keep_record_pair_get_kind (pair),
                            is_restored ? keep_json_dup_strict (first)
                                        : g_strndup (first.text, first.length),
                            .by_variant = TRUE };

  *holder = (Holder){ pair,
                      is_restored,
                      goods,
                      goal,
                      count (&goods, first),
                      count (&goods, goal),
                      count (&goods, first),
                      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
  g_ptr_array_add (self->holders, holder);
  enlist (self, holder, holder->limit);
  keep_tally_add_tally (self->excess, holder->start, is_restored);
  keep_tally_add_tally (self->excess, holder->limit, -is_restored);
}

/* A record that the restore would remove stays, with nothing in it but what has nowhere to go. */
static void
retain_empty (Holder *self)
{
  g_autoptr (GPtrArray) items = keep_tally_list_unequal (self->limit, NULL);

  self->goods.text = g_strndup (self->goal.text, self->goal.length);
  for (guint i = 0; i < items->len; i++)
    keep_record_goods_remove (&self->goods, items->pdata[i], G_MAXDOUBLE, KEEP_JSON_NONE, TRUE);
}

/* How much of @excess the holder can make up for. */
static double
get_capacity (const Holder *self, const char *item, double excess)
{
  double held = keep_tally_get (self->tally, item);
  double start = keep_tally_get (self->start, item);
  double limit = keep_tally_get (self->limit, item);

  return excess > 0 ? held - MIN (start, limit) : MAX (start, limit) - held;
}

static void
recount (Plan *self, Holder *holder)
{
  keep_tally_add_tally (self->excess, holder->tally, -1);
  g_hash_table_unref (holder->tally);
  holder->tally = count (&holder->goods, keep_json_wrap (holder->goods.text));
  keep_tally_add_tally (self->excess, holder->tally, 1);
}

/* The goal is the model, unless the holder must get back what went along with a bag. */
static void
adjust (Plan *self, Holder *holder, const char *item, gboolean takes_bags)
{
  double excess = keep_tally_get (self->excess, item);
  double amount = MIN (fabs (excess), get_capacity (holder, item, excess));
  gboolean goal_has_more =
      keep_tally_get (holder->limit, item) > keep_tally_get (holder->start, item);
  KeepJson model = goal_has_more == (excess < 0)
                       ? holder->goal
                       : keep_record_pair_get_json (holder->pair,
                                                    holder->is_restored ? KEEP_AFTER : KEEP_BEFORE);

  if (amount < KEEP_GOODS_TOLERANCE)
    return;
  if (excess < 0 && holder->goods.text == NULL && holder->is_restored)
    retain_empty (holder);
  if (excess > 0)
    keep_record_goods_remove (&holder->goods, item, amount, model, takes_bags);
  else
    keep_record_goods_add (&holder->goods, item, amount, model);
  recount (self, holder);
  /* What came or went inside a bag may have to be made up for in turn. */
  enlist (self, holder, holder->tally);
}

static void
restore_moved_parts (Plan *self)
{
  g_autoptr (GArray) records = g_array_new (FALSE, FALSE, sizeof (KeepRestoreRecord));

  for (guint i = 0; i < self->holders->len; i++)
    {
      Holder *holder = self->holders->pdata[i];
      KeepRestoreRecord record = { &holder->goods,
                                   { keep_record_pair_get_json (holder->pair, KEEP_BEFORE),
                                     keep_record_pair_get_json (holder->pair, KEEP_AFTER) },
                                   holder->is_restored };

      g_array_append_val (records, record);
    }
  keep_restore_moved_parts (records, self->profile);
  for (guint i = 0; i < self->holders->len; i++)
    recount (self, self->holders->pdata[i]);
}

/* An item that stayed with its holder and changed only in numbers, as a tool wears, is no gain or
 * loss. */
static void
excuse_wear (Plan *self, const Holder *holder)
{
  g_autoptr (GPtrArray) items = keep_tally_list_unequal (holder->start, holder->limit);
  g_autoptr (GHashTable) excused = keep_tally_new ();

  for (guint i = 0; i < items->len; i++)
    {
      g_autofree char *family = keep_variant_dup_family (items->pdata[i]);

      for (guint j = i + 1; j < items->len && g_str_has_prefix (items->pdata[j], family); j++)
        {
          const char *pair[] = { items->pdata[i], items->pdata[j] };
          double sign = keep_tally_get (self->excess, pair[0]) > 0 ? 1 : -1;
          double amount = G_MAXDOUBLE;

          for (int k = 0; k < 2; k++)
            {
              double way = k == 0 ? sign : -sign;

              amount = MIN (amount, way * keep_tally_get (self->excess, pair[k]));
              amount = MIN (amount, get_capacity (holder, pair[k], way) -
                                        keep_tally_get (excused, pair[k]));
            }
          for (int k = 0; amount > 0 && k < 2; k++)
            {
              keep_tally_add (self->excess, pair[k], (k == 0 ? -sign : sign) * amount);
              keep_tally_add (excused, pair[k], amount);
            }
        }
    }
}

typedef struct
{
  const char *item;
  double excess;
} Need;

/* A save does not say who took what. The holder who gained exactly that many comes first, then the
 * one who gained most. */
static int
compare_holders (gconstpointer a, gconstpointer b, gpointer user_data)
{
  const Need *need = user_data;
  double capacities[] = { get_capacity (*(Holder *const *) a, need->item, need->excess),
                          get_capacity (*(Holder *const *) b, need->item, need->excess) };

  for (gsize i = 0; i < G_N_ELEMENTS (capacities); i++)
    if (fabs (capacities[i] - fabs (need->excess)) < KEEP_GOODS_TOLERANCE)
      capacities[i] = G_MAXDOUBLE;
  return (capacities[0] < capacities[1]) - (capacities[0] > capacities[1]);
}

static void
balance (Plan *self, gboolean among_restored)
{
  for (int round = 0; round < MOST_ROUNDS; round++)
    {
      g_autoptr (GPtrArray) items = keep_tally_list_unequal (self->excess, NULL);

      for (guint i = 0; i < items->len; i++)
        {
          Need need = { items->pdata[i], keep_tally_get (self->excess, items->pdata[i]) };
          GPtrArray *holders = g_hash_table_lookup (self->by_item, need.item);

          if (holders != NULL)
            g_ptr_array_sort_with_data (holders, compare_holders, &need);
          for (guint j = 0; holders != NULL && j < holders->len; j++)
            if (((Holder *) holders->pdata[j])->is_restored == among_restored)
              adjust (self, holders->pdata[j], need.item, round >= MOST_ROUNDS / 2);
        }
    }
}

/* @title is that of the record, if there is one. */
void
keep_transfer_list_add_goods (GPtrArray *transfers,
                              KeepTransferType type,
                              const char *variant,
                              double count,
                              const char *title)
{
  char *item = keep_variant_dup_item (variant);
  g_autofree char *goods = keep_dup_goods_title (item, count);
  KeepTransfer transfer = { type, item, count };

  if (type == KEEP_TRANSFER_TAKEN)
    transfer.message = g_strdup_printf (_ ("%s: %s taken back"), title, goods);
  else if (type == KEEP_TRANSFER_GIVEN)
    transfer.message = g_strdup_printf (_ ("%s: %s given back"), title, goods);
  else if (type == KEEP_TRANSFER_WITHHELD)
    transfer.message = g_strdup_printf (
        _ ("%s: %s not returned, since there is nobody to take that from"), title, goods);
  else if (type == KEEP_TRANSFER_LEFT)
    transfer.message = g_strdup_printf (
        _ ("%s: %s left there, since there is nobody to give that back to"), title, goods);
  else
    transfer.message = g_strdup_printf (
        type == KEEP_TRANSFER_CREATED ? _ ("%s created") : _ ("%s destroyed"), goods);
  keep_transfer_list_add (transfers, transfer);
}

static char *
dup_title (const KeepRecordPair *pair, KeepProfile *profile)
{
  const char *room = pair->rooms[keep_record_pair_get_origin (pair)];
  g_autofree char *title =
      keep_record_dup_shown_title (pair->sides[pair->sides[KEEP_BEFORE] == NULL], profile);
  g_autofree char *name = room != NULL && *room != '\0' ? keep_text_dup_printable (room, -1) : NULL;

  /* Translators: a record, and the room that it is in. */
  return name != NULL ? g_strdup_printf (_ ("%s in “%s”"), title, name) : g_steal_pointer (&title);
}

static void
finish_holder (Holder *self, GPtrArray *transfers)
{
  g_autoptr (GPtrArray) items = keep_tally_list_unequal (self->tally, self->start);
  g_autofree char *title = items->len > 0 ? dup_title (self->pair, self->goods.profile) : NULL;

  for (guint i = 0; i < items->len; i++)
    {
      double gain = keep_tally_get (self->tally, items->pdata[i]) -
                    keep_tally_get (self->start, items->pdata[i]);

      keep_transfer_list_add_goods (
          transfers,
          (self->is_restored ? KEEP_TRANSFER_WITHHELD : KEEP_TRANSFER_TAKEN) + (gain > 0),
          items->pdata[i], fabs (gain), title);
    }
  self->pair->text = g_steal_pointer (&self->goods.text);
}

/* Gives each of @pairs its text, and adds to @transfers how goods were moved for that. */
gboolean
keep_balance_restored (
    GPtrArray *pairs, KeepProfile *profile, gboolean is_exact, GPtrArray *transfers, GError **error)
{
  g_autoptr (GPtrArray) holders = g_ptr_array_new_with_free_func (free_holder);
  g_autoptr (GHashTable) by_item =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
  g_autoptr (GHashTable) excess = keep_tally_new ();
  g_autoptr (GPtrArray) unbalanced = NULL;
  Plan plan = { profile, holders, by_item, excess };

  for (guint i = 0; i < pairs->len; i++)
    add_holder (&plan, pairs->pdata[i]);
  restore_moved_parts (&plan);
  balance (&plan, FALSE);
  for (guint i = 0; i < holders->len; i++)
    if (((Holder *) holders->pdata[i])->is_restored)
      excuse_wear (&plan, holders->pdata[i]);
  if (!is_exact)
    balance (&plan, TRUE);
  unbalanced = keep_tally_list_unequal (excess, NULL);
  if (!is_exact && unbalanced->len > 0)
    {
      g_autofree char *item = keep_variant_dup_item (unbalanced->pdata[0]);
      g_autofree char *goods =
          keep_dup_goods_title (item, fabs (keep_tally_get (excess, unbalanced->pdata[0])));

      return keep_fail (
          error, KEEP_ERROR_INVALID,
          _ ("That part cannot be restored without creating or destroying %s. Restore only "
             "its terrain, or ask for the goods exactly as they were"),
          goods);
    }
  for (guint i = 0; i < holders->len; i++)
    finish_holder (holders->pdata[i], transfers);
  for (guint i = 0; i < unbalanced->len; i++)
    {
      double created = keep_tally_get (excess, unbalanced->pdata[i]);

      keep_transfer_list_add_goods (transfers,
                                    created > 0 ? KEEP_TRANSFER_CREATED : KEEP_TRANSFER_DESTROYED,
                                    unbalanced->pdata[i], fabs (created), NULL);
    }
  return TRUE;
}
