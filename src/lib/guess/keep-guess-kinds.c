#include "config.h"

#include "guess/keep-guess-kinds-private.h"
#include "guess/keep-guess-players-private.h"
#include "guess/keep-guess-private.h"
#include "guess/keep-guessed-kind-private.h"

#define DEEPEST 8
#define MOST_KINDS 64
#define LONGEST_NAME 48

#define PEOPLE_WORDS "player hero heroes avatar user character party"
#define THING_WORDS                                                                                \
  "player entity entities enemy enemies mob npc monster unit creature animal actor container "     \
  "chest"
#define NOT_RECORD_WORDS                                                                           \
  "camera spawn explored visited visible revealed seen path point waypoint history log tileset "   \
  "layer setting config option window viewport cursor mouse texture sprite animation frame "       \
  "inventory hotbar slot equipment stat"

/* A name like @wanted that is in lower case, safe in a command, and not yet in @taken, to which it
 * is added. */
char *
keep_dup_free_name (const char *wanted, GHashTable *taken)
{
  g_autofree char *lower = g_utf8_strdown (wanted, -1);
  g_autoptr (GString) stem = g_string_new (NULL);
  char *name;

  for (const char *at = lower; *at != '\0' && stem->len < LONGEST_NAME; at = g_utf8_next_char (at))
    if (g_unichar_isalnum (g_utf8_get_char (at)))
      g_string_append_unichar (stem, g_utf8_get_char (at));
    else if (stem->len > 0)
      g_string_append_c (stem, *at == '-' ? '-' : '_');
  if (stem->len == 0 || g_ascii_isdigit (stem->str[0]))
    g_string_prepend (stem, "list");
  name = g_strdup (stem->str);
  for (guint number = 2; g_hash_table_contains (taken, name); number++)
    {
      g_free (name);
      name = g_strdup_printf ("%s%u", stem->str, number);
    }
  g_hash_table_add (taken, name);
  return name;
}

/* A list called "data" goes by the name beside it, as in a database's dump. */
static char *
dup_own_name (const KeepBranch *records)
{
  const KeepBranch *named = records;
  KeepBranch *label;

  while (named != NULL && named->name != keep_branch_get_nearest_name (records))
    named = named->parent;
  if (named == NULL || named->name == NULL)
    return g_strdup ("records");
  if (!keep_name_has_only (named->name, "data list value entry entries row"))
    return g_strdup (named->name);
  label = keep_branch_get_member (named->parent, "name");
  if (label != NULL && label->type == KEEP_JSON_STRING && keep_branch_count (label) == 1 &&
      named->parent->parent != NULL)
    return keep_json_dup_string (keep_branch_get (label, 0)->value);
  return keep_branch_get_nearest_name (named->parent) != NULL ? dup_own_name (named->parent)
                                                              : g_strdup (named->name);
}

/* How surely the name of @records says that they are the players; 0 for not at all. A list of
 * "characters" may as well be the game's own. */
static int
rate_as_people (const KeepBranch *records)
{
  g_autofree char *name = dup_own_name (records);

  if (!keep_name_has_word (name, PEOPLE_WORDS) ||
      !keep_name_has_only (name, PEOPLE_WORDS " save saved data info state main local list my all "
                                              "pos position"))
    return 0;
  if (keep_name_has_word (name, "player"))
    return 2 + !keep_name_has_word (name, "pos position") + (records->name == NULL);
  return records->name != NULL || !keep_name_has_word (name, "character");
}

static gboolean
is_terrain (KeepGuess *self, const KeepBranch *branch)
{
  for (guint i = 0; i < self->layers->len; i++)
    if (g_array_index (self->layers, KeepGuessedLayer, i).candidate->holder == branch)
      return TRUE;
  return FALSE;
}

static gboolean
holds_terrain (KeepGuess *self, const KeepBranch *branch)
{
  return self->terrain != NULL && keep_branch_is_within (self->terrain->holder, branch);
}

/* Whether its objects have much the same members, as the records of one kind do. */
static gboolean
are_alike (KeepBranch *items)
{
  GPtrArray *members = keep_branch_get_members (items);
  guint n_common = 0;

  for (guint i = 0; i < members->len; i++)
    n_common += keep_branch_count (members->pdata[i]) >= 0.9 * items->n_typed;
  return n_common > 0 && 2 * n_common >= items->longest;
}

/* Whether @holder is an object such as {"Ana": {…}, "Bo": {…}}, whose keys the program did not
 * choose. */
static gboolean
is_keyed_by_name (KeepBranch *holder)
{
  gboolean is_plural = holder->name != NULL && g_str_has_suffix (holder->name, "s") &&
                       !keep_name_has_word (holder->name, "component");
  KeepBranch *items;
  KeepPositionFields position;

  if (holder->type != KEEP_JSON_OBJECT || holder->name == NULL ||
      holder->longest < (is_plural ? 1 : 3))
    return FALSE;
  items = keep_branch_get_items (holder);
  if (items->type != KEEP_JSON_OBJECT || items->n_typed < keep_branch_count (items) ||
      keep_branch_get_member (holder, "player") != NULL ||
      keep_branch_get_member (holder, "Player") != NULL ||
      (!is_plural && keep_find_position_fields (holder, &position)))
    return FALSE;
  return are_alike (items) || (is_plural && keep_name_has_only (holder->name, THING_WORDS));
}

static gboolean
is_worth_listing (const KeepGuessedKind *kind)
{
  KeepBranch *records = kind->records;

  if (records->type == KEEP_JSON_ARRAY)
    return records->name == NULL && kind->type != NULL &&
           keep_position_fields_are_set (&kind->position);
  if (rate_as_people (records) > 0)
    return records->name == NULL || !g_str_has_suffix (records->name, "s");
  if (records->name == NULL)
    return keep_position_fields_are_set (&kind->position) || kind->id != NULL ||
           kind->inventories->len > 0 ||
           keep_name_has_only (keep_branch_get_nearest_name (records), THING_WORDS);
  /* An object on its own is a record only if it has more than a position. */
  return records->parent->type == KEEP_JSON_OBJECT &&
         keep_position_fields_are_set (&kind->position) && kind->position.score >= 18 &&
         (kind->name != NULL || kind->type != NULL || kind->stats != NULL ||
          kind->inventories->len > 0 || keep_branch_get_member (records, "health") != NULL ||
          keep_branch_get_member (records, "hp") != NULL);
}

static void search (KeepGuess *self, KeepBranch *branch);

static void
search_members (KeepGuess *self, KeepBranch *branch)
{
  GPtrArray *members = keep_branch_get_members (branch);

  for (guint i = 0; i < members->len; i++)
    search (self, members->pdata[i]);
}

/* On the way to the terrain, items are taken together only if its own path does so. */
static void
search_inside (KeepGuess *self, KeepBranch *branch)
{
  gboolean is_collection =
      branch->type == KEEP_JSON_ARRAY || keep_branch_is_keyed (branch) || is_keyed_by_name (branch);

  if (holds_terrain (self, branch))
    is_collection = branch->items != NULL && holds_terrain (self, branch->items);
  if (is_collection)
    search (self, keep_branch_get_items (branch));
  else
    search_members (self, branch);
}

static gboolean
has_placed_kind (KeepGuess *self, guint from)
{
  for (guint i = from; i < self->kinds->len; i++)
    if (keep_position_fields_are_set (&keep_guess_get_kind (self, i)->position))
      return TRUE;
  return FALSE;
}

/* One record cannot lie within another, so those with a position are preferred. */
static void
search (KeepGuess *self, KeepBranch *branch)
{
  g_autoptr (KeepGuessedKind) kind = NULL;
  guint n_before = self->kinds->len;

  if (keep_branch_count (branch) == 0 && branch->parent->type == KEEP_JSON_ARRAY &&
      keep_name_has_only (branch->parent->name, THING_WORDS))
    g_ptr_array_add (self->kinds, keep_guessed_kind_new (branch));
  if (!keep_branch_is_container (branch) || is_terrain (self, branch) || n_before >= MOST_KINDS ||
      keep_branch_count_steps (branch, NULL) > DEEPEST ||
      (keep_name_has_word (branch->name, NOT_RECORD_WORDS) && !holds_terrain (self, branch)))
    return;

  if (branch->parent != NULL && !holds_terrain (self, branch) && branch->longest > 0 &&
      !keep_branch_is_keyed (branch) && !is_keyed_by_name (branch))
    kind = keep_guessed_kind_new (branch);
  if (kind != NULL && !is_worth_listing (kind))
    g_clear_pointer (&kind, keep_guessed_kind_free);
  if (kind == NULL || (!keep_position_fields_are_set (&kind->position) &&
                       rate_as_people (branch) == 0 && kind->inventories->len == 0))
    search_inside (self, branch);
  if (kind != NULL && !has_placed_kind (self, n_before))
    {
      g_ptr_array_set_size (self->kinds, (int) n_before);
      g_ptr_array_add (self->kinds, g_steal_pointer (&kind));
    }
}

static KeepGuessedKind *
find_named_people (KeepGuess *self)
{
  KeepGuessedKind *people = NULL;

  for (guint i = 0; i < self->kinds->len; i++)
    if (rate_as_people (keep_guess_get_kind (self, i)->records) >
        (people != NULL ? rate_as_people (people->records) : 0))
      people = keep_guess_get_kind (self, i);
  return people;
}

/* Such as "farmer": the one record at the root that is alone and has both a position and goods. */
static KeepGuessedKind *
find_protagonist (KeepGuess *self)
{
  KeepGuessedKind *found = NULL;

  for (guint i = 0; i < self->kinds->len; i++)
    {
      KeepGuessedKind *kind = keep_guess_get_kind (self, i);

      if (kind->records->name == NULL || kind->records->parent != self->root ||
          !keep_position_fields_are_set (&kind->position) || kind->inventories->len == 0 ||
          keep_name_has_word (kind->records->name, THING_WORDS " shop store box merchant"))
        continue;
      if (found != NULL)
        return NULL;
      found = kind;
    }
  return found;
}

/* The kind that is the players, which may be a new one; NULL if there is none. */
static KeepGuessedKind *
find_people (KeepGuess *self)
{
  KeepGuessedKind *named = find_named_people (self);
  g_autoptr (KeepGuessedKind) lone_position = NULL;
  KeepGuessedKind *people = NULL;
  guint index;

  if (named != NULL && !keep_name_has_word (named->records->name, "pos position"))
    return named;
  /* An object called "playerPos" is only one member of the player. */
  if (g_ptr_array_find (self->kinds, named, &index))
    lone_position = g_ptr_array_steal_index (self->kinds, index);
  for (guint i = 0; i < self->kinds->len && people == NULL && lone_position == NULL; i++)
    people = keep_find_marked_players (keep_guess_get_kind (self, i));
  if (people == NULL)
    people = keep_find_loose_player (self);
  if (people == NULL)
    people = g_steal_pointer (&lone_position);
  /* An object that is one record already needs no members picked. */
  for (guint i = 0; i < self->kinds->len && people != NULL && people->members != NULL; i++)
    if (keep_guess_get_kind (self, i)->records == people->records)
      {
        keep_guessed_kind_free (people);
        return keep_guess_get_kind (self, i);
      }
  if (people == NULL)
    return find_protagonist (self);
  g_ptr_array_insert (self->kinds, 0, people);
  return people;
}

void
keep_guess_find_kinds (KeepGuess *self)
{
  g_autoptr (GHashTable) taken = g_hash_table_new (g_str_hash, g_str_equal);
  KeepBranch *rooms = self->terrain != NULL ? self->terrain->rooms : NULL;
  KeepGuessedKind *people;

  g_clear_pointer (&self->kinds, g_ptr_array_unref);
  self->kinds = g_ptr_array_new_with_free_func ((GDestroyNotify) keep_guessed_kind_free);
  self->room_id = rooms != NULL ? keep_find_room_id (rooms) : NULL;
  search (self, self->root);
  people = find_people (self);
  if (people != NULL)
    people->kind = keep_dup_free_name ("players", taken);
  g_hash_table_add (taken, (char *) "terrain");
  for (guint i = 0; i < self->kinds->len; i++)
    {
      KeepGuessedKind *kind = keep_guess_get_kind (self, i);
      g_autofree char *name = dup_own_name (kind->records);

      if (kind != people)
        kind->kind = keep_dup_free_name (name != NULL ? name : "", taken);
      if (rooms != NULL && kind->members == NULL && !keep_branch_is_within (kind->records, rooms))
        kind->room = keep_find_room_field (kind->records, rooms, self->room_id);
    }
}
