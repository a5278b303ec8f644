#include "config.h"

#include "guess/keep-guess-players-private.h"
#include "guess/keep-guess-private.h"
#include "guess/keep-guessed-kind-private.h"
#include "json/keep-json-private.h"

#define PLAYER_WORDS "player hero avatar"
#define POSITION_WORDS "x y pos position location coord coordinate row col column tile grid current"
#define BAG_WORDS "inventory inv bag backpack hotbar"
#define STAT_WORDS                                                                                 \
  "hp health mana mp stamina energy hunger thirst xp exp experience gold money coin lives"

/* The member of @object that @field is, or lies in. */
static KeepBranch *
find_member_around (KeepBranch *field, const KeepBranch *object)
{
  while (field != NULL && field->parent != object)
    field = field->parent;
  return field;
}

static gboolean
is_taken (KeepGuess *self, const KeepBranch *member)
{
  for (guint i = 0; i < self->layers->len; i++)
    {
      const KeepCandidate *grid = g_array_index (self->layers, KeepGuessedLayer, i).candidate;

      if (keep_branch_is_within (grid->holder, member))
        return TRUE;
    }
  for (guint i = 0; i < self->kinds->len; i++)
    if (keep_branch_is_within (keep_guess_get_kind (self, i)->records, member))
      return TRUE;
  return FALSE;
}

static gboolean
is_players (const char *name)
{
  if (keep_name_has_word (name, "start spawn count num number index turn") ||
      (g_str_has_suffix (name, "s") && keep_name_ends_in (name, PLAYER_WORDS)))
    return FALSE;
  return keep_name_has_word (name, PLAYER_WORDS) ||
         (keep_name_has_word (name, BAG_WORDS " " STAT_WORDS) &&
          keep_name_has_only (name, BAG_WORDS " " STAT_WORDS " max current item slot point"));
}

/* A bare "x" and "y" may as well be the place of a chunk, so those need other signs of a player. */
static KeepPositionFields
find_position (KeepGuess *self, KeepBranch *object, gboolean has_other_signs)
{
  g_autoptr (GArray) positions = keep_list_position_fields (object);
  KeepPositionFields bare = { 0 };

  for (guint i = 0; i < positions->len; i++)
    {
      KeepPositionFields position = g_array_index (positions, KeepPositionFields, i);
      KeepBranch *member =
          find_member_around (position.x != NULL ? position.x : position.text, object);

      if (is_taken (self, member) ||
          !keep_name_has_only (member->name, PLAYER_WORDS " " POSITION_WORDS " p px py world"))
        continue;
      if (keep_name_has_word (member->name, PLAYER_WORDS))
        return position;
      if (has_other_signs && !keep_position_fields_are_set (&bare) &&
          (position.score > 0 || g_str_equal (member->name, "px")))
        bare = position;
    }
  return bare;
}

static void
add_member (KeepGuessedKind *kind, KeepBranch *field)
{
  KeepBranch *member = find_member_around (field, kind->records);

  if (member != NULL && !g_ptr_array_find (kind->members, member, NULL))
    g_ptr_array_add (kind->members, member);
}

static KeepBranch *
get_if_member (const KeepGuessedKind *kind, KeepBranch *field)
{
  return g_ptr_array_find (kind->members, find_member_around (field, kind->records), NULL) ? field
                                                                                           : NULL;
}

static KeepGuessedKind *
match_loose_player (KeepGuess *self, KeepBranch *object)
{
  g_autoptr (KeepGuessedKind) kind = keep_guessed_kind_new (object);
  GPtrArray *members = keep_branch_get_members (object);

  kind->members = g_ptr_array_new ();
  kind->id = kind->name = kind->type = kind->owner = NULL;
  for (guint i = 0; i < members->len; i++)
    {
      KeepBranch *member = members->pdata[i];

      if (!is_players (member->name) || is_taken (self, member))
        continue;
      add_member (kind, member);
      if (member->type == KEEP_JSON_STRING && keep_name_has_word (member->name, "name") &&
          keep_name_has_only (member->name, PLAYER_WORDS " name"))
        kind->name = member;
    }
  kind->position = find_position (self, object, kind->members->len > 0);
  add_member (kind, kind->position.x);
  add_member (kind, kind->position.y);
  add_member (kind, kind->position.text);
  kind->stats = get_if_member (kind, kind->stats);
  for (guint i = kind->inventories->len; i-- > 0;)
    if (get_if_member (kind, g_array_index (kind->inventories, KeepGuessedInventory, i).holder) ==
        NULL)
      g_array_remove_index (kind->inventories, i);
  if (!keep_position_fields_are_set (&kind->position) &&
      (kind->inventories->len == 0 || kind->members->len < 2))
    return NULL;
  return g_steal_pointer (&kind);
}

/* A player whose fields lie among others, at the root or in an object just below it. */
KeepGuessedKind *
keep_find_loose_player (KeepGuess *self)
{
  g_autoptr (GPtrArray) objects =
      g_ptr_array_copy (keep_branch_get_members (self->root), NULL, NULL);
  KeepGuessedKind *player = NULL;

  if (self->root->type != KEEP_JSON_OBJECT || keep_branch_is_keyed (self->root))
    return NULL;
  g_ptr_array_insert (objects, 0, self->root);
  for (guint i = 0; i < objects->len && player == NULL; i++)
    {
      KeepBranch *object = objects->pdata[i];

      if (object->type == KEEP_JSON_OBJECT && keep_branch_count (object) == 1 &&
          !keep_branch_is_keyed (object) &&
          (object == self->root || keep_name_has_only (object->name, "game state save data world")))
        player = match_loose_player (self, object);
    }
  return player;
}

static gboolean
names_player (const char *name)
{
  return keep_name_has_word (name, PLAYER_WORDS) &&
         keep_name_has_only (name, PLAYER_WORDS " is main entity character component controller "
                                                "controlled control input tag marker");
}

/* The first of its values that is a text such as "Player". */
static KeepJson
find_player_value (KeepBranch *field)
{
  for (guint i = 0; field->type == KEEP_JSON_STRING && i < keep_branch_count (field); i++)
    {
      KeepJson value = keep_branch_get (field, i)->value;
      g_autofree char *text =
          value.length < 32 && strchr ("pPhHaA", value.text[MIN (1, value.length - 1)]) != NULL
              ? keep_json_dup_string (value)
              : NULL;

      if (names_player (text))
        return value;
    }
  return KEEP_JSON_NONE;
}

/* Returns whether @field marks players, and by which @value; that is absent if any will do. */
static gboolean
is_marker (KeepBranch *field, const KeepBranch *records, KeepJson *value)
{
  *value = KEEP_JSON_NONE;
  if (names_player (field->name) && field->type == KEEP_JSON_BOOLEAN)
    {
      *value = keep_json_wrap ("true");
      return keep_branch_get_stats (field)->n_distinct == 2 ||
             keep_json_is_true (keep_branch_get_stats (field)->commonest);
    }
  if (names_player (field->name))
    return field->type == KEEP_JSON_OBJECT && 2 * field->n_typed <= records->n_typed;
  if (keep_name_has_only (
          keep_branch_get_nearest_name (field),
          "type kind class tag name id prefab role entity component game object unit actor"))
    *value = find_player_value (field);
  return value->text != NULL;
}

/* The records of @kind that a type, a tag or a component marks as players; NULL if none is. */
KeepGuessedKind *
keep_find_marked_players (const KeepGuessedKind *kind)
{
  g_autoptr (GPtrArray) fields = keep_branch_list_fields (kind->records, 2);

  if (kind->records->name != NULL || kind->records->type != KEEP_JSON_OBJECT)
    return NULL;
  for (guint i = 0; i < fields->len; i++)
    {
      KeepBranch *field = fields->pdata[i];
      KeepGuessedKind *players;
      KeepJson value;

      if (field->type == KEEP_JSON_ARRAY && keep_name_has_only (field->name, "tag component"))
        {
          g_ptr_array_add (fields, keep_branch_get_items (field));
          g_ptr_array_extend (fields, keep_branch_get_members (field->items), NULL, NULL);
        }
      if (!is_marker (field, kind->records, &value))
        continue;
      players = keep_guessed_kind_new (kind->records);
      players->marker = field;
      players->marker_value = value;
      return players;
    }
  return NULL;
}
