#include "config.h"

#include <dlfcn.h>
#include <locale.h>

#include "support.h"

/* Not g_intern_string(): its table leaks as it grows. */
static const char *
keep_for_good (const char *text)
{
  static GStringChunk *texts;

  if (texts == NULL)
    texts = g_string_chunk_new (4096);
  return g_string_chunk_insert_const (texts, text);
}

const char *
json (const char *text)
{
  g_autofree char *quoted = text != NULL ? g_strdelimit (g_strdup (text), "'", '"') : NULL;

  return quoted != NULL ? keep_for_good (quoted) : NULL;
}

KeepJson
span (const char *text)
{
  KeepJson value;

  assert_ok (keep_json_parse (json (text), -1, &value, &error));
  return value;
}

void
assert_contains (const char *text, const char *part)
{
  if (text == NULL || strstr (text, part) == NULL)
    g_error ("Expected “%s” in: %s", part, text != NULL ? text : "(nothing)");
}

/* Frees @actual. */
void
assert_taken (char *actual, const char *expected)
{
  g_assert_cmpstr (actual, ==, json (expected));
  g_free (actual);
}

/* GLib leaks the names of each test's folders on purpose, so leaks count only within a test. */
static void
count_leaks (gboolean is_counting)
{
  void (*toggle) (void) =
      (void (*) (void)) dlsym (RTLD_DEFAULT, is_counting ? "__lsan_enable" : "__lsan_disable");

  if (toggle != NULL)
    toggle ();
}

typedef struct
{
  GTestFunc plain;
  GTestDataFunc func;
  gconstpointer data;
} Test;

static void
run_test (gconstpointer data)
{
  const Test *test = data;

  count_leaks (TRUE);
  if (test->plain != NULL)
    test->plain ();
  else
    test->func (test->data);
  count_leaks (FALSE);
}

void
add_test (const char *path, GTestFunc func)
{
  g_test_add_data_func_full (path, g_memdup2 (&(Test){ func }, sizeof (Test)), run_test, g_free);
}

void
add_data_test (const char *path, gconstpointer data, GTestDataFunc func)
{
  g_test_add_data_func_full (path, g_memdup2 (&(Test){ NULL, func, data }, sizeof (Test)), run_test,
                             g_free);
}

void
init_tests (int *argc, char ***argv)
{
  count_leaks (FALSE);
  (void) setlocale (LC_ALL, "");
  g_test_init (argc, argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  /* Isolation would hide the database by which gdk-pixbuf knows an image. */
  g_content_type_set_mime_dirs ((const char *const[]){ "/usr/share/mime", NULL });
}

KeepProfile *
builtin_profile (void)
{
  static KeepProfile *profile;

  if (profile == NULL)
    profile = keep_profile_new_builtin ();
  return profile;
}

KeepProfile *
load_profile (const char *text)
{
  return keep_profile_load (write_scratch ("tilekeep.profile", json (text)));
}

KeepRoom *
try_room (const char *text, KeepProfile *profile, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));

  return keep_room_new_from_text (bytes, profile != NULL ? profile : builtin_profile (), NULL,
                                  error);
}

KeepRoom *
load_room (const char *text)
{
  KeepRoom *room;

  assert_ok (room = try_room (json (text), NULL, &error));
  return room;
}

char *
dup_room_text (KeepRoom *room)
{
  g_autoptr (GBytes) text = NULL;

  assert_ok (text = keep_snapshot_dup_text (keep_room_get_snapshot (room), NULL, &error));
  return g_strndup (g_bytes_get_data (text, NULL), g_bytes_get_size (text));
}

/* NULL if there is none. */
char *
dup_value (KeepRoom *room, const char *pointer)
{
  return keep_snapshot_dup_value (keep_room_get_snapshot (room), pointer, NULL);
}

KeepTile
get_edit (KeepRoom *room, gint32 x, gint32 y)
{
  KeepTile tile;

  assert_ok (keep_snapshot_read_edits (keep_room_get_snapshot (room), &(KeepGrid){ x, y, 1, 1, 1 },
                                       &tile, &error));
  return tile;
}

KeepHandle
get_handle (KeepRoom *room, KeepKind kind, guint index)
{
  g_autoptr (GPtrArray) records =
      keep_snapshot_list_records (keep_room_get_snapshot (room), kind, NULL);

  g_assert_cmpuint (index, <, records->len);
  return keep_record_get_handle (records->pdata[index]);
}

void
paint (KeepRoom *room, KeepRect cells, KeepTile tile)
{
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (room, "Paint", NULL);

  assert_ok (keep_transaction_paint (transaction, cells, tile, &error));
  keep_change_set_free (keep_transaction_commit (transaction));
}

void
set (KeepRoom *room, const char *pointer, const char *value)
{
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (room, "Set", NULL);

  assert_ok (keep_transaction_set (transaction, pointer, json (value), &error));
  keep_change_set_free (keep_transaction_commit (transaction));
}

const char *
scratch_path (const char *name)
{
  g_autofree char *path = g_build_filename (g_get_user_data_dir (), "rooms", name, NULL);
  g_autofree char *folder = g_path_get_dirname (path);

  g_assert_no_errno (g_mkdir_with_parents (folder, 0755));
  return keep_for_good (path);
}

const char *
write_scratch (const char *name, const char *text)
{
  assert_ok (g_file_set_contents_full (scratch_path (name), text, -1,
                                       G_FILE_SET_CONTENTS_CONSISTENT, 0644, &error));
  return scratch_path (name);
}

char *
dup_file (const char *path)
{
  char *text;

  assert_ok (g_file_get_contents (path, &text, NULL, &error));
  return text;
}

GBytes *
dup_bytes (const char *path)
{
  char *data;
  gsize size;

  assert_ok (g_file_get_contents (path, &data, &size, &error));
  return g_bytes_new_take (data, size);
}

/* In the storage that @name calls for. */
const char *
write_room (const char *name, KeepRoom *room)
{
  assert_ok (
      keep_write_copy (keep_room_get_snapshot (room), scratch_path (name), TRUE, NULL, &error));
  return scratch_path (name);
}

Opened
open_path (const char *path)
{
  Opened self = { path, keep_store_new (path) };

  assert_ok (self.room = keep_store_load (self.store, NULL, NULL, &error));
  return self;
}

void
close_opened (Opened *self)
{
  g_object_unref (self->store);
  g_object_unref (self->room);
}

gboolean
save (Opened *self, GError **error)
{
  return keep_store_save (self->store, self->room, KEEP_SAVE_CHANGES, NULL, error);
}

/* What the file has at @pointer now, with all of it checked. */
char *
dup_stored (const char *path, const char *pointer)
{
  g_autoptr (KeepRoom) room = NULL;

  assert_ok (room = keep_load_whole (path, builtin_profile (), NULL, &error));
  return dup_value (room, pointer);
}
