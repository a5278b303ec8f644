/* Which of a stretch's levels is the room itself. That fixes the depth of all the others. */

#include "config.h"

#include "repair/keep-salvage-private.h"

typedef struct
{
  gboolean has_terrain;
  gboolean has_list; /* of records other than entities, which an area has too */
  gboolean has_entities;

  gboolean is_record;
  int n_header_names;
} Evidence;

/* @first is the value's first byte. */
static void
weigh_member (KeepSalvage *self, Evidence *evidence, KeepJson key, char first)
{
  static const char *const of_header[] = { "v",     "seed",       "gen",  "genStamp",
                                           "floor", "persistent", "mode", "config",
                                           "saved", "world",      NULL };
  static const char *const of_records[] = { "pos",    "sprite",   "inventory", "children",
                                            "origin", "item",     "count",     "x",
                                            "y",      "survival", NULL };
  g_autofree char *name = keep_salvage_dup_name (self, key);
  int list = first == '[' ? keep_list_from_name (self->profile, name) : KEEP_NO_LIST;

  evidence->has_terrain |= list == KEEP_LIST_TERRAIN;
  evidence->has_entities |= list == KEEP_KIND_ENTITIES;
  /* A layer has a `terrain` too. */
  evidence->has_list |=
      list > KEEP_KIND_ENTITIES && (list != KEEP_LIST_TERRAIN || !self->has_layers);

  evidence->is_record |= g_strv_contains (of_records, name);
  evidence->n_header_names += g_strv_contains (of_header, name);
}

static Evidence
weigh_level (KeepSalvage *self, const KeepStretch *stretch, const KeepLevel *level)
{
  Evidence evidence = { 0 };

  for (guint i = 0; i < level->members->len; i++)
    weigh_member (self, &evidence, g_array_index (level->members, KeepItem, i).key,
                  g_array_index (level->members, KeepItem, i).value.text[0]);
  if (level->open_key.text != NULL)
    weigh_member (self, &evidence, level->open_key, keep_stretch_get_opened (stretch, 0)->type);
  return evidence;
}

/* Whether the level just within is a list that never lies deeper. */
static gboolean
holds_telling_list (KeepSalvage *self, const KeepStretch *stretch, guint index)
{
  const KeepLevel *inner = index > 0 ? keep_stretch_get_level (stretch, index - 1) : NULL;
  gboolean is_placed;
  KeepLists lists = inner != NULL && inner->type == '[' && inner->whole.text != NULL
                        ? keep_guess_lists (self, inner->whole, &is_placed)
                        : 0;

  if (self->has_layers && lists == keep_list_get_bit (KEEP_LIST_TERRAIN))
    return FALSE;
  return lists != 0 && (lists & KEEP_KIND_BIT (KEEP_KIND_ENTITIES)) == 0;
}

/* Whether a level's members are a room's. @is_likely says that there is other reason to think so.
 */
gboolean
keep_level_shows_room (KeepSalvage *self,
                       const KeepStretch *stretch,
                       guint index,
                       gboolean is_likely)
{
  const KeepLevel *level = keep_stretch_get_level (stretch, index);
  Evidence evidence = weigh_level (self, stretch, level);

  if (level->type != '{' || (evidence.is_record && !evidence.has_terrain))
    return FALSE;
  if (evidence.has_list || evidence.n_header_names >= 2 ||
      (is_likely && evidence.n_header_names > 0))
    return TRUE;
  if (evidence.has_terrain && (evidence.has_entities || evidence.n_header_names > 0))
    return TRUE;
  return evidence.has_entities && (!self->has_areas || evidence.n_header_names > 0 ||
                                   holds_telling_list (self, stretch, index));
}

/* A file that was cut just after a record ends in a brace too, but the room's own is never
 * indented. */
static gboolean
is_indented (const KeepStretch *stretch, const char *brace)
{
  const char *at = brace;

  while (at > stretch->start && keep_is_one_of (at[-1], " \t"))
    at--;
  return at < brace && at > stretch->start && at[-1] == '\n';
}

/* The level's index, or -1. @ends_file says that nothing of a room follows the stretch. */
int
keep_find_room_level (KeepSalvage *self, const KeepStretch *stretch, gboolean ends_file)
{
  guint last = stretch->outer->len - 1;
  const KeepLevel *closed = last > 0 ? keep_stretch_get_level (stretch, last - 1) : NULL;
  const char *after = closed != NULL ? keep_skip_white (closed->closer + 1, stretch->end) : NULL;

  if (keep_level_shows_room (self, stretch, last, FALSE))
    return (int) last;
  if (closed == NULL || closed->type != '{')
    return -1;
  /* The last brace must be followed by nothing, or by what cannot follow a brace within the room.
   */
  if (after < stretch->end && after != stretch->broken)
    return -1;
  if (keep_level_shows_room (self, stretch, last - 1, FALSE))
    return (int) last - 1;
  if (weigh_level (self, stretch, closed).is_record || is_indented (stretch, closed->closer))
    return -1;
  return ends_file || (after == stretch->broken && holds_telling_list (self, stretch, last - 1))
             ? (int) last - 1
             : -1;
}
