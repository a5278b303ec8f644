/* A build as JSON. */

#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-text.h"
#include "build/keep-build-private.h"
#include "json/keep-scanner-private.h"

#define BUILD_VERSION 1
#define CELLS_PER_LINE 8

static void
append_text_member (GString *out, const char *name, const char *text)
{
  g_autofree char *value = text != NULL ? keep_json_quote (text) : g_strdup ("null");

  g_string_append_printf (out, "  \"%s\": %s,\n", name, value);
}

static void
append_records (const KeepBuild *self, KeepKind kind, GString *out)
{
  guint count = 0;

  for (guint i = 0; i < self->records->len; i++)
    if (keep_record_get_kind (self->records->pdata[i]) == kind)
      {
        g_autofree char *text =
            keep_json_dup_strict (keep_record_get_json (self->records->pdata[i]));

        if (count++ == 0)
          g_string_append_printf (out, ",\n  \"%s\": [", keep_kind_get_name (kind));
        g_string_append_printf (out, "%s%s", count > 1 ? ",\n    " : "\n    ", text);
      }
  if (count > 0)
    g_string_append (out, "\n  ]");
}

/**
 * keep_build_dup_text:
 * @owner: (nullable): the player whose build it is
 * @session: (nullable): the server's run that saves it
 *
 * Returns: (transfer full): strict JSON
 */
GBytes *
keep_build_dup_text (const KeepBuild *self, const char *owner, const char *session)
{
  g_autofree char *tile_size = keep_text_dup_number (self->profile->tile_size);
  GString *out = g_string_new (NULL);

  g_string_printf (out, "{\n  \"v\": %d,\n  \"kind\": \"build\",\n", BUILD_VERSION);
  append_text_member (out, "owner", owner);
  append_text_member (out, "session", session);
  g_string_append_printf (out,
                          "  \"size\": {\"w\":%d,\"h\":%d},\n  \"tileSize\": %s,\n  \"terrain\": [",
                          (int) self->width, (int) self->height, tile_size);
  for (guint i = 0; i < self->cells->len; i++)
    {
      KeepBuildCell cell = g_array_index (self->cells, KeepBuildCell, i);

      g_string_append_printf (out, "%s%s[%d,%d,%" G_GINT64_FORMAT "]", i > 0 ? "," : "",
                              i % CELLS_PER_LINE == 0 ? "\n    " : "", cell.x, cell.y, cell.tile);
    }
  g_string_append (out, self->cells->len > 0 ? "\n  ]" : "]");
  for (KeepKind kind = 0; kind < KEEP_N_KINDS; kind++)
    append_records (self, kind, out);
  return g_string_free_to_bytes (g_string_append (out, "\n}\n"));
}

static gboolean
check_list (KeepJson root, const char *name, GError **error)
{
  KeepJsonType type = keep_json_get_kind (keep_json_member (root, name));

  return type == KEEP_JSON_ABSENT || type == KEEP_JSON_ARRAY ||
         keep_fail (error, KEEP_ERROR_INVALID, _ ("/%s is not a list"), name);
}

static gboolean
get_coordinate (KeepJson value, gint64 *number)
{
  return keep_json_get_int (value, number) && *number >= -KEEP_MAX_COORDINATE &&
         *number <= KEEP_MAX_COORDINATE;
}

static gboolean
read_cells (KeepBuild *self, KeepJson root, GError **error)
{
  if (!check_list (root, "terrain", error))
    return FALSE;
  for (KeepJsonIter iter = keep_json_iter (keep_json_member (root, "terrain"));
       keep_json_iter_next (&iter);)
    {
      gint64 x;
      gint64 y;
      KeepTile tile;

      if (keep_json_count (iter.value) != 3 ||
          !get_coordinate (keep_json_element (iter.value, 0), &x) ||
          !get_coordinate (keep_json_element (iter.value, 1), &y) ||
          !keep_json_get_int (keep_json_element (iter.value, 2), &tile) ||
          !keep_tile_is_valid (tile))
        return keep_fail (error, KEEP_ERROR_INVALID,
                          _ ("/terrain/%zd is not [column, row, tile] in whole numbers"),
                          iter.index);
      if (!keep_check_cell_count (iter.index + 1, error))
        return FALSE;
      g_array_append_vals (self->cells, &(KeepBuildCell){ (gint32) x, (gint32) y, tile }, 1);
    }
  return TRUE;
}

/* A build from a game with another tile size keeps its records on their cells. */
static gboolean
read_records (KeepBuild *self, KeepJson root, KeepKind kind, double tile_size, GError **error)
{
  const char *name = keep_kind_get_name (kind);
  double growth = kind == KEEP_KIND_AREAS ? 0 : self->profile->tile_size / tile_size - 1;

  if (!check_list (root, name, error))
    return FALSE;
  for (KeepJsonIter iter = keep_json_iter (keep_json_member (root, name));
       keep_json_iter_next (&iter);)
    {
      g_autoptr (KeepRecord) record =
          keep_record_new_take (keep_handle_new (kind, 1), keep_json_dup_strict (iter.value));
      KeepPart part;

      if (keep_json_get_kind (iter.value) != KEEP_JSON_OBJECT)
        return keep_fail (error, KEEP_ERROR_INVALID, _ ("/%s/%zd is not a record"), name,
                          iter.index);
      keep_record_find_part (record, self->profile, "", &part);
      if (!keep_build_take_record (
              self, kind,
              keep_part_dup_moved (&part, self->profile, part.x * growth, part.y * growth, error)))
        return FALSE;
    }
  return TRUE;
}

static gboolean
read_header (KeepBuild *self, KeepJson root, double *tile_size, GError **error)
{
  KeepJson size = keep_json_member (root, "tileSize");
  gint64 version = 0;

  if (!keep_json_is_string (keep_json_member (root, "kind"), "build"))
    return keep_fail (error, KEEP_ERROR_NOT_A_ROOM,
                      _ ("This is not a build: its “kind” is not “build”"));
  if (keep_json_get_int (keep_json_member (root, "v"), &version) && version > BUILD_VERSION)
    return keep_fail (error, KEEP_ERROR_READ_ONLY, _ ("This build is in a newer format"));
  if (!get_coordinate (keep_json_lookup (root, "/size/w"), &self->width) ||
      !get_coordinate (keep_json_lookup (root, "/size/h"), &self->height) || self->width < 1 ||
      self->height < 1)
    return keep_fail (error, KEEP_ERROR_INVALID, _ ("/size needs a “w” and an “h” in tiles"));
  if (size.text != NULL && (!keep_json_get_double (size, tile_size) || *tile_size <= 0))
    return keep_fail (error, KEEP_ERROR_INVALID, _ ("/tileSize is not a positive number"));
  return TRUE;
}

/**
 * keep_build_parse:
 * @profile: that of the room which it is meant for
 *
 * Returns: (transfer full) (nullable): the build
 */
KeepBuild *
keep_build_parse (GBytes *text, KeepProfile *profile, GError **error)
{
  g_autoptr (KeepBuild) self = keep_build_allocate (profile, 1, 1);
  double tile_size = profile->tile_size;
  KeepJson root;

  if (!keep_json_parse_file (text, &root, error) || !read_header (self, root, &tile_size, error) ||
      !read_cells (self, root, error))
    return NULL;
  for (KeepKind kind = 0; kind < KEEP_KIND_CHUNKS; kind++)
    if (!read_records (self, root, kind, tile_size, error))
      return NULL;
  return g_steal_pointer (&self);
}
