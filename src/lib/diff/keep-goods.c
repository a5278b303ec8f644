/* Counts what records hold. */

#include "config.h"

#include <math.h>

#include "diff/keep-goods-private.h"
#include "diff/keep-record-identity-private.h"
#include "model/keep-record-private.h"
#include "model/keep-snapshot-private.h"
#include "json/keep-json-private.h"

/* Of a 64-bit digest in hexadecimal. */
#define DIGEST_LENGTH 16

static void
clear_stack (gpointer data)
{
  g_free ((char *) ((KeepStack *) data)->item);
  g_free ((char *) ((KeepStack *) data)->pointer);
}

static void
copy_stack (const KeepStack *stack, gpointer stacks)
{
  KeepStack copy = *stack;

  if (!(stack->count > 0) || *stack->item == '\0')
    return;
  copy.item = g_strdup (stack->item);
  copy.pointer = g_strdup (stack->pointer);
  g_array_append_val (stacks, copy);
}

/* A bag comes just before what is in it. @record may be absent. */
GArray *
keep_list_stacks (KeepProfile *profile, KeepKind kind, KeepJson record)
{
  GArray *stacks = g_array_new (FALSE, FALSE, sizeof (KeepStack));

  g_array_set_clear_func (stacks, clear_stack);
  if (record.text != NULL)
    keep_profile_foreach_stack (profile, kind, record, copy_stack, stacks);
  return stacks;
}

/* Whether a member of a stack tells where it lies, and not what it is. */
static gboolean
tells_place (KeepJson key, gboolean is_record)
{
  static const char *const names[] = { "slot",          "index",          "pos", "x", "y",
                                       KEEP_KEY_MEMBER, KEEP_LIST_MEMBER, NULL };
  g_autofree char *name = keep_json_dup_string (key);
  g_autofree char *lower = name != NULL ? g_ascii_strdown (name, -1) : NULL;

  return name != NULL &&
         (g_strv_contains (names, lower) ||
          (is_record && keep_is_common_member (name) && !g_str_equal (name, "name")));
}

static void
leave_out (GHashTable *left_out, KeepJson value)
{
  g_hash_table_add (left_out, (gpointer) value.text);
}

/* @left_out has the stacks that come after this one, and so all that lie in it. */
static char *
dup_variant (KeepProfile *profile, KeepKind kind, const KeepStack *stack, GHashTable *left_out)
{
  gboolean is_record = *stack->pointer == '\0';

  if (stack->item_pointer != NULL)
    leave_out (left_out, keep_json_lookup (stack->slot, stack->item_pointer));
  if (stack->count_pointer != NULL)
    leave_out (left_out, keep_json_lookup (stack->slot, stack->count_pointer));
  for (KeepJsonIter iter = keep_json_iter (stack->slot); keep_json_iter_next (&iter);)
    if (tells_place (iter.key, is_record))
      leave_out (left_out, iter.value);
  for (KeepRole role = KEEP_ROLE_ID; is_record && role <= KEEP_ROLE_POSITION; role++)
    if (role != KEEP_ROLE_NAME)
      leave_out (left_out, keep_profile_find_field (profile, kind, stack->slot, role));
  return g_strdup_printf ("%s\t%016" G_GINT64_MODIFIER "x%016" G_GINT64_MODIFIER "x", stack->item,
                          keep_digest_traits (stack->slot, left_out, FALSE),
                          keep_digest_traits (stack->slot, left_out, TRUE));
}

/* As keep_list_stacks(), with a variant for each item. Stacks have the same variant if they differ
 * only in their count, their place and the stacks in them. */
GArray *
keep_list_variants (KeepProfile *profile, KeepKind kind, KeepJson record)
{
  GArray *stacks = keep_list_stacks (profile, kind, record);
  g_autoptr (GHashTable) left_out = g_hash_table_new (NULL, NULL);

  for (guint i = stacks->len; i-- > 0;)
    {
      KeepStack *stack = &g_array_index (stacks, KeepStack, i);
      char *variant = dup_variant (profile, kind, stack, left_out);

      g_free ((char *) stack->item);
      stack->item = variant;
      leave_out (left_out, stack->slot);
    }
  return stacks;
}

/* A family is the variants that differ only in numbers, such as a tool's durability. */
char *
keep_variant_dup_family (const char *variant)
{
  return g_strndup (variant, strlen (variant) - DIGEST_LENGTH);
}

char *
keep_variant_dup_item (const char *variant)
{
  return g_strndup (variant, strrchr (variant, '\t') - variant);
}

static KeepRecord *
wrap (KeepKind kind, KeepJson json)
{
  g_autoptr (GBytes) no_owner = g_bytes_new (NULL, 0);

  return keep_record_new (keep_handle_new (kind, 1), no_owner, json);
}

static void
copy_entity (const KeepPart *part, gpointer stacks)
{
  g_autoptr (KeepRecord) record =
      part->kind == KEEP_KIND_ENTITIES ? wrap (part->kind, part->json) : NULL;
  guint64 id = record != NULL ? keep_record_digest_id (record, part->profile) : 0;
  g_autofree char *name =
      record != NULL
          ? g_strdup_printf ("%c%" G_GINT64_MODIFIER "x", KEEP_ENTITY_MARK,
                             id != 0 ? id : keep_record_digest_unplaced (record, part->profile))
          : NULL;

  if (name != NULL)
    copy_stack (&(KeepStack){ name, 1, part->json, part->pointer }, stacks);
}

/* An entity can pass from one record into another as goods do: as a child, or an area's resident.
 * This gives each as a stack of one, whose item stands for its id or else for its content. */
GArray *
keep_list_entities (KeepProfile *profile, KeepKind kind, KeepJson record)
{
  GArray *stacks = keep_list_stacks (profile, kind, KEEP_JSON_NONE);
  g_autoptr (KeepRecord) whole =
      record.text != NULL && !keep_profile_has_games_layout (profile) ? wrap (kind, record) : NULL;

  if (whole != NULL)
    keep_record_foreach_part (whole, profile, copy_entity, stacks);
  return stacks;
}

GHashTable *
keep_tally_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
}

void
keep_tally_add (GHashTable *self, const char *item, double count)
{
  double *sum = g_hash_table_lookup (self, item);

  if (sum == NULL)
    g_hash_table_insert (self, g_strdup (item), sum = g_new0 (double, 1));
  *sum += count;
}

void
keep_tally_add_record (
    GHashTable *self, KeepProfile *profile, KeepKind kind, KeepJson record, int sign)
{
  g_autoptr (GArray) stacks = keep_list_stacks (profile, kind, record);

  for (guint i = 0; i < stacks->len; i++)
    keep_tally_add (self, g_array_index (stacks, KeepStack, i).item,
                    sign * g_array_index (stacks, KeepStack, i).count);
}

gboolean
keep_tally_add_room (GHashTable *self, KeepSnapshot *room, int sign, GError **error)
{
  for (KeepKind kind = 0; kind < room->n_kinds; kind++)
    {
      g_autoptr (GPtrArray) records = keep_snapshot_share_records (room, kind, error);

      if (records == NULL)
        return FALSE;
      for (guint i = 0; i < records->len; i++)
        keep_tally_add_record (self, room->profile, kind, keep_record_get_json (records->pdata[i]),
                               sign);
    }
  return TRUE;
}

double
keep_tally_get (GHashTable *self, const char *item)
{
  const double *sum = g_hash_table_lookup (self, item);

  return sum != NULL ? *sum : 0;
}

void
keep_tally_add_tally (GHashTable *self, GHashTable *other, int sign)
{
  GHashTableIter iter;
  gpointer item;
  gpointer sum;

  for (g_hash_table_iter_init (&iter, other); g_hash_table_iter_next (&iter, &item, &sum);)
    keep_tally_add (self, item, sign * *(double *) sum);
}

GHashTable *
keep_tally_new_for_variants (KeepProfile *profile, KeepKind kind, KeepJson record)
{
  GHashTable *tally = keep_tally_new ();
  g_autoptr (GArray) stacks = keep_list_variants (profile, kind, record);

  for (guint i = 0; i < stacks->len; i++)
    keep_tally_add (tally, g_array_index (stacks, KeepStack, i).item,
                    g_array_index (stacks, KeepStack, i).count);
  return tally;
}

/* The items, sorted, in which @a exceeds @b or falls short of it; @b may be NULL. */
GPtrArray *
keep_tally_list_unequal (GHashTable *a, GHashTable *b)
{
  g_autoptr (GHashTable) gap = keep_tally_new ();
  g_autoptr (GList) all = NULL;
  GPtrArray *items = g_ptr_array_new_with_free_func (g_free);

  keep_tally_add_tally (gap, a, 1);
  if (b != NULL)
    keep_tally_add_tally (gap, b, -1);
  all = g_list_sort (g_hash_table_get_keys (gap), (GCompareFunc) strcmp);
  for (const GList *link = all; link != NULL; link = link->next)
    if (fabs (keep_tally_get (gap, link->data)) > KEEP_GOODS_TOLERANCE)
      g_ptr_array_add (items, g_strdup (link->data));
  return items;
}
