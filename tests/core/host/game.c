#include "game.h"

void
clear_answer (Answer *self)
{
  g_free (self->result);
  g_clear_error (&self->error);
}

void
on_answer (KeepJson result, const GError *error, gpointer user_data)
{
  clear_answer (user_data);
  *(Answer *) user_data =
      (Answer){ TRUE, keep_json_dup_strict (result), error != NULL ? g_error_copy (error) : NULL };
}

static gint64
read_clock (gpointer game)
{
  return ((Game *) game)->now;
}

static void
on_event (KeepHost *host, KeepHostedRoom *room, const char *name, const char *params, Game *game)
{
  g_string_append_printf (game->events, "%s %s\n", name, params);
  game->n_saves += g_str_equal (name, "chunks.saved");
}

static void
on_log (KeepHost *host, guint level, const char *message, Game *game)
{
  g_string_append_printf (game->events, "%s\n", message);
}

void
dig (Game *game, gint64 x, KeepTile tile)
{
  assert_ok (keep_hosted_room_set_tiles (game->room, NULL, &(KeepEdit){ x, 0, tile }, 1, NULL, NULL,
                                         &error));
}

static gboolean
on_chunk_saving (KeepHost *host, KeepHostedRoom *room, int x, int y, Game *game)
{
  g_assert_true (keep_hosted_room_get_chunk_flags (room, x, y) & KEEP_CHUNK_SAVING);
  game->now += (gint64) (game->slowness * G_USEC_PER_SEC);
  if (game->edits_while_saving)
    dig (game, 1, 9);
  if (game->removed_while_saving != 0)
    keep_hosted_room_remove (room, game->removed_while_saving, NULL, NULL);
  game->edits_while_saving = FALSE;
  game->removed_while_saving = 0;
  return game->vetoes;
}

static char *
encode_heat (KeepHostedRoom *room, gint32 x, gint32 y, gpointer game)
{
  return keep_json_format ("%d", ((Game *) game)->heat);
}

static void
decode_heat (KeepHostedRoom *room, gint32 x, gint32 y, KeepJson value, gpointer game)
{
  gint64 heat = 0;

  keep_json_get_int (value, &heat);
  ((Game *) game)->heat = (int) heat;
}

void
start (Game *game)
{
  g_autoptr (KeepProfile) profile =
      game->profile != NULL ? load_profile (game->profile) : g_object_ref (builtin_profile ());

  g_clear_object (&game->host);
  game->host = keep_host_new (scratch_path ("rooms"), profile, &game->settings);
  g_signal_connect (game->host, "event", G_CALLBACK (on_event), game);
  g_signal_connect (game->host, "log", G_CALLBACK (on_log), game);
  g_signal_connect (game->host, "chunk-saving", G_CALLBACK (on_chunk_saving), game);
  keep_host_add_codec (game->host, "heat", encode_heat, decode_heat, game);
  assert_ok (keep_host_start (game->host, &error));
  game->room = keep_host_get_room (game->host, "farm", NULL);
  game->n_saves = 0;
}

void
pass (Game *game, double seconds)
{
  keep_host_settle (game->host);
  game->now += (gint64) (seconds * G_USEC_PER_SEC);
  keep_host_settle (game->host);
}

/* Lets just less than @seconds pass without a save, and the rest with one. */
void
assert_saves_in (Game *game, double seconds)
{
  guint before = game->n_saves;

  pass (game, seconds - 0.125);
  g_assert_cmpuint (game->n_saves, ==, before);
  pass (game, 0.125);
  g_assert_cmpuint (game->n_saves, ==, before + 1);
}

KeepHandle
put (Game *game, KeepKind kind, KeepHandle handle, const char *record)
{
  KeepPut request = { kind, json (record), handle };

  assert_ok (keep_hosted_room_put (game->room, &request, NULL, NULL, &error));
  return request.handle;
}

/* From the file, not from the server. */
char *
dup_on_disk (Game *game, const char *pointer)
{
  g_autoptr (KeepRoom) room = keep_load_whole (game->path, builtin_profile (), NULL, NULL);

  return dup_value (room, pointer);
}

static void
play (void (*test) (Game *game), gboolean uses_sqlite)
{
  Game game = { .path = scratch_path (uses_sqlite ? "rooms/farm.sqlite" : "rooms/farm.json"),
                .events = g_string_new (NULL) };

  keep_host_settings_init (&game.settings);
  game.settings.uses_sqlite = uses_sqlite;
  game.settings.clock = read_clock;
  game.settings.clock_data = &game;
  start (&game);
  assert_ok (keep_host_create_room (game.host, json ("{'id':'farm'}"), NULL, NULL, &error));
  start (&game);
  test (&game);
  g_object_unref (game.host);
  g_string_free (game.events, TRUE);
}

static void
play_on_json (gconstpointer test)
{
  play (test, FALSE);
}

static void
play_on_sqlite (gconstpointer test)
{
  play (test, TRUE);
}

void
add_for_both (const char *path, void (*test) (Game *game))
{
  g_autofree char *on_json = g_strconcat (path, "/json", NULL);
  g_autofree char *on_sqlite = g_strconcat (path, "/sqlite", NULL);

  add_data_test (on_json, test, play_on_json);
  add_data_test (on_sqlite, test, play_on_sqlite);
}
