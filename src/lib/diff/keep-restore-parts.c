/* A record can become another's child or an area's resident, and leave again. Where a restore
 * undoes one end of such a move, this undoes the other, so that nothing is copied or lost. */

#include "config.h"

#include "diff/keep-goods-private.h"
#include "diff/keep-match-private.h"
#include "diff/keep-record-goods-private.h"
#include "diff/keep-record-identity-private.h"
#include "diff/keep-restore-parts-private.h"
#include "model/keep-record-private.h"
#include "json/keep-json-private.h"

/* A part of one version of a owner. */
typedef struct
{
  const KeepRestoreRecord *owner;
  char *pointer;
  KeepJson json;
  KeepRecord *as_entity; /* as an entity that stands by itself in the world */
} Part;

static void
free_part (gpointer data)
{
  Part *self = data;

  g_free (self->pointer);
  keep_record_unref (self->as_entity);
  g_free (self);
}

static void
add_part (const KeepPart *part, gpointer parts)
{
  const char *at =
      keep_part_get_position_pointer (&(KeepPart){ .kind = KEEP_KIND_ENTITIES }, part->profile);
  double per_tile = keep_profile_get_units_per_tile (part->profile, KEEP_KIND_ENTITIES);
  g_autofree char *place =
      g_strdup_printf ("{\"x\":%.0f,\"y\":%.0f}", part->x * per_tile, part->y * per_tile);
  char *text = NULL;
  Part nested;

  if (part->kind == KEEP_KIND_PLAYERS || part->kind == KEEP_KIND_AREAS ||
      part->kind == KEEP_KIND_CHUNKS || keep_json_get_kind (part->json) != KEEP_JSON_OBJECT)
    return;
  text = keep_json_set (part->json, at, place, NULL);
  nested = (Part){ NULL, g_strdup (part->pointer), part->json,
                   keep_record_new_take (keep_handle_new (KEEP_KIND_ENTITIES, 1),
                                         text != NULL ? text : keep_json_dup_strict (part->json)) };
  g_ptr_array_add (parts, g_memdup2 (&nested, sizeof nested));
}

/* The owner is among them only if the other version lacks it. */
static GPtrArray *
list_parts (const KeepRestoreRecord *owner, KeepSide side)
{
  g_autoptr (GBytes) no_owner = g_bytes_new (NULL, 0);
  g_autoptr (KeepRecord) record =
      owner->sides[side].text != NULL
          ? keep_record_new (keep_handle_new (owner->goods->kind, 1), no_owner, owner->sides[side])
          : NULL;
  GPtrArray *parts = g_ptr_array_new_with_free_func (free_part);

  if (record != NULL)
    keep_record_foreach_part (record, owner->goods->profile, add_part, parts);
  if (parts->len > 0 && *((Part *) parts->pdata[0])->pointer == '\0' &&
      owner->sides[!side].text != NULL)
    g_ptr_array_remove_index (parts, 0);
  for (guint i = 0; i < parts->len; i++)
    ((Part *) parts->pdata[i])->owner = owner;
  return parts;
}

static KeepMatching
match_parts (GPtrArray *const parts[2], KeepProfile *profile)
{
  g_autoptr (GPtrArray) present = g_ptr_array_new ();
  g_autoptr (GPtrArray) old = g_ptr_array_new ();

  for (KeepSide side = KEEP_BEFORE; side <= KEEP_AFTER; side++)
    for (guint i = 0; i < parts[side]->len; i++)
      g_ptr_array_add (side == KEEP_BEFORE ? present : old,
                       ((Part *) parts[side]->pdata[i])->as_entity);
  return keep_match_records (present, old, profile, KEEP_MOVE_ANY);
}

/* Adds the parts that only one version of the owner has. */
static void
add_unmatched (GPtrArray *const unmatched[2], const KeepRestoreRecord *owner)
{
  g_autoptr (GPtrArray) present = list_parts (owner, KEEP_BEFORE);
  g_autoptr (GPtrArray) old = list_parts (owner, KEEP_AFTER);
  GPtrArray *const parts[] = { present, old };
  g_auto (KeepMatching) matching = { 0 };

  if (present->len > 0 && old->len > 0)
    matching = match_parts (parts, owner->goods->profile);
  for (KeepSide side = KEEP_BEFORE; side <= KEEP_AFTER; side++)
    {
      g_ptr_array_set_free_func (parts[side], NULL);
      for (guint i = 0; i < parts[side]->len; i++)
        if (matching.sides[side] == NULL || matching.sides[side][i].partner == KEEP_NO_MATCH)
          g_ptr_array_add (unmatched[side], parts[side]->pdata[i]);
        else
          free_part (parts[side]->pdata[i]);
    }
}

/* Whether @nested, outside the restored part, is @partner within it. Two whole records were
 * compared already, or are of different kinds. */
static gboolean
has_crossed (const Part *nested, const Part *partner)
{
  return !nested->owner->is_restored && partner->owner->is_restored &&
         (*nested->pointer != '\0' || *partner->pointer != '\0') &&
         !keep_records_differ_despite_id (nested->owner->goods->profile, KEEP_KIND_ENTITIES,
                                          nested->json, partner->json);
}

static void
take_out (const Part *self)
{
  KeepRecordGoods *goods = self->owner->goods;
  g_autofree char *old = g_steal_pointer (&goods->text);

  if (*self->pointer != '\0')
    goods->text = keep_json_remove (keep_json_wrap (old), self->pointer, NULL);
}

static void
put_back (const Part *self)
{
  KeepRecordGoods *goods = self->owner->goods;
  g_autofree char *part = keep_json_dup_strict (self->json);
  g_autofree char *list = NULL;
  g_autofree char *end = NULL;
  g_autofree char *alone = NULL;
  char *text = NULL;

  if (*self->pointer == '\0')
    goods->text = g_steal_pointer (&part);
  if (part == NULL || goods->text == NULL)
    return;
  list = g_path_get_dirname (self->pointer);
  end = g_strconcat (list, "/-", NULL);
  alone = g_strconcat ("[", part, "]", NULL);
  text =
      keep_json_get_kind (keep_json_lookup (keep_json_wrap (goods->text), list)) <= KEEP_JSON_NULL
          ? keep_json_set (keep_json_wrap (goods->text), list, alone, NULL)
          : keep_json_set (keep_json_wrap (goods->text), end, part, NULL);
  if (text != NULL)
    {
      g_free (goods->text);
      goods->text = text;
    }
}

static gboolean
is_within (const Part *self, const Part *other)
{
  return other != NULL && self->owner == other->owner &&
         self->json.text < keep_json_end (other->json);
}

/* Changes the goods of those of @records that are not restored. */
void
keep_restore_moved_parts (GArray *records, KeepProfile *profile)
{
  g_autoptr (GPtrArray) present = g_ptr_array_new_with_free_func (free_part);
  g_autoptr (GPtrArray) old = g_ptr_array_new_with_free_func (free_part);
  GPtrArray *const unmatched[] = { present, old };
  g_auto (KeepMatching) matching = { 0 };
  const Part *last = NULL;

  for (guint i = 0; !keep_profile_has_games_layout (profile) && i < records->len; i++)
    add_unmatched (unmatched, &g_array_index (records, KeepRestoreRecord, i));
  matching = match_parts (unmatched, profile);
  /* From the end, so that the pointers of the others stay right. */
  for (guint i = present->len; i-- > 0;)
    {
      guint partner = matching.sides[KEEP_BEFORE][i].partner;

      if (partner != KEEP_NO_MATCH && has_crossed (present->pdata[i], old->pdata[partner]))
        take_out (present->pdata[i]);
    }
  for (guint i = 0; i < old->len; i++)
    {
      guint partner = matching.sides[KEEP_AFTER][i].partner;

      if (partner != KEEP_NO_MATCH && has_crossed (old->pdata[i], present->pdata[partner]) &&
          !is_within (old->pdata[i], last))
        put_back (last = old->pdata[i]);
    }
}
