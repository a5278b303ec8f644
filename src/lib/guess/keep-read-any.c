/* Opens any sound JSON: by a layout that is known, by a guess, or as a plain tree. */

#include "config.h"

#include "guess/keep-guess-private.h"
#include "guess/keep-layout-text-private.h"
#include "guess/keep-layouts-proposal-private.h"
#include "guess/keep-read-any-private.h"
#include "layout/keep-game-text-private.h"
#include "layout/keep-layout-choice-private.h"
#include "layout/keep-room-text-private.h"
#include "profile/keep-profile-private.h"

static const KeepSourceInfo *
get_info (KeepSource *source)
{
  return KEEP_SOURCE_GET_IFACE (source)->get_info (source);
}

/* What a file that passes as one of our rooms has of our members. */
typedef struct
{
  KeepJson terrain;
  gboolean has_seed;
  gboolean has_version;
  gboolean has_generator; /* one that we know, or a stamp */
  gboolean has_own;       /* any member that hardly another format has beside a seed */
  gboolean has_foreign;   /* any member that our format does not have */
} Signs;

static void
note_member (Signs *self, KeepJson key, KeepJson value, KeepProfile *profile)
{
  static const char *const own[] = { "terrain",    "layers",  "v",     "gen", "genStamp",
                                     "persistent", "persist", "tiled", NULL };
  static const char *const common[] = { "seed", "id",     "name",  "size", "floor",
                                        "mode", "config", "saved", NULL };
  g_autofree char *name = keep_json_dup_key (key);
  KeepKind kind;

  if (g_strv_contains (own, name) || keep_profile_find_kind (profile, name, &kind))
    self->has_own = TRUE;
  else if (g_str_equal (name, "world") || g_str_equal (name, "map"))
    self->has_foreign |= keep_json_get_kind (value) != KEEP_JSON_OBJECT;
  else
    self->has_foreign |= !g_strv_contains (common, name);
}

/* Reads the signs in one pass, since the header of a game's file may be most of that file. */
static Signs
read_signs (const char *header, KeepProfile *profile)
{
  g_auto (GStrv) known = keep_profile_list_generators (profile);
  Signs signs = { 0 };
  KeepScanner scanner;
  KeepJson key;
  KeepJson value;

  keep_scanner_init (&scanner, header, strlen (header));
  keep_scanner_skip_space (&scanner);
  keep_scanner_enter (&scanner);
  for (gboolean first = TRUE; keep_scanner_next_member (&scanner, first, &key) &&
                              keep_scanner_read_value (&scanner, &value);
       first = FALSE)
    {
      note_member (&signs, key, value, profile);
      if (keep_json_is_string (key, "terrain"))
        signs.terrain = value;
      signs.has_seed |= keep_json_is_string (key, "seed");
      signs.has_version |= keep_json_is_string (key, "v");
      signs.has_generator |= keep_json_is_string (key, "genStamp");
      for (gsize i = 0; keep_json_is_string (key, "gen") && known[i] != NULL; i++)
        signs.has_generator |= keep_json_is_string (value, known[i]);
    }
  return signs;
}

static gboolean
has_more_items (KeepJson list, guint64 count)
{
  for (KeepJsonIter iter = keep_json_iter (list); keep_json_iter_next (&iter);)
    if ((guint64) iter.index >= count)
      return TRUE;
  return FALSE;
}

/* Whether a layout that names terrain has found only records, as in a file of another shape. */
static gboolean
lacks_its_terrain (const KeepGameText *game)
{
  for (guint i = 0; i < game->layout->cells->len; i++)
    if (game->cells[i].is_found)
      return FALSE;
  return game->layout->cells->len > 0;
}

/* Whether a file that passes as one of our rooms may be a game's, whose world we would show empty.
 * Of the overlay, the header has just the entries that are no [x, y, tile]. */
static gboolean
is_doubtful (const KeepSourceInfo *info, KeepProfile *profile, Signs *signs)
{
  if (info->game_text != NULL)
    return !keep_profile_has_games_layout (profile) && info->n_edits == 0 &&
           lacks_its_terrain (info->game_text);
  *signs = read_signs (info->header, profile);
  if (keep_json_get_kind (signs->terrain) == KEEP_JSON_ARRAY)
    return has_more_items (signs->terrain, info->n_edits);
  return keep_json_get_kind (signs->terrain) > KEEP_JSON_NULL ||
         (info->n_edits == 0 && !signs->has_generator);
}

/* Whether the guess places records that our format would not, and none that it would. */
static gboolean
has_other_records (KeepGuess *guess, KeepProfile *profile)
{
  gboolean has_any = FALSE;

  for (guint i = 0; i < guess->kinds->len; i++)
    {
      const KeepGuessedKind *kind = keep_guess_get_kind (guess, i);
      const KeepBranch *list = kind->records->parent;
      g_autofree char *x =
          kind->position.x != NULL ? keep_branch_dup_path (kind->position.x, kind->records) : NULL;
      KeepKind ours;
      gboolean is_ours = list != NULL && list->parent == guess->root &&
                         list->type == KEEP_JSON_ARRAY && list->name != NULL &&
                         keep_profile_find_kind (profile, list->name, &ours);

      if (x != NULL && is_ours &&
          g_strcmp0 (x, keep_profile_get_pointer (profile, ours, KEEP_ROLE_X)) == 0)
        return FALSE;
      has_any |= keep_position_fields_are_set (&kind->position) ||
                 (!is_ours && kind->inventories->len > 0);
    }
  return has_any;
}

/* Whether the guess shows more of a doubtful room than our format does. */
static gboolean
is_better (KeepGuess *guess, const Signs *signs, KeepProfile *profile)
{
  KeepJsonType terrain = keep_json_get_kind (signs->terrain);
  g_autofree char *path =
      guess->terrain != NULL ? keep_branch_dup_path (guess->terrain->holder, NULL) : NULL;

  /* The frozen tiles of our chunks are no layer. */
  if (path != NULL && !g_str_equal (path, "/chunks/*/base"))
    return g_str_has_prefix (path, "/terrain") || !signs->has_generator;
  if (terrain == KEEP_JSON_ARRAY || signs->has_generator)
    return FALSE;
  /* A seed alone does not make a room ours, unless a profile for our format says so. One that only
   * adds to the built-in profile does not. */
  if (signs->has_foreign && !signs->has_own &&
      (keep_profile_get_path (profile) == NULL || profile->games_layouts->len > 0 ||
       keep_names_built_in (profile->json, "blueprints")))
    return TRUE;
  return (terrain > KEEP_JSON_NULL && !signs->has_seed) ||
         (!signs->has_version && has_other_records (guess, profile));
}

static gboolean
is_build (KeepGuess *guess)
{
  KeepBranch *kind = keep_branch_get_member (guess->root, "kind");

  return kind != NULL && keep_json_is_string (keep_branch_get (kind, 0)->value, "build");
}

static KeepSource *
read_by (const char *layout,
         KeepLayoutOrigin origin,
         GBytes *text,
         KeepProfile *profile,
         const char *room,
         KeepProgress *progress,
         GError **error)
{
  g_autoptr (KeepProfile) narrow = keep_profile_new_with_layout (profile, layout, origin, error);

  return narrow != NULL ? keep_read_room (text, narrow, room, progress, error) : NULL;
}

/* As keep_read_room(), but only damaged JSON fails, and a @room that the file does not have. */
KeepSource *
keep_read_any_room (
    GBytes *text, KeepProfile *profile, const char *room, KeepProgress *progress, GError **error)
{
  g_autoptr (GError) fault = NULL;
  g_autoptr (KeepSource) source = keep_read_room (text, profile, room, progress, &fault);
  gboolean lacks_room = g_error_matches (fault, KEEP_ERROR, KEEP_ERROR_NOT_FOUND);
  g_autoptr (KeepGuess) guess = NULL;
  g_autofree char *layout = NULL;
  Signs signs = { 0 };

  if (source != NULL && !is_doubtful (get_info (source), profile, &signs))
    return g_steal_pointer (&source);
  if (source != NULL || lacks_room || g_error_matches (fault, KEEP_ERROR, KEEP_ERROR_NOT_A_ROOM))
    {
      guess = keep_guess_new (text, progress, error);
      if (guess == NULL)
        return NULL;
    }
  if (source != NULL &&
      (get_info (source)->game_text != NULL ? guess->terrain == NULL
                                            : !is_better (guess, &signs, profile)))
    return g_steal_pointer (&source);
  if (guess == NULL || (lacks_room && (guess->terrain == NULL || guess->terrain->rooms == NULL)))
    {
      g_propagate_error (error, g_steal_pointer (&fault));
      return NULL;
    }

  g_clear_object (&source);
  g_clear_error (&fault);
  if (keep_guess_is_save (guess) && !is_build (guess))
    {
      layout = keep_guess_dup_layout (guess);
      g_clear_object (&guess);
      source = read_by (layout, KEEP_LAYOUT_GUESSED, text, profile, room, progress, &fault);
    }
  /* A wrong guess may pass a limit, which is no reason to refuse a sound file. */
  if (source != NULL || g_error_matches (fault, KEEP_ERROR, KEEP_ERROR_NOT_FOUND))
    {
      if (fault != NULL)
        g_propagate_error (error, g_steal_pointer (&fault));
      return g_steal_pointer (&source);
    }
  return read_by ("{}", KEEP_LAYOUT_NONE, text, profile, room, progress, error);
}

/* The layout of @profile that is meant for the guessed file, or NULL. One that merely finds some of
 * its records may be meant for other files. */
char *
keep_guess_dup_saved_layout (KeepGuess *self, KeepProfile *profile)
{
  g_autoptr (KeepSource) source = keep_read_room (self->tree.index.text, profile, NULL, NULL, NULL);
  g_autofree char *guessed = keep_guess_dup_layout (self);
  const char *saved;

  if (source == NULL || get_info (source)->game_text == NULL)
    return NULL;
  saved = keep_profile_get_layout_text (get_info (source)->profile);
  if (get_info (source)->n_edits == 0 &&
      !keep_layout_texts_are_alike (keep_json_wrap (saved), keep_json_wrap (guessed)))
    return NULL;
  return g_strdup (saved);
}
