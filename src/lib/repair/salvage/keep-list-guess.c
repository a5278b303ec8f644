/* Which list some entries belong to, going by their members. */

#include "config.h"

#include "model/keep-layers.h"
#include "model/keep-part.h"
#include "repair/parser/keep-fixups-private.h"
#include "repair/salvage/keep-list-guess-private.h"
#include "repair/salvage/keep-salvage-private.h"

#define MOST_SAMPLES 64
#define MOST_EDIT_BYTES 65536
/* Fewer bytes cannot have held the end of one list and the name of the next. */
#define SHORTEST_LIST_CHANGE 7
#define LONGEST_PARTIAL_ITEMS 64
/* Fewer ids may differ by chance, and be those of types. */
#define LEAST_DISTINCT_IDS 4
#define LIST(name) KEEP_KIND_BIT (KEEP_KIND_##name)
#define PLACED_THINGS (LIST (STRUCTURES) | LIST (CONTAINERS) | LIST (RESOURCES))
#define WITH_IDS (PLACED_THINGS | LIST (PLAYERS) | LIST (AREAS))

/* The members that our format gives to records with ids. A distinctive one is never an entity's
 * component, so it rules out the entities. */
static const struct
{
  const char *name;
  KeepLists lists;
  gboolean is_distinctive;
} vocabulary[] = {
  { "id", WITH_IDS },
  { "rv", WITH_IDS },
  { "pos", WITH_IDS },
  { "rot", WITH_IDS },
  { "map", WITH_IDS },
  { "name", WITH_IDS },
  { "children", WITH_IDS },
  { "updatedAt", WITH_IDS },
  { "createdAt", WITH_IDS },
  { "owner", PLACED_THINGS | LIST (AREAS) },
  { "type", PLACED_THINGS },
  { "inventory", LIST (PLAYERS) | LIST (CONTAINERS) },
  { "health", LIST (STRUCTURES) },
  { "state", LIST (STRUCTURES) },
  { "size", LIST (AREAS) },
  { "identity", LIST (PLAYERS), TRUE },
  { "survival", LIST (PLAYERS), TRUE },
  { "care", LIST (PLAYERS), TRUE },
  { "lock", LIST (CONTAINERS) },
  { "remaining", LIST (RESOURCES), TRUE },
  { "respawns", LIST (RESOURCES), TRUE },
  { "depletedAt", LIST (RESOURCES), TRUE },
  { "respawnAt", LIST (RESOURCES), TRUE },
  { "origin", LIST (AREAS), TRUE },
  { "entities", LIST (AREAS), TRUE },
};

const char *
keep_list_get_name (KeepProfile *profile, int list)
{
  if (list >= KEEP_LIST_TERRAIN)
    return list == KEEP_LIST_TERRAIN ? "terrain" : "layers";
  return keep_profile_get_kind_name (profile, list);
}

int
keep_list_from_name (KeepProfile *profile, const char *name)
{
  KeepKind kind;

  for (int list = KEEP_LIST_TERRAIN; list <= KEEP_LIST_LAYERS; list++)
    if (g_strcmp0 (keep_list_get_name (profile, list), name) == 0)
      return list;
  return keep_profile_find_kind (profile, name, &kind) ? (int) kind : KEEP_NO_LIST;
}

/* The lists whose names have been met so far. */
KeepLists
keep_salvage_get_named_lists (KeepSalvage *self)
{
  KeepLists lists = 0;
  GHashTableIter iter;
  gpointer name;

  for (g_hash_table_iter_init (&iter, self->names); g_hash_table_iter_next (&iter, &name, NULL);)
    lists |= keep_list_get_bit (keep_list_from_name (self->profile, name));
  return lists;
}

static gboolean
has (KeepJson entry, const char *name)
{
  return keep_json_member (entry, name).text != NULL;
}

static KeepLists
guess_for_record_with_id (KeepJson entry)
{
  KeepLists lists = has (entry, "type") ? PLACED_THINGS : LIST (PLAYERS) | LIST (AREAS);
  gboolean has_own_members = FALSE;
  gboolean is_distinctive = FALSE;

  if (!has (entry, "origin"))
    lists &= ~LIST (AREAS);
  for (KeepJsonIter iter = keep_json_iter (entry); keep_json_iter_next (&iter);)
    {
      gsize i = 0;

      while (i < G_N_ELEMENTS (vocabulary) && !keep_json_is_string (iter.key, vocabulary[i].name))
        i++;
      has_own_members |= i == G_N_ELEMENTS (vocabulary);
      if (i == G_N_ELEMENTS (vocabulary))
        continue;
      is_distinctive |= vocabulary[i].is_distinctive;
      /* A game may give a chest health, so one odd member rules nothing out. */
      if ((lists & vocabulary[i].lists) != 0)
        lists &= vocabulary[i].lists;
    }
  if (has (entry, "inventory") && has (entry, "type"))
    lists |= LIST (CONTAINERS);
  if (has (entry, "sprite") && !has (entry, "type") && !is_distinctive)
    return LIST (ENTITIES);
  return lists | (has_own_members && !is_distinctive ? LIST (ENTITIES) : 0);
}

/* Nothing is known of the members of a game's further kinds. */
static KeepLists
get_further_kinds (KeepProfile *profile)
{
  return (KEEP_KIND_BIT (MIN (keep_profile_count_kinds (profile), KEEP_N_LISTED_KINDS)) - 1) &
         KEEP_GAMES_KINDS;
}

static KeepLists
guess_for_entry (KeepProfile *profile, KeepJson entry)
{
  double number;

  if (keep_json_get_kind (entry) == KEEP_JSON_ARRAY)
    return keep_json_count (entry) == 3 &&
                   keep_json_get_double (keep_json_element (entry, 0), &number)
               ? keep_list_get_bit (KEEP_LIST_TERRAIN)
               : 0;
  /* A stack of an inventory belongs to no list of the room. */
  if (keep_json_get_kind (entry) != KEEP_JSON_OBJECT ||
      (has (entry, "item") && !has (entry, "pos")))
    return 0;
  if (has (entry, "x") && has (entry, "y") && (has (entry, "base") || has (entry, "components")))
    return LIST (CHUNKS);
  if (has (entry, "id") &&
      (keep_json_get_kind (keep_json_member (entry, "terrain")) == KEEP_JSON_ARRAY ||
       keep_json_is_string (keep_json_member (entry, "id"), KEEP_MAIN_LAYER_ID) ||
       (keep_layer_entry_get_type (entry) != KEEP_LAYER_TILES && !has (entry, "pos"))))
    return keep_list_get_bit (KEEP_LIST_LAYERS);
  return (has (entry, "id") ? guess_for_record_with_id (entry) : LIST (ENTITIES)) |
         get_further_kinds (profile);
}

/* The whole @items of a level with their fix-ups, in the brackets of @type. */
GString *
keep_salvage_dup_items (KeepSalvage *self, KeepJson items, char type)
{
  GString *out = g_string_new_len (&type, 1);

  if (items.text != NULL)
    keep_fixups_append_text (self->fixups, items, out, NULL);
  return g_string_append_c (out, (char) (type + 2));
}

/* The entries as a JSON list. Of a long list of edits only the start is copied, which is enough to
 * recognise them. */
static GString *
dup_sample (KeepSalvage *self, KeepJson entries)
{
  if (entries.length > MOST_EDIT_BYTES && entries.text[0] == '[')
    entries.length = MOST_EDIT_BYTES;
  return keep_salvage_dup_items (self, entries, '[');
}

/* The lists that all of @entries could belong to; a few malformed ones do not count.
 * Sets @is_placed if any has a position, which a game's own lists seldom have. */
KeepLists
keep_guess_lists (KeepSalvage *self, KeepJson entries, gboolean *is_placed)
{
  g_autoptr (GString) list = dup_sample (self, entries);
  const char *position =
      keep_part_get_position_pointer (&(KeepPart){ .kind = KEEP_KIND_ENTITIES }, self->profile);
  KeepLists shared = KEEP_ALL_KINDS;
  int balance = 0;

  *is_placed = FALSE;
  for (KeepJsonIter iter = keep_json_iter ((KeepJson){ list->str, list->len });
       iter.index < MOST_SAMPLES && keep_json_iter_next (&iter);)
    {
      KeepLists lists = guess_for_entry (self->profile, iter.value);

      balance += lists != 0 ? 1 : -1;
      shared &= lists != 0 ? lists : KEEP_ALL_KINDS;
      *is_placed |= *position != '\0' && keep_json_lookup (iter.value, position).text != NULL;
    }
  return balance > 0 ? shared : 0;
}

/* Adds each entry's member names, as one text, to @shapes. Returns whether one was there already.
 */
static gboolean
meet_shapes (KeepSalvage *self, KeepJson entries, GHashTable *shapes, gboolean add)
{
  g_autoptr (GString) list = dup_sample (self, entries);

  for (KeepJsonIter iter = keep_json_iter ((KeepJson){ list->str, list->len });
       iter.index < MOST_SAMPLES && keep_json_iter_next (&iter);)
    {
      g_autoptr (GString) shape = g_string_new_len (iter.value.text, 1);

      for (KeepJsonIter member = keep_json_iter (iter.value);
           keep_json_iter_next (&member) && member.key.text != NULL;)
        g_string_append_len (shape, member.key.text, (gssize) member.key.length);
      if (add)
        g_hash_table_add (shapes, g_strdup (shape->str));
      else if (g_hash_table_contains (shapes, shape->str))
        return TRUE;
    }
  return FALSE;
}

/* Whether an entry of each has the same members in the same order, as one program writes one list.
 */
gboolean
keep_entries_look_alike (KeepSalvage *self, KeepJson a, KeepJson b)
{
  g_autoptr (GHashTable) shapes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  return a.text != NULL && b.text != NULL && !meet_shapes (self, a, shapes, TRUE) &&
         meet_shapes (self, b, shapes, FALSE);
}

/* Whether the bytes from @start to @end can have held the end of one member and the next one's
 * name. */
gboolean
keep_gap_may_hide_name (const char *start, const char *end)
{
  gsize n_nuls = 0;

  for (const char *at = start; at < end && n_nuls < SHORTEST_LIST_CHANGE; at++)
    n_nuls += *at == '\0';
  /* Unlike NULs, other damage does not show where it begins and ends. */
  return n_nuls >= SHORTEST_LIST_CHANGE ||
         end - start > (n_nuls > 0 ? LONGEST_PARTIAL_ITEMS : 4 * KEEP_BREAK_MARGIN);
}

/* The digests of the entries' ids; none unless each has one of its own. */
static GHashTable *
collect_ids (KeepJson list)
{
  GHashTable *ids = g_hash_table_new (NULL, NULL);

  for (KeepJsonIter iter = keep_json_iter (list); keep_json_iter_next (&iter);)
    if (!has (iter.value, "id") ||
        !g_hash_table_add (
            ids, GSIZE_TO_POINTER (keep_json_digest (keep_json_member (iter.value, "id"), NULL))))
      {
        g_hash_table_remove_all (ids);
        break;
      }
  return ids;
}

/* Whether two lists, in each of which the ids differ, share one. They are then not parts of one. */
gboolean
keep_entries_repeat_an_id (KeepJson a, KeepJson b)
{
  g_autoptr (GHashTable) first = collect_ids (a);
  g_autoptr (GHashTable) second = collect_ids (b);
  GHashTableIter iter;
  gpointer id;

  if (g_hash_table_size (first) + g_hash_table_size (second) < LEAST_DISTINCT_IDS)
    return FALSE;
  for (g_hash_table_iter_init (&iter, second); g_hash_table_iter_next (&iter, &id, NULL);)
    if (g_hash_table_contains (first, id))
      return TRUE;
  return FALSE;
}
