/* Any bytes as what a game sends to a server with two rooms, and as what a server sends to a
 * client. Every line that comes back must be JSON, and the rooms must load afterwards. */

#include "config.h"

#include <ftw.h>
#include <glib-unix.h>
#include <stdio.h>
#include <sys/mman.h>

#include "fuzz.h"
#include "remote/keep-live-encoding-private.h"
#include "rpc/keep-rpc-error-private.h"

#define ROOM                                                                                       \
  "{\"v\":1,\"seed\":1,\"gen\":\"empty\",\"terrain\":[[1,1,3],[70,1,4]],"                          \
  "\"entities\":[{\"id\":\"a\",\"persist\":true,\"owner\":\"p\",\"pos\":{\"x\":8,\"y\":8}}],"      \
  "\"players\":[{\"id\":\"p\",\"inventory\":[{\"item\":\"wood\",\"count\":2}]}]}"
/* An unknown method is answered at once, so this marks that all lines before it have been taken. */
#define MARK "\n{\"id\":\"mark\",\"method\":\"mark\"}\n"

typedef struct
{
  KeepHost *host;
  int input[2];
  int output;
  off_t n_read;
  GString *unchecked;
} Server;

static void
try_as_answer (const guint8 *data, size_t size)
{
  g_autoptr (GBytes) bytes = g_bytes_new (data, size);
  g_autofree char *text = g_strndup ((const char *) data, size);
  g_autoptr (GError) error = NULL;
  KeepUnpacker in[3] = { keep_unpacker (bytes), keep_unpacker (bytes), keep_unpacker (bytes) };
  G_GNUC_UNUSED g_autoptr (KeepChunk) chunk = keep_live_unpack_chunk (&in[0], (KeepChunkKey){ 0 });
  KeepJson json;

  keep_record_unref (keep_live_unpack_record (&in[1], bytes));
  keep_live_unpack_spot (&in[2], &(KeepSpot){ 0 });
  keep_live_unpack_summary (&in[2], &(KeepChunkSummary){ 0 });
  if (text != NULL && keep_json_parse (text, -1, &json, NULL))
    keep_set_rpc_error (&error, json);
}

static int
remove_entry (const char *path, const struct stat *info, int type, struct FTW *walk)
{
  return remove (path);
}

static void
write_rooms (const char *folder)
{
  static GBytes *database;
  g_autofree char *json_path = g_build_filename (folder, "farm.json", NULL);
  g_autofree char *sqlite_path = g_build_filename (folder, "cave.sqlite", NULL);

  g_mkdir_with_parents (folder, 0700);
  if (database == NULL)
    {
      g_autoptr (GBytes) text = g_bytes_new_static (ROOM, strlen (ROOM));
      g_autoptr (KeepRoom) room = keep_room_new_from_text (text, get_profile (), NULL, NULL);

      database = keep_snapshot_dup_bytes (keep_room_get_snapshot (room), sqlite_path, NULL, NULL);
    }
  g_file_set_contents (json_path, ROOM, -1, NULL);
  g_file_set_contents (sqlite_path, g_bytes_get_data (database, NULL),
                       (gssize) g_bytes_get_size (database), NULL);
}

static void
assert_rooms_load (const char *folder)
{
  g_auto (GStrv) paths = keep_list_room_files (folder, NULL);

  for (gsize i = 0; paths[i] != NULL; i++)
    {
      g_autoptr (KeepStore) store = keep_store_new (paths[i]);
      g_autoptr (GError) error = NULL;
      g_autoptr (KeepRoom) room = keep_store_load (store, get_profile (), NULL, &error);

      if (room != NULL)
        keep_store_verify (store, NULL, &error);
      g_assert_no_error (error);
    }
}

/* Time flies, so that saves fall due, and no wait for the game's answer takes long. */
static gint64
read_clock (gpointer now)
{
  *(gint64 *) now += G_TIME_SPAN_SECOND / 10;
  return *(gint64 *) now;
}

static void
ignore_log (void)
{
}

/* Checks the lines that have been written since the last call. Returns whether the mark's answer is
 * among them. */
static gboolean
check_output (Server *self)
{
  gboolean has_mark = FALSE;
  char block[4096];
  gssize count;

  do
    {
      count = pread (self->output, block, sizeof block, self->n_read);
      g_assert_cmpint (count, >=, 0);
      g_string_append_len (self->unchecked, block, count);
      self->n_read += count;
    }
  while (count > 0);
  for (const char *end = strchr (self->unchecked->str, '\n'); end != NULL;
       end = strchr (self->unchecked->str, '\n'))
    {
      gssize length = end - self->unchecked->str;
      g_autoptr (GError) error = NULL;
      KeepJson json;

      keep_json_parse (self->unchecked->str, length, &json, &error);
      /* A record may nest as deep as a file allows, and its answer adds a few levels to that. */
      if (!g_error_matches (error, KEEP_ERROR, KEEP_ERROR_LIMIT))
        g_assert_no_error (error);
      has_mark |= error == NULL && keep_json_is_string (keep_json_member (json, "id"), "mark");
      g_string_erase (self->unchecked, 0, length + 1);
    }
  return has_mark;
}

/* Line by line, so that each finds what those before it have made, such as a snapshot. */
static void
send_lines (Server *self, const guint8 *data, size_t size)
{
  for (size_t done = 0; done < size;)
    {
      const guint8 *end = memchr (data + done, '\n', size - done);
      size_t length = end != NULL ? (size_t) (end - data) - done : size - done;

      g_assert_cmpint (write (self->input[1], data + done, length), ==, (gssize) length);
      g_assert_cmpint (write (self->input[1], MARK, strlen (MARK)), ==, strlen (MARK));
      while (!check_output (self))
        {
          keep_host_settle (self->host);
          g_thread_yield ();
        }
      keep_host_settle (self->host);
      done += length + 1;
    }
}

static void
try_as_messages (const char *folder, const guint8 *data, size_t size)
{
  g_autoptr (GString) unchecked = g_string_new (NULL);
  Server server = { .output = memfd_create ("output", MFD_CLOEXEC), .unchecked = unchecked };
  KeepHostSettings settings;
  gint64 now = 0;

  keep_host_settings_init (&settings);
  settings.stops_on_signals = FALSE;
  settings.clock = read_clock;
  settings.clock_data = &now;
  g_assert_true (g_unix_open_pipe (server.input, FD_CLOEXEC, NULL));
  server.host = keep_host_new (folder, get_profile (), &settings);
  g_signal_connect (server.host, "log", G_CALLBACK (ignore_log), NULL);
  keep_host_serve_game (server.host, server.input[0], server.output);
  g_assert_true (keep_host_start (server.host, NULL));
  send_lines (&server, data, size);
  keep_host_stop (server.host, NULL);
  g_object_unref (server.host);
  check_output (&server);
  g_assert_cmpstr (unchecked->str, ==, "");
  close (server.input[0]);
  close (server.input[1]);
  close (server.output);
}

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  static char *home;
  g_autofree char *folder = NULL;

  /* A copy of a room that cannot be saved goes under this folder too. */
  if (home == NULL)
    {
      home = g_dir_make_tmp ("fuzz-protocol-XXXXXX", NULL);
      g_setenv ("XDG_STATE_HOME", home, TRUE);
    }
  folder = g_build_filename (home, "rooms", NULL);
  try_as_answer (data, size);
  write_rooms (folder);
  try_as_messages (folder, data, size);
  assert_rooms_load (folder);
  nftw (home, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
  return 0;
}
