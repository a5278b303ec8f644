/* One of Tiled's files, a map, a tileset or a template, as a tree. */

#include "config.h"

#include <sys/stat.h>

#include "base/keep-file-private.h"
#include "formats/tiled/keep-tiled-file-private.h"
#include "formats/tiled/keep-tiled-json-private.h"
#include "formats/tiled/keep-tiled-paths-private.h"
#include "formats/tiled/keep-tiled-tree-private.h"
#include "formats/tiled/keep-tiled-upgrade-private.h"
#include "formats/tiled/keep-tmx-reader-private.h"
#include "profile/keep-profile-private.h"
#include "storage/keep-store.h"
#include "json/keep-scanner-private.h"

#define MOST_BYTES ((gsize) 1 << 30)
/* How much of each end of a file tells whether it is a map. */
#define SAMPLE_SIZE 65536

/* Whether the first byte that is neither a space nor a byte-order mark opens a tag. */
static gboolean
is_xml (const guchar *text, gsize size)
{
  for (gsize i = 0; i < size; i++)
    if (text[i] > ' ' && text[i] < 0x80)
      return text[i] == '<';
  return TRUE;
}

/* @role is "map", "tileset" or "template". All paths in the tree are absolute. A layer's or a
 * chunk's "data" is the index of its text in @cells, which may be NULL. */
JsonObject *
keep_tiled_read_file (
    const char *path, const char *role, GPtrArray *cells, KeepProgress *progress, GError **error)
{
  g_autoptr (GBytes) bytes = keep_file_read (path, MOST_BYTES, progress, error);
  g_autoptr (GPtrArray) unwanted = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  g_autofree char *folder = g_path_get_dirname (absolute);
  g_autoptr (JsonObject) root = NULL;

  if (bytes == NULL)
    return NULL;
  root = (is_xml (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes))
              ? keep_tmx_read
              : keep_tmj_read) (bytes, cells != NULL ? cells : unwanted, error);
  if (root == NULL || !keep_tiled_upgrade (root, role, error))
    {
      keep_file_prefix_error (error, path);
      return NULL;
    }
  keep_tiled_move_paths (root, role, folder, NULL);
  return g_steal_pointer (&root);
}

/* Whether it ends in `.tmx` or `.tmj`. */
gboolean
keep_path_names_map (const char *path)
{
  return keep_path_has_suffix (path, ".tmx") || keep_path_has_suffix (path, ".tmj");
}

static gboolean
mentions (const char *text, gssize size, const char *words)
{
  return size > 0 && memmem (text, size, words, strlen (words)) != NULL;
}

/* Goes by the outermost members, as far as @head reaches and is sound. Tiled sorts them, so in a
 * long map most lie in its @tail. */
static gboolean
is_json_map (const char *head, gssize head_size, const char *tail, gssize tail_size)
{
  gboolean has_layers = FALSE;
  gboolean is_whole = TRUE;
  guint n_signs = 0;
  KeepScanner scanner;
  KeepJson key;
  KeepJson value;

  keep_scanner_init (&scanner, head, head_size);
  if (!keep_scanner_begin_file (&scanner, NULL) || keep_scanner_peek (&scanner) != '{')
    return FALSE;
  keep_scanner_enter (&scanner);
  for (gboolean first = TRUE; keep_scanner_next_member (&scanner, first, &key); first = FALSE)
    {
      g_autofree char *name = keep_json_dup_string (key);

      if (keep_is_one_of (name, "seed terrain gen"))
        return FALSE;
      has_layers |= g_str_equal (name, "layers");
      n_signs += keep_is_one_of (name, "orientation tilewidth");
      is_whole = keep_scanner_read_value (&scanner, &value);
      if (!is_whole)
        break;
    }
  if (head_size < SAMPLE_SIZE && is_whole)
    return has_layers && n_signs >= 2;
  return n_signs >= 2 || ((has_layers || mentions (head, head_size, "\"orientation\"")) &&
                          mentions (tail, tail_size, "\"tilewidth\""));
}

/* A game whose profile has a layout may keep its saves in Tiled's shape. */
static gboolean
is_under_layout (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *profile_path = keep_profile_locate (folder);
  g_autoptr (GBytes) text = profile_path != NULL
                                ? keep_file_read (profile_path, KEEP_MOST_PROFILE_BYTES, NULL, NULL)
                                : NULL;
  KeepJson profile;

  return text != NULL && keep_json_parse_file (text, &profile, NULL) &&
         keep_json_member (profile, "layout").text != NULL;
}

/* By its name or, for `.json` and `.xml`, by its content. It reads little of a long file. */
gboolean
keep_file_is_map (const char *path)
{
  gboolean is_json = keep_path_has_suffix (path, ".json");
  g_auto (KeepFd) fd = is_json || keep_path_has_suffix (path, ".xml") ? keep_file_open (path) : -1;
  g_autofree char *sample = NULL;
  struct stat status;
  gssize head_size;
  gssize tail_size;

  if (fd < 0 || fstat (fd, &status) != 0 || !S_ISREG (status.st_mode))
    return keep_path_names_map (path);
  sample = g_malloc ((gsize) 2 * SAMPLE_SIZE);
  head_size = pread (fd, sample, SAMPLE_SIZE, 0);
  tail_size = pread (fd, sample + SAMPLE_SIZE, SAMPLE_SIZE, MAX (status.st_size - SAMPLE_SIZE, 0));
  if (!is_json)
    return mentions (sample, head_size, "<map ") && mentions (sample, head_size, " tilewidth=");
  return head_size > 0 && is_json_map (sample, head_size, sample + SAMPLE_SIZE, tail_size) &&
         !is_under_layout (path);
}
