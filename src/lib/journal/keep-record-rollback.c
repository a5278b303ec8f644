#include "config.h"

#include "base/keep-secrets.h"
#include "base/keep-text.h"
#include "base/keep-wording.h"
#include "diff/keep-diff-text-private.h"
#include "diff/keep-goods-private.h"
#include "diff/keep-list-map-private.h"
#include "diff/keep-take-private.h"
#include "edit/keep-transaction-private.h"
#include "journal/keep-goods-rollback-private.h"
#include "journal/keep-leftover-private.h"
#include "journal/keep-record-rollback-private.h"
#include "journal/keep-value-rollback-private.h"
#include "model/keep-record-private.h"
#include "json/keep-json-private.h"

typedef struct
{
  KeepProfile *profile;
  GArray *leftovers;
  GHashTable *ids; /* the keys of those that the lives have now, or get back */
  const KeepLife *life;
} Planner;

/* Printable, with secrets masked. */
char *
keep_dup_field_subject (const char *title, const char *pointer)
{
  g_autofree char *field = keep_dup_field_text (pointer);
  g_autofree char *masked = keep_text_dup_masked (field, -1);
  g_autofree char *subject = g_strconcat (title, *pointer != '\0' ? ", " : NULL, masked, NULL);

  return keep_text_dup_printable (subject, -1);
}

static void
leave (Planner *self, KeepLeftover leftover, const char *pointer)
{
  const KeepRecord *record = keep_life_get_record (self->life);
  g_autofree char *title = keep_record_dup_shown_title (record, self->profile);

  leftover.cells = keep_record_get_bounds (record, self->profile);
  leftover.subject = keep_dup_field_subject (title, pointer);
  keep_leftover_list_add (self->leftovers, leftover);
}

/* Whether @pointer names a stack, its list, or something in it. */
static gboolean
is_about (const KeepStack *stack, const char *pointer)
{
  const char *own = stack->pointer;

  if (*own == '\0')
    return *pointer == '\0' || g_strcmp0 (pointer, stack->count_pointer) == 0;
  if (g_str_has_prefix (pointer, own))
    return strchr ("/", pointer[strlen (own)]) != NULL;
  return *pointer != '\0' && g_str_has_prefix (own, pointer) &&
         own + strlen (pointer) == strrchr (own, '/');
}

static gboolean
holds_chosen_goods (const Planner *self, const char *pointer)
{
  for (guint i = 0; i < 2 * self->life->changes->len; i++)
    {
      const KeepLifeChange *change = self->life->changes->pdata[i / 2];
      g_autoptr (GArray) stacks = change->maker.is_chosen && change->has_gains
                                      ? keep_list_stacks (self->profile, self->life->kind,
                                                          keep_life_change_get_json (change, i % 2))
                                      : NULL;

      for (guint j = 0; stacks != NULL && j < stacks->len; j++)
        if (is_about (&g_array_index (stacks, KeepStack, j), pointer))
          return TRUE;
    }
  return FALSE;
}

/* Goods return whoever has used their slot since, and are listed if they cannot. */
static void
on_left_field (const char *pointer, const KeepMaker *later, gpointer self)
{
  if (!holds_chosen_goods (self, pointer))
    leave (self, (KeepLeftover){ KEEP_LEFT_CHANGED_LATER, .by = later->by, .at = later->at },
           pointer);
}

/* Whether the record never really went: it was put anew in one step, or a rollback undid its
 * removal, though maybe without all its goods. */
static gboolean
is_put_back (const KeepLifeChange *removal, const KeepLifeChange *next)
{
  if (next->sides[KEEP_BEFORE] != NULL)
    return FALSE;
  if (removal->maker.at == next->maker.at && removal->maker.by == next->maker.by)
    return removal->maker.is_chosen == next->maker.is_chosen;
  return next->maker.is_rollback && !next->maker.is_chosen && !removal->maker.is_rollback;
}

static GArray *
list_changes (const KeepLife *life)
{
  GArray *changes = g_array_new (FALSE, FALSE, sizeof (KeepValueChange));

  for (guint i = 0; i < life->changes->len; i++)
    {
      const KeepLifeChange *own = life->changes->pdata[i];
      const KeepLifeChange *previous = i > 0 ? life->changes->pdata[i - 1] : NULL;
      KeepValueChange change = { &own->maker,
                                 { keep_life_change_get_json (own, KEEP_BEFORE),
                                   keep_life_change_get_json (own, KEEP_AFTER) } };

      if (previous != NULL && is_put_back (previous, own))
        {
          change.sides[KEEP_BEFORE] = keep_life_change_get_json (previous, KEEP_BEFORE);
          g_array_set_size (changes, changes->len - 1);
        }
      g_array_append_val (changes, change);
    }
  return changes;
}

/* Takes the id for @old, unless another record has it. */
static gboolean
claim_id (Planner *self, const KeepRecord *old, const KeepRecord *present)
{
  g_autofree char *own = keep_dup_id_key (present, self->profile);
  g_autofree char *key = keep_dup_id_key (old, self->profile);

  return key == NULL || g_strcmp0 (key, own) == 0 ||
         g_hash_table_add (self->ids, g_steal_pointer (&key));
}

/* The record with its fields taken back; NULL if it goes. */
static KeepRecord *
roll_back_fields (Planner *self)
{
  KeepLifeChange *last = keep_life_get_last (self->life);
  KeepRecord *present = last->sides[KEEP_AFTER];
  g_autoptr (GArray) changes = list_changes (self->life);
  char *text = keep_value_roll_back (keep_life_change_get_json (last, KEEP_AFTER), changes,
                                     on_left_field, self);
  g_autoptr (KeepRecord) old = text != NULL ? keep_record_new_take (last->handle, text) : NULL;

  if (!claim_id (self, old, present))
    {
      leave (self, (KeepLeftover){ KEEP_LEFT_ID_TAKEN }, "");
      return present != NULL ? keep_record_ref (present) : NULL;
    }
  /* If a cause removed it, what that did to its goods is taken back too. */
  last->maker.is_chosen |= present == NULL && old != NULL;
  return g_steal_pointer (&old);
}

/* A record that had none of the changes cannot have come by an id since. */
static GHashTable *
list_ids (const KeepLives *self)
{
  GHashTable *ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < self->lives->len; i++)
    {
      char *key = keep_dup_id_key (keep_life_get_last (self->lives->pdata[i])->sides[KEEP_AFTER],
                                   self->profile);

      if (key != NULL)
        g_hash_table_add (ids, key);
    }
  return ids;
}

static gboolean
write_pairs (KeepTransaction *transaction, const KeepLives *lives, GPtrArray *pairs, GError **error)
{
  g_autoptr (KeepListMap) lists = keep_list_map_new (transaction->room->snapshot, error);

  for (guint i = 0; lists != NULL && i < pairs->len; i++)
    {
      const KeepRecordPair *pair = pairs->pdata[i];

      if (!keep_json_means_same (KEEP_JSON_NONE, keep_json_wrap (pair->text),
                                 keep_record_pair_get_json (pair, KEEP_BEFORE)) &&
          !(keep_list_map_require_record (lists, pair->text, error) &&
            keep_transaction_take_record (transaction, ((KeepLife *) lives->lives->pdata[i])->kind,
                                          pair->sides[KEEP_BEFORE], pair->text, error)))
        return FALSE;
    }
  return lists != NULL;
}

/* Adds to the lists of @rollback. */
gboolean
keep_lives_roll_back (KeepLives *self,
                      KeepTransaction *transaction,
                      KeepRollback *rollback,
                      KeepProgress *progress,
                      GError **error)
{
  g_autoptr (GPtrArray) pairs = g_ptr_array_new_with_free_func (keep_record_pair_free);
  g_autoptr (GHashTable) ids = NULL;

  if (self->changes->len == 0)
    return TRUE;
  keep_lives_finish (self);
  ids = list_ids (self);
  for (guint i = 0; i < self->lives->len; i++)
    {
      Planner planner = { self->profile, rollback->leftovers, ids, self->lives->pdata[i] };
      KeepRecord *present = keep_life_get_last (planner.life)->sides[KEEP_AFTER];
      g_autoptr (KeepRecord) old = planner.life->is_chosen ? roll_back_fields (&planner) : NULL;

      keep_record_pairs_add (pairs, present, planner.life->is_chosen ? old : present);
      if (!keep_progress_report (progress, 1, error))
        return FALSE;
    }
  keep_lives_return_goods (self, pairs, rollback);
  return write_pairs (transaction, self, pairs, error);
}
