/* The files that a Tiled file names. They are only ever read. */

#include "config.h"

#include "formats/tiled/keep-tiled-paths-private.h"
#include "formats/tiled/keep-tiled-tree-private.h"

/* How a file in @folder names @path. Both are absolute. */
char *
keep_path_dup_relative (const char *path, const char *folder)
{
  g_autofree char *common = g_strconcat (folder, "/", NULL);
  g_autofree char *whole = g_strconcat (path, "/", NULL);
  g_autoptr (GString) relative = g_string_new (NULL);

  while (strlen (common) > 1 && !g_str_has_prefix (whole, common))
    {
      common[strlen (common) - 1] = '\0';
      strrchr (common, '/')[1] = '\0';
      g_string_append (relative, "../");
    }
  /* A file that shares only the root with the folder is unlikely to move with it, so its path stays
   * absolute. */
  if (strlen (common) <= 1)
    return g_strdup (path);
  g_string_append (relative, whole + strlen (common));
  return relative->len > 0 ? g_strndup (relative->str, relative->len - 1) : g_strdup (".");
}

/* An address, a resource of Qt, or a path on Windows. */
static gboolean
is_foreign (const char *name)
{
  return name[strcspn (name, ":/")] == ':';
}

/* @name as a file in @from has it, for a file in @to. Without @from it is absolute already, and
 * without @to it becomes so. */
char *
keep_path_dup_moved (const char *name, const char *from, const char *to)
{
  g_autofree char *absolute = NULL;

  if (*name == '\0' || is_foreign (name))
    return g_strdup (name);
  absolute = g_canonicalize_filename (name, from != NULL ? from : "/");
  return to != NULL ? keep_path_dup_relative (absolute, to) : g_steal_pointer (&absolute);
}

/* Likewise for the member @name, if it is a text. */
void
keep_tiled_move_path (JsonObject *object, const char *name, const char *from, const char *to)
{
  const char *path = keep_tiled_get_text (object, name, NULL);
  g_autofree char *moved = path != NULL ? keep_path_dup_moved (path, from, to) : NULL;

  if (moved != NULL)
    json_object_set_string_member (object, name, moved);
}

static void
move_own_paths (JsonObject *object, const char *role, gpointer user_data)
{
  const char *const *folders = user_data;

  if (keep_is_one_of (role, "tilesets tileset tiles layers"))
    keep_tiled_move_path (object, "image", folders[0], folders[1]);
  if (keep_is_one_of (role, "tilesets tileset"))
    keep_tiled_move_path (object, "source", folders[0], folders[1]);
  if (g_str_equal (role, "objects"))
    keep_tiled_move_path (object, "template", folders[0], folders[1]);
  if (g_str_equal (role, "properties") && keep_tiled_is_text (object, "type", "file"))
    keep_tiled_move_path (object, "value", folders[0], folders[1]);
  keep_tiled_move_path (
      keep_tiled_get_object (keep_tiled_get_object (object, "editorsettings"), "export"), "target",
      folders[0], folders[1]);
}

/* Likewise for every path in @object, which is a @role as in keep_tiled_walk(). */
void
keep_tiled_move_paths (JsonObject *object, const char *role, const char *from, const char *to)
{
  keep_tiled_walk (object, role, move_own_paths, (const char *[]){ from, to });
}

/* The image that an address of the form "data:image/png;base64,…" holds; NULL for any other name.
 */
GBytes *
keep_tiled_dup_embedded_image (const char *name)
{
  gsize size = 0;
  guchar *data = g_str_has_prefix (name, "data:image/") && strchr (name, ',') != NULL
                     ? g_base64_decode (strchr (name, ',') + 1, &size)
                     : NULL;

  return data != NULL ? g_bytes_new_take (data, size) : NULL;
}

/* A size of zero stops the loader before it allocates. */
static void
note_size (GdkPixbufLoader *loader, int width, int height, int *size)
{
  size[0] = width;
  size[1] = height;
  gdk_pixbuf_loader_set_size (loader, 0, 0);
}

static void
measure_bytes (GBytes *image, int size[2])
{
  g_autoptr (GdkPixbufLoader) loader = gdk_pixbuf_loader_new ();

  g_signal_connect (loader, "size-prepared", G_CALLBACK (note_size), size);
  if (g_bytes_get_size (image) > 0)
    gdk_pixbuf_loader_write_bytes (loader, image, NULL);
  gdk_pixbuf_loader_close (loader, NULL);
}

/* Gives @owner the real size of its image, which Tiled too trusts over the one that a file states.
 * Returns whether the image could be read. */
gboolean
keep_tiled_measure_image (JsonObject *owner, const char *folder)
{
  g_autofree char *path =
      keep_path_dup_moved (keep_tiled_get_text (owner, "image", ""), folder, NULL);
  g_autoptr (GBytes) embedded = keep_tiled_dup_embedded_image (path);
  int size[2] = { 0 };

  if (embedded != NULL)
    measure_bytes (embedded, size);
  else if (g_file_test (path, G_FILE_TEST_IS_REGULAR))
    gdk_pixbuf_get_file_info (path, &size[0], &size[1]);
  if (size[0] <= 0 || size[1] <= 0)
    return FALSE;
  json_object_set_int_member (owner, "imagewidth", size[0]);
  json_object_set_int_member (owner, "imageheight", size[1]);
  return TRUE;
}
