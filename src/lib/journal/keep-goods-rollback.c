#include "config.h"

#include <math.h>

#include "base/keep-error-private.h"
#include "diff/keep-diff-text-private.h"
#include "diff/keep-record-goods-private.h"
#include "diff/keep-restore-goods-private.h"
#include "diff/keep-transfer-private.h"
#include "journal/keep-goods-rollback-private.h"
#include "journal/keep-ledger-private.h"
#include "journal/keep-leftover-private.h"
#include "model/keep-record-private.h"
#include "json/keep-json-private.h"

/* A bag comes and goes with what is in it, which the next round makes up for. */
#define MOST_ROUNDS 4

static GHashTable *
count (const KeepRecordGoods *goods, KeepJson json)
{
  return keep_tally_new_for_variants (goods->profile, goods->kind, json);
}

static double
get_lack (const KeepRecordGoods *goods, GHashTable *wanted, const char *item)
{
  g_autoptr (GHashTable) held = count (goods, keep_json_wrap (goods->text));

  return MAX (keep_tally_get (wanted, item), 0) - keep_tally_get (held, item);
}

/* The version of the record that had most of an item shows where that lies. */
static KeepJson
find_fullest (const KeepRecordGoods *goods, const KeepLife *life, const char *item)
{
  KeepJson fullest = KEEP_JSON_NONE;
  double most = 0;

  for (guint i = 0; i <= life->changes->len; i++)
    {
      KeepJson json = i < life->changes->len
                          ? keep_life_change_get_json (life->changes->pdata[i], KEEP_BEFORE)
                          : keep_life_change_get_json (keep_life_get_last (life), KEEP_AFTER);
      g_autoptr (GHashTable) held = count (goods, json);

      if (keep_tally_get (held, item) > most)
        fullest = json;
      most = MAX (most, keep_tally_get (held, item));
    }
  return fullest;
}

static void
fit_item (KeepRecordGoods *goods,
          const KeepLife *life,
          GHashTable *wanted,
          const char *item,
          gboolean takes_bags)
{
  double lack = get_lack (goods, wanted, item);
  KeepJson model = lack > 0 ? find_fullest (goods, life, item)
                            : keep_life_change_get_json (life->changes->pdata[0], KEEP_BEFORE);

  if (lack > 0)
    {
      keep_record_goods_add (goods, item, lack, model);
      keep_record_goods_add_more (goods, item, get_lack (goods, wanted, item), model);
      return;
    }
  keep_record_goods_remove (goods, item, -lack, model, takes_bags);
  keep_record_goods_remove (goods, item, -get_lack (goods, wanted, item), KEEP_JSON_NONE,
                            takes_bags);
}

/* Gives the record that @pair aims at the @wanted goods. One that would go stays to hold them. */
static void
fit (KeepRecordPair *pair, const KeepLife *life, GHashTable *wanted, KeepProfile *profile)
{
  g_autoptr (GPtrArray) kept = keep_tally_list_unequal (wanted, NULL);
  KeepSide side = pair->sides[KEEP_AFTER] == NULL && kept->len > 0 ? KEEP_BEFORE : KEEP_AFTER;
  KeepJson start = keep_record_pair_get_json (pair, side);
  KeepRecordGoods goods = { profile, life->kind, g_strndup (start.text, start.length), TRUE };

  for (int round = 0; round < MOST_ROUNDS; round++)
    {
      g_autoptr (GHashTable) held = count (&goods, keep_json_wrap (goods.text));
      g_autoptr (GPtrArray) items = keep_tally_list_unequal (held, wanted);

      if (items->len == 0)
        break;
      for (guint i = 0; i < items->len; i++)
        fit_item (&goods, life, wanted, items->pdata[i], round > 0);
    }
  g_clear_pointer (&pair->sides[KEEP_AFTER], keep_record_unref);
  if (goods.text != NULL)
    pair->sides[KEEP_AFTER] = keep_record_new_take (keep_life_get_last (life)->handle, goods.text);
}

static GHashTable *
count_side (const KeepRecordPair *pair, const KeepLife *life, KeepSide side, KeepProfile *profile)
{
  return keep_tally_new_for_variants (profile, life->kind, keep_record_pair_get_json (pair, side));
}

static void
aim (KeepRecordPair *pair, const KeepLife *life, const KeepClaim *claim, KeepProfile *profile)
{
  g_autoptr (GHashTable) wanted = count_side (pair, life, KEEP_BEFORE, profile);

  if (claim != NULL)
    {
      keep_tally_add_tally (wanted, claim->due, 1);
      keep_tally_add_tally (wanted, claim->hopeless, -1);
    }
  fit (pair, life, wanted, profile);
}

static void
leave_as_is (KeepRecordPair *pair)
{
  g_free (pair->text);
  pair->text =
      pair->sides[KEEP_BEFORE] != NULL ? keep_record_dup_text (pair->sides[KEEP_BEFORE]) : NULL;
}

/* Where the goods cannot be made to add up, only records whose goods stay the same are changed. */
static void
change_no_goods (KeepRecordPair *pair, const KeepLife *life, KeepProfile *profile)
{
  g_autoptr (GHashTable) present = count_side (pair, life, KEEP_BEFORE, profile);
  g_autoptr (GHashTable) aimed = count_side (pair, life, KEEP_AFTER, profile);
  g_autoptr (GPtrArray) items = keep_tally_list_unequal (present, aimed);

  if (items->len > 0)
    leave_as_is (pair);
  else if (pair->sides[KEEP_AFTER] != NULL)
    pair->text = keep_record_dup_text (pair->sides[KEEP_AFTER]);
}

/* Lists each item of @gains. @type is for a loss, and the next type for a gain. */
static void
list_transfers (GPtrArray *transfers, GHashTable *gains, KeepTransferType type, const char *title)
{
  g_autoptr (GPtrArray) items = keep_tally_list_unequal (gains, NULL);

  for (guint i = 0; i < items->len; i++)
    {
      double gain = keep_tally_get (gains, items->pdata[i]);

      keep_transfer_list_add_goods (transfers, type + (gain > 0), items->pdata[i], fabs (gain),
                                    title);
    }
}

static void
report (const KeepRecordPair *pair,
        const KeepLife *life,
        const KeepClaim *claim,
        KeepProfile *profile,
        KeepRollback *rollback)
{
  const KeepRecord *record = keep_life_get_record (life);
  g_autofree char *title = keep_record_dup_shown_title (record, profile);
  g_autoptr (GHashTable) present = count_side (pair, life, KEEP_BEFORE, profile);
  g_autoptr (GHashTable) gains =
      keep_tally_new_for_variants (profile, life->kind, keep_json_wrap (pair->text));
  g_autoptr (GPtrArray) shortfalls = keep_transfer_list_new ();

  keep_tally_add_tally (gains, present, -1);
  list_transfers (rollback->transfers, gains, KEEP_TRANSFER_TAKEN, title);
  if (claim != NULL)
    keep_tally_add_tally (gains, claim->due, -1);
  list_transfers (shortfalls, gains, KEEP_TRANSFER_WITHHELD, title);
  for (guint i = 0; i < shortfalls->len; i++)
    keep_leftover_list_add (
        rollback->leftovers,
        (KeepLeftover){ KEEP_LEFT_GOODS, keep_record_get_bounds (record, profile),
                        .subject = g_strdup (((KeepTransfer *) shortfalls->pdata[i])->message) });
}

/* @pairs has one for each life: the present record, and the one whose fields are taken back. Each
 * gets its text. */
void
keep_lives_return_goods (const KeepLives *self, GPtrArray *pairs, KeepRollback *rollback)
{
  g_autoptr (GHashTable) claims = keep_lives_list_claims (self);
  g_autoptr (GPtrArray) involved = g_ptr_array_new ();
  g_autoptr (GPtrArray) unused = keep_transfer_list_new ();
  gboolean is_balanced;

  for (guint i = 0; i < pairs->len; i++)
    {
      KeepRecordPair *pair = pairs->pdata[i];
      KeepLife *life = self->lives->pdata[i];
      const KeepClaim *claim = g_hash_table_lookup (claims, life);

      pair->is_restored = life->is_chosen;
      if (life->is_chosen || claim != NULL)
        aim (pair, life, claim, self->profile);
      if ((life->is_chosen || claim != NULL) &&
          (pair->sides[KEEP_BEFORE] != NULL || pair->sides[KEEP_AFTER] != NULL))
        g_ptr_array_add (involved, pair);
    }
  is_balanced = keep_balance_restored (involved, self->profile, FALSE, unused, NULL);
  for (guint i = 0; i < pairs->len; i++)
    {
      KeepLife *life = self->lives->pdata[i];
      const KeepClaim *claim = g_hash_table_lookup (claims, life);

      if (!life->is_chosen && claim == NULL)
        {
          leave_as_is (pairs->pdata[i]);
          continue;
        }
      if (!is_balanced)
        change_no_goods (pairs->pdata[i], life, self->profile);
      report (pairs->pdata[i], life, claim, self->profile, rollback);
    }
}
