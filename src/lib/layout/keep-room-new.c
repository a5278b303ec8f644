/* Rooms that come from no store: from a text, or fresh from what the user chose. */

#include "config.h"

#include "base/keep-error-private.h"
#include "layout/keep-layout-choice-private.h"
#include "layout/keep-room-reader-private.h"
#include "layout/keep-room-text-private.h"
#include "model/keep-room-private.h"
#include "json/keep-json-private.h"

/**
 * keep_room_new_from_text:
 * @text: the content of a JSON room file
 * @profile: a profile
 * @progress: (nullable): follows or cancels the work
 *
 * Reads a room that is not in a file.
 *
 * Returns: (transfer full): the room. A fault's message starts with "line:column: ".
 */
KeepRoom *
keep_room_new_from_text (GBytes *text, KeepProfile *profile, KeepProgress *progress, GError **error)
{
  g_return_val_if_fail (text != NULL, NULL);
  g_return_val_if_fail (KEEP_IS_PROFILE (profile), NULL);

  g_autoptr (KeepSource) source = keep_read_room (text, profile, NULL, progress, error);

  return source != NULL ? keep_room_new_for_source (source, profile) : NULL;
}

/**
 * keep_room_new_blank:
 *
 * Returns: (transfer full): a room with no base, and nothing in it
 */
KeepRoom *
keep_room_new_blank (KeepProfile *profile)
{
  const char *blank = keep_profile_has_games_layout (profile) ? "{}" : "{\"terrain\":[]}";
  g_autoptr (GBytes) text = g_bytes_new_static (blank, strlen (blank));
  g_autoptr (KeepSource) source = keep_read_by_layout (text, profile, NULL, NULL, NULL);

  return keep_room_new_for_source (source, profile);
}

static void
add_string (GString *text, const char *name, const char *value)
{
  if (value != NULL && value[0] != '\0')
    keep_json_append (text, "%s:%s,", name, value);
}

static void
add_seed (GString *text, const char *seed)
{
  g_autofree char *json = seed != NULL && seed[0] != '\0'
                              ? keep_seed_to_json (seed)
                              : g_strdup_printf ("%d", g_random_int_range (1, G_MAXINT32));

  keep_json_append (text, "'seed':%j,", keep_json_wrap (json));
}

static void
add_plugins (GString *text, const char *const *plugins)
{
  if (plugins == NULL || plugins[0] == NULL)
    return;

  keep_json_append (text, "'config':{'plugins':[");
  for (; *plugins != NULL; plugins++)
    keep_json_append (text, "~%s", *plugins);
  keep_json_append (text, "]},");
}

/* Where the game counts `v`, a new room has the newest that the profile lists. */
static gint64
pick_version (KeepProfile *profile)
{
  gint64 newest = -1;
  gint64 listed;

  for (KeepJsonIter iter =
           keep_json_iter (keep_json_member (keep_profile_get_json (profile), "roomVersions"));
       keep_json_iter_next (&iter);)
    if (keep_json_get_int (iter.value, &listed))
      newest = MAX (newest, listed);
  return newest >= 0 ? newest : KEEP_FORMAT_VERSION;
}

static gboolean
check_choice (const char *choice, const char *const *known, const char *complaint, GError **error)
{
  g_autofree char *list = g_strjoinv (", ", (GStrv) known);

  if (choice == NULL || g_strv_contains (known, choice))
    return TRUE;
  /* Translators: a complaint, the user's choice, and the choices that exist. */
  return keep_fail (error, KEEP_ERROR_INVALID, _ ("%s “%s”. Choose from: %s"), complaint, choice,
                    list);
}

static gboolean
add_terrain (GString *text, const KeepRoomSettings *settings, KeepProfile *profile, GError **error)
{
  g_auto (GStrv) names = keep_profile_list_generators (profile);
  const char *name = settings->generator != NULL ? settings->generator : names[0];
  KeepGenerator *games_own = keep_profile_get_generator (profile, name);
  g_autoptr (KeepGenerator) generator =
      games_own != NULL ? g_object_ref (games_own) : keep_generator_new_builtin (name);
  gboolean has_size = settings->width != 0 || settings->height != 0;
  KeepGeneratorInfo info;

  if (!check_choice (name, (const char *const *) names, _ ("There is no generator called"),
                     error) ||
      (games_own == NULL && !check_choice (settings->floor, keep_generator_list_floors (),
                                           _ ("There is no floor called"), error)))
    return FALSE;
  if (has_size && (MIN (settings->width, settings->height) < 1 ||
                   MAX (settings->width, settings->height) > KEEP_MAX_COORDINATE))
    return keep_fail (error, KEEP_ERROR_INVALID,
                      _ ("Each side of a room must be from 1 to 1073741824 tiles"));

  info = *keep_generator_get_info (generator);
  keep_read_size (keep_json_member (keep_profile_get_json (profile), "size"), &info.width,
                  &info.height);
  add_seed (text, settings->seed);
  add_string (text, "gen", name);
  add_string (text, "floor", settings->floor != NULL ? settings->floor : info.floor);
  add_string (text, "genStamp", info.stamp);
  if (has_size || info.width > 0)
    keep_json_append (text, "'size':{'w':%d,'h':%d},",
                      has_size ? (int) settings->width : info.width,
                      has_size ? (int) settings->height : info.height);
  return TRUE;
}

/* A room with only a plain main layer lists none. */
static void
add_layers (GString *text, KeepProfile *profile)
{
  static const char *const members[] = { "name", "opacity", "visible", "locked" };
  g_autoptr (GHashTable) ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GString) list = g_string_new ("[");

  for (KeepJsonIter iter =
           keep_json_iter (keep_json_member (keep_profile_get_json (profile), "layers"));
       keep_json_iter_next (&iter);)
    {
      g_autofree char *id = keep_json_dup_string (keep_json_member (iter.value, "id"));

      if (id == NULL || *id == '\0' || !g_hash_table_add (ids, g_strdup (id)))
        continue;
      keep_json_append (list, "~{'id':%s", id);
      for (gsize i = 0; i < G_N_ELEMENTS (members); i++)
        if (keep_json_member (iter.value, members[i]).text != NULL)
          keep_json_append (list, ",%s:%j", members[i], keep_json_member (iter.value, members[i]));
      keep_json_append (list, g_str_equal (id, KEEP_MAIN_LAYER_ID) ? "}" : ",'terrain':[]}");
    }
  if (list->len > 1 && !g_str_equal (list->str, "[{\"id\":\"" KEEP_MAIN_LAYER_ID "\"}"))
    g_string_append_printf (text, "\"layers\":%s],", list->str);
}

/**
 * keep_room_new:
 * @settings: what the room is to be
 * @profile: a profile
 *
 * Makes a room in memory, as `tilekeep new` does.
 *
 * Returns: (transfer full): an untouched world. It gets its id when it is first saved.
 */
KeepRoom *
keep_room_new (const KeepRoomSettings *settings, KeepProfile *profile, GError **error)
{
  g_return_val_if_fail (settings != NULL, NULL);
  g_return_val_if_fail (KEEP_IS_PROFILE (profile), NULL);

  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GBytes) bytes = NULL;
  KeepRoom *self;

  keep_json_append (text, "{'v':%l,'id':'untitled',", pick_version (profile));
  add_string (text, "name", settings->name);
  keep_json_append (text, "'persistent':%b,", !settings->temporary);
  if (!add_terrain (text, settings, profile, error))
    return NULL;
  add_string (text, "mode", settings->mode);
  add_plugins (text, settings->plugins);
  if (keep_profile_get_version (profile, "terrain", FALSE) > 1)
    keep_json_append (text, "'terrainRv':%l,",
                      keep_profile_get_version (profile, "terrain", FALSE));
  keep_json_append (text, "'terrain':[],");
  add_layers (text, profile);
  keep_json_append (text, "'entities':[]}");

  bytes = g_string_free_to_bytes (g_steal_pointer (&text));
  self = keep_room_new_from_text (bytes, profile, NULL, error);
  if (self != NULL)
    self->is_new = TRUE;
  return self;
}
