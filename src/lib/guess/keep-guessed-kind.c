#include "config.h"

#include "guess/keep-guess-private.h"
#include "guess/keep-guessed-kind-private.h"
#include "model/keep-part.h"

#define ID_WORDS "id uid uuid guid"
#define INVENTORY_WORDS                                                                            \
  "inventory inventories inv item bag backpack storage content slot hotbar loot cargo"
#define MOST_INVENTORIES 6

typedef int (*Rate) (KeepBranch *field, KeepBranch *records);

/* The field that @rate likes best, among those that most records have. */
static KeepBranch *
find_best (KeepBranch *records, guint depth, Rate rate)
{
  g_autoptr (GPtrArray) fields = keep_branch_list_fields (records, depth);
  KeepBranch *best = NULL;
  int best_rating = 0;

  for (guint i = 0; i < fields->len; i++)
    {
      KeepBranch *field = fields->pdata[i];
      int rating = field->n_typed > 0 ? rate (field, records) : 0;

      if (rating > best_rating)
        {
          best = field;
          best_rating = rating;
        }
    }
  return best;
}

static gboolean
is_label (const KeepBranch *field)
{
  return field->type == KEEP_JSON_STRING || field->type == KEEP_JSON_NUMBER;
}

static gboolean
is_unique (KeepBranch *field, KeepBranch *records)
{
  const KeepValueStats *stats = keep_branch_get_stats (field);

  /* Two of many thousand may share a hash. */
  return is_label (field) && keep_branch_get_presence (field, records) >= 0.9 &&
         !stats->has_fractions && stats->n_distinct >= stats->n_values - stats->n_values / 1000;
}

/* Whether @field is the record's own and not a reference: "PlayerId" is the id among the players,
 * and only there. */
static gboolean
is_own (const KeepBranch *field, const KeepBranch *records, const char *words)
{
  g_autofree char *all =
      g_strconcat (words, " entity object instance unique record display user nick", NULL);

  return keep_name_ends_in (field->name, words) &&
         (keep_name_has_only (field->name, all) ||
          keep_names_share_word (field->name, keep_branch_get_nearest_name (records)));
}

static int
rate_id (KeepBranch *field, KeepBranch *records)
{
  if (!is_own (field, records, ID_WORDS) || keep_name_has_word (field->name, "type kind owner") ||
      !is_unique (field, records))
    return 0;
  return 1 + keep_name_has_only (field->name, ID_WORDS);
}

static int
rate_name (KeepBranch *field, KeepBranch *records)
{
  static const char words[] = "name username displayname nickname nick title label";

  if (field->type != KEEP_JSON_STRING || !is_own (field, records, words) ||
      keep_name_has_word (field->name, "type class file"))
    return 0;
  return 1 + keep_name_has_word (field->name, "name username displayname");
}

static int
rate_type (KeepBranch *field, KeepBranch *records)
{
  static const char words[] = "type kind class species prefab blueprint";

  /* An id that several records share says what they are. */
  if (field->type == KEEP_JSON_STRING && keep_name_has_only (field->name, "id"))
    return keep_branch_get_stats (field)->n_distinct < 0.8 * field->n_typed;
  if (!is_label (field) || !keep_name_has_word (field->name, words) ||
      keep_branch_get_presence (field, records) < 0.5)
    return 0;
  if (keep_name_has_only (field->name, words))
    return 3;
  return 1 + keep_names_share_word (field->name, keep_branch_get_nearest_name (records));
}

static int
rate_owner (KeepBranch *field, KeepBranch *records)
{
  if (!is_label (field) || rate_id (field, records) > 0 || rate_name (field, records) > 0)
    return 0;
  if (keep_name_has_word (field->name, "owner owned"))
    return 2;
  return keep_name_has_word (field->name, "user player") &&
         keep_name_has_only (field->name, "user player id");
}

static int
rate_stats (KeepBranch *field, KeepBranch *records)
{
  GPtrArray *members = field->type == KEEP_JSON_OBJECT ? keep_branch_get_members (field) : NULL;
  int rating = members != NULL && keep_name_has_word (field->name, "stat vital attribute need");

  for (guint i = 0; members != NULL && i < members->len; i++)
    if (((KeepBranch *) members->pdata[i])->type == KEEP_JSON_NUMBER &&
        keep_name_has_only (((KeepBranch *) members->pdata[i])->name, "health hp hunger stamina"))
      return rating + 2;
  return rating;
}

static int
rate_item (KeepBranch *field, KeepBranch *slots)
{
  if (slots->type == KEEP_JSON_ARRAY)
    return field->type == KEEP_JSON_STRING ? 2 : field->type == KEEP_JSON_NUMBER;
  if (!is_label (field) ||
      (field->parent != slots && !keep_name_has_word (field->parent->name, "item type")) ||
      !keep_name_has_only (field->name,
                           "item id name type kind key object block resource def itemid"))
    return 0;
  if (keep_name_has_word (field->name, "item itemid"))
    return 5 + !keep_name_has_word (field->name, "type");
  if (field->type == KEEP_JSON_STRING)
    return keep_name_has_word (field->name, "id") ? 4
                                                  : 2 + keep_name_has_word (field->name, "name");
  return 1;
}

static int
rate_count (KeepBranch *field, KeepBranch *slots)
{
  if (field->type != KEEP_JSON_NUMBER)
    return 0;
  if (slots->type == KEEP_JSON_ARRAY)
    return field != find_best (slots, 1, rate_item);
  if (keep_rate_count_name (field->name) > 0)
    return 1 + keep_rate_count_name (field->name);
  /* These are too doubtful to count in a slot that no layout describes. */
  if (keep_name_has_only (
          field->name,
          "c q ct qt qtd total copies owned cantidad quantidade quantite anzahl menge"))
    return 1;
  return keep_name_has_word (field->name, "count amount quantity stack number num") &&
         keep_name_has_only (field->name,
                             "count amount quantity stack size number num item current of");
}

static gboolean
match_inventory (KeepBranch *holder, KeepGuessedInventory *inventory)
{
  KeepBranch *slots = keep_branch_get_items (holder);

  *inventory = (KeepGuessedInventory){ holder, slots };
  if (slots->n_typed == 0)
    return TRUE;
  if (slots->n_typed + slots->n_nulls < 0.8 * keep_branch_count (slots))
    return FALSE;
  if (!keep_branch_is_container (slots))
    return slots->type == KEEP_JSON_STRING ||
           (slots->type == KEEP_JSON_NUMBER && holder->type == KEEP_JSON_OBJECT);
  inventory->item = find_best (slots, slots->type == KEEP_JSON_OBJECT ? 2 : 1, rate_item);
  inventory->count = find_best (slots, 1, rate_count);
  return inventory->item != NULL || (inventory->count != NULL && holder->type == KEEP_JSON_OBJECT);
}

static gboolean
has_inventory_member (KeepBranch *field)
{
  GPtrArray *members = field->type == KEEP_JSON_OBJECT ? keep_branch_get_members (field) : NULL;

  for (guint i = 0; members != NULL && i < members->len; i++)
    if (keep_branch_is_container (members->pdata[i]) &&
        keep_name_has_only (((KeepBranch *) members->pdata[i])->name, INVENTORY_WORDS))
      return TRUE;
  return FALSE;
}

static void
find_inventories (KeepGuessedKind *self)
{
  g_autoptr (GPtrArray) fields = keep_branch_list_fields (self->records, 3);

  for (guint i = 0; i < fields->len && self->inventories->len < MOST_INVENTORIES; i++)
    {
      KeepBranch *field = fields->pdata[i];
      gboolean is_nested = FALSE;
      KeepGuessedInventory inventory;

      for (guint k = 0; k < self->inventories->len; k++)
        is_nested |= keep_branch_is_within (
            field, g_array_index (self->inventories, KeepGuessedInventory, k).holder);
      if (!is_nested && keep_branch_is_container (field) &&
          keep_name_has_word (field->name, INVENTORY_WORDS) &&
          !keep_name_has_word (field->name,
                               "id equipped selected held active current size max pos position") &&
          !g_str_has_suffix (field->name, "tem") && !has_inventory_member (field) &&
          match_inventory (field, &inventory))
        g_array_append_val (self->inventories, inventory);
    }
}

/* In a world seen from above in three dimensions, y is the height and stays the same. */
static void
choose_ground_axes (KeepPositionFields *position)
{
  if (position->z != NULL && keep_branch_get_stats (position->y)->n_distinct == 1 &&
      keep_branch_get_stats (position->z)->n_distinct > 2)
    *position = (KeepPositionFields){ position->x, position->z, position->y };
}

KeepGuessedKind *
keep_guessed_kind_new (KeepBranch *records)
{
  KeepGuessedKind *self = g_new0 (KeepGuessedKind, 1);

  self->records = records;
  self->units = 1;
  self->inventories = g_array_new (FALSE, FALSE, sizeof (KeepGuessedInventory));
  keep_find_position_fields (records, &self->position);
  choose_ground_axes (&self->position);
  find_inventories (self);
  if (records->type == KEEP_JSON_ARRAY)
    {
      self->type = find_best (records, 1, rate_item);
      return self;
    }
  self->id = find_best (records, 1, rate_id);
  self->name = find_best (records, 1, rate_name);
  self->type = find_best (records, 1, rate_type);
  self->owner = find_best (records, 1, rate_owner);
  self->stats = find_best (records, 1, rate_stats);
  return self;
}

void
keep_guessed_kind_free (KeepGuessedKind *self)
{
  g_free (self->kind);
  g_clear_pointer (&self->members, g_ptr_array_unref);
  g_array_unref (self->inventories);
  g_free (self);
}

static int
rate_room_id (KeepBranch *field, KeepBranch *rooms)
{
  if (!keep_name_has_only (field->name, ID_WORDS " name title key " KEEP_ROOM_WORDS) ||
      !is_unique (field, rooms) || field->longest > 100)
    return 0;
  return 1 + (field->type == KEEP_JSON_STRING) *
                 (1 + keep_name_has_word (field->name, "name " KEEP_ROOM_WORDS));
}

/* The member that tells rooms in a list apart; NULL if their key or index must. */
KeepBranch *
keep_find_room_id (KeepBranch *rooms)
{
  if (rooms->type != KEEP_JSON_OBJECT || rooms->parent->type == KEEP_JSON_OBJECT)
    return NULL;
  return find_best (rooms, 1, rate_room_id);
}

/* The member in which records that lie outside the rooms name theirs. */
KeepBranch *
keep_find_room_field (KeepBranch *records, KeepBranch *rooms, KeepBranch *room_id)
{
  g_autoptr (GHashTable) ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GPtrArray *members = keep_branch_get_members (records);
  KeepBranch *named = room_id != NULL ? room_id : rooms;

  for (guint i = 0; i < keep_branch_count (named); i++)
    {
      const KeepSample *room = keep_branch_get (named, i);
      char *id = keep_json_dup_text (room_id != NULL ? room->value : room->key);

      g_hash_table_add (ids, id != NULL ? id : g_strdup_printf ("%u", room->index));
    }
  for (guint i = 0; i < members->len; i++)
    {
      KeepBranch *field = members->pdata[i];
      g_autofree char *usual = is_label (field) && keep_name_has_only (field->name, KEEP_ROOM_WORDS
                                                                       " id name current in")
                                   ? keep_json_dup_text (keep_branch_get_stats (field)->commonest)
                                   : NULL;

      /* A "level" that is a number is more often a rank than a room. */
      if (usual != NULL && keep_name_has_word (field->name, KEEP_ROOM_WORDS) &&
          (field->type == KEEP_JSON_STRING || !keep_name_has_only (field->name, "level")) &&
          keep_branch_get_presence (field, records) == 1 &&
          (g_hash_table_contains (ids, usual) ||
           (field->type == KEEP_JSON_STRING && rooms->total > keep_branch_count (rooms))))
        return field;
    }
  return NULL;
}
