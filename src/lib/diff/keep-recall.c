/* A record can become another's child or an area's resident, and leave again. Where a restore
 * undoes one end of such a move, this undoes the other, so that nothing is copied or lost. */

#include "config.h"

#include "diff/keep-goods-private.h"
#include "diff/keep-likeness-private.h"
#include "diff/keep-match-private.h"
#include "model/keep-record-private.h"
#include "json/keep-json-private.h"

/* A part of one version of a host. */
typedef struct
{
  const KeepHost *host;
  char *pointer;
  KeepJson json;
  KeepRecord *likeness; /* as an entity that stands by itself in the world */
} Guest;

static void
free_guest (gpointer data)
{
  Guest *self = data;

  g_free (self->pointer);
  keep_record_unref (self->likeness);
  g_free (self);
}

static void
add_guest (const KeepPart *part, gpointer guests)
{
  const char *at =
      keep_part_get_position_pointer (&(KeepPart){ .kind = KEEP_KIND_ENTITIES }, part->profile);
  double per_tile = keep_profile_get_units_per_tile (part->profile, KEEP_KIND_ENTITIES);
  g_autofree char *place =
      g_strdup_printf ("{\"x\":%.0f,\"y\":%.0f}", part->x * per_tile, part->y * per_tile);
  char *text = NULL;
  Guest guest;

  if (part->kind == KEEP_KIND_PLAYERS || part->kind == KEEP_KIND_AREAS ||
      part->kind == KEEP_KIND_CHUNKS || keep_json_get_kind (part->json) != KEEP_JSON_OBJECT)
    return;
  text = keep_json_set (part->json, at, place, NULL);
  guest = (Guest){ NULL, g_strdup (part->pointer), part->json,
                   keep_record_new_take (keep_handle_new (KEEP_KIND_ENTITIES, 1),
                                         text != NULL ? text : keep_json_dup_strict (part->json)) };
  g_ptr_array_add (guests, g_memdup2 (&guest, sizeof guest));
}

/* The host is among them only if the other version lacks it. */
static GPtrArray *
list_guests (const KeepHost *host, KeepSide side)
{
  g_autoptr (GBytes) nobody = g_bytes_new (NULL, 0);
  g_autoptr (KeepRecord) record =
      host->sides[side].text != NULL
          ? keep_record_new (keep_handle_new (host->holdings->kind, 1), nobody, host->sides[side])
          : NULL;
  GPtrArray *guests = g_ptr_array_new_with_free_func (free_guest);

  if (record != NULL)
    keep_record_foreach_part (record, host->holdings->profile, add_guest, guests);
  if (guests->len > 0 && *((Guest *) guests->pdata[0])->pointer == '\0' &&
      host->sides[!side].text != NULL)
    g_ptr_array_remove_index (guests, 0);
  for (guint i = 0; i < guests->len; i++)
    ((Guest *) guests->pdata[i])->host = host;
  return guests;
}

static KeepMatching
match_guests (GPtrArray *const guests[2], KeepProfile *profile)
{
  g_autoptr (GPtrArray) present = g_ptr_array_new ();
  g_autoptr (GPtrArray) old = g_ptr_array_new ();

  for (KeepSide side = KEEP_BEFORE; side <= KEEP_AFTER; side++)
    for (guint i = 0; i < guests[side]->len; i++)
      g_ptr_array_add (side == KEEP_BEFORE ? present : old,
                       ((Guest *) guests[side]->pdata[i])->likeness);
  return keep_match_records (present, old, profile, KEEP_REACH_ANY);
}

/* Adds the parts that only one version of the host has. */
static void
add_strays (GPtrArray *const strays[2], const KeepHost *host)
{
  g_autoptr (GPtrArray) present = list_guests (host, KEEP_BEFORE);
  g_autoptr (GPtrArray) old = list_guests (host, KEEP_AFTER);
  GPtrArray *const guests[] = { present, old };
  g_auto (KeepMatching) matching = { 0 };

  if (present->len > 0 && old->len > 0)
    matching = match_guests (guests, host->holdings->profile);
  for (KeepSide side = KEEP_BEFORE; side <= KEEP_AFTER; side++)
    {
      g_ptr_array_set_free_func (guests[side], NULL);
      for (guint i = 0; i < guests[side]->len; i++)
        if (matching.sides[side] == NULL || matching.sides[side][i].partner == KEEP_NO_MATCH)
          g_ptr_array_add (strays[side], guests[side]->pdata[i]);
        else
          free_guest (guests[side]->pdata[i]);
    }
}

/* Whether @guest, outside the restored part, is @partner within it. Two whole records were compared
 * already, or are of different kinds. */
static gboolean
has_crossed (const Guest *guest, const Guest *partner)
{
  return !guest->host->is_restored && partner->host->is_restored &&
         (*guest->pointer != '\0' || *partner->pointer != '\0') &&
         !keep_are_strangers (guest->host->holdings->profile, KEEP_KIND_ENTITIES, guest->json,
                              partner->json);
}

static void
take_out (const Guest *self)
{
  KeepHoldings *holdings = self->host->holdings;
  g_autofree char *old = g_steal_pointer (&holdings->text);

  if (*self->pointer != '\0')
    holdings->text = keep_json_remove (keep_json_wrap (old), self->pointer, NULL);
}

static void
put_back (const Guest *self)
{
  KeepHoldings *holdings = self->host->holdings;
  g_autofree char *part = keep_json_dup_strict (self->json);
  g_autofree char *list = NULL;
  g_autofree char *end = NULL;
  g_autofree char *alone = NULL;
  char *text = NULL;

  if (*self->pointer == '\0')
    holdings->text = g_steal_pointer (&part);
  if (part == NULL || holdings->text == NULL)
    return;
  list = g_path_get_dirname (self->pointer);
  end = g_strconcat (list, "/-", NULL);
  alone = g_strconcat ("[", part, "]", NULL);
  text = keep_json_get_kind (keep_json_lookup (keep_json_wrap (holdings->text), list)) <=
                 KEEP_JSON_NULL
             ? keep_json_set (keep_json_wrap (holdings->text), list, alone, NULL)
             : keep_json_set (keep_json_wrap (holdings->text), end, part, NULL);
  if (text != NULL)
    {
      g_free (holdings->text);
      holdings->text = text;
    }
}

static gboolean
is_within (const Guest *self, const Guest *other)
{
  return other != NULL && self->host == other->host &&
         self->json.text < keep_json_end (other->json);
}

/* Changes the holdings of those of @hosts that are not restored. */
void
keep_recall_parts (GArray *hosts, KeepProfile *profile)
{
  g_autoptr (GPtrArray) present = g_ptr_array_new_with_free_func (free_guest);
  g_autoptr (GPtrArray) old = g_ptr_array_new_with_free_func (free_guest);
  GPtrArray *const strays[] = { present, old };
  g_auto (KeepMatching) matching = { 0 };
  const Guest *last = NULL;

  for (guint i = 0; !keep_profile_has_games_layout (profile) && i < hosts->len; i++)
    add_strays (strays, &g_array_index (hosts, KeepHost, i));
  matching = match_guests (strays, profile);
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
