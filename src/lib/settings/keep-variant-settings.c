/* The pictures that a set or a rule chooses from, and their weights. */

#include "config.h"

#include "base/keep-error-private.h"
#include "profile/keep-looks-private.h"
#include "profile/keep-profile-private.h"
#include "settings/keep-rule-settings.h"
#include "json/keep-json-private.h"
#include "json/keep-splices-private.h"

static KeepJson
look_up (KeepProfileEdit *self, const char *pointer)
{
  return keep_json_lookup (keep_profile_edit_get_json (self), pointer);
}

/* A picture, and each of its frames, is the number of a cell or an object that has one. */
gint64
keep_picture_get_first_cell (KeepJson picture)
{
  KeepJson frame = keep_json_lookup (picture, "/frames/0");
  KeepJson first = frame.text != NULL ? frame : picture;
  gint64 cell = 0;

  if (!keep_json_get_int (first, &cell))
    keep_json_get_int (keep_json_member (first, "cell"), &cell);
  return cell;
}

static gboolean
require_room (KeepJson owner, gint64 count, const KeepTileset *tileset, GError **error)
{
  g_autofree char *name = keep_json_dup_string (keep_json_member (owner, "tileset"));

  if (name != NULL && !g_str_equal (name, tileset->name))
    return keep_fail (error, KEEP_ERROR_INVALID, _ ("All its pictures must be on the tileset “%s”"),
                      name);
  return count <= KEEP_MOST_VARIANTS ||
         keep_fail (error, KEEP_ERROR_LIMIT, _ ("This list may have at most %d pictures"),
                    KEEP_MOST_VARIANTS);
}

/* Adds each cell of @block. @owner is the pointer to the set or the rule. */
void
keep_profile_edit_add_variants (KeepProfileEdit *self,
                                const char *owner,
                                const char *variants,
                                const KeepTileset *tileset,
                                KeepRect block)
{
  KeepJson old = look_up (self, variants);
  gboolean is_list = keep_json_get_kind (old) == KEEP_JSON_ARRAY;
  gint64 n_old = is_list ? (gint64) keep_json_count (old) : old.text != NULL;
  g_autoptr (KeepSplices) splices = keep_splices_new (keep_profile_edit_get_json (self));
  g_autoptr (GString) list = g_string_new ("[");
  GError *error = NULL;

  if (!require_room (look_up (self, owner), n_old + block.width * block.height, tileset, &error))
    {
      keep_profile_edit_fail (self, error);
      return;
    }
  g_string_append_len (list, old.text, (gssize) old.length);
  for (gint64 i = 0; i < block.width * block.height; i++)
    {
      g_autofree char *cell = keep_json_format (
          "%l", (block.y + i / block.width) * tileset->columns + block.x + i % block.width);

      if (is_list)
        keep_splices_insert (splices, old.text, NULL, KEEP_JSON_NONE, cell);
      else
        keep_json_append (list, "~%j", keep_json_wrap (cell));
    }
  if (is_list)
    keep_profile_edit_splice (self, splices);
  else
    keep_profile_edit_set (self, variants, g_string_append_c (list, ']')->str);
}

/* NULL for @json gives the picture the usual weight. */
void
keep_profile_edit_set_weight (KeepProfileEdit *self, const char *picture, const char *json)
{
  KeepJson old = look_up (self, picture);

  if (keep_json_get_kind (old) == KEEP_JSON_OBJECT)
    keep_profile_edit_take_member (self, picture, "weight", g_strdup (json));
  else if (old.text != NULL && json != NULL)
    keep_profile_edit_take (
        self, picture, keep_json_format ("{'cell':%j,'weight':%j}", old, keep_json_wrap (json)));
}

/* The last one stays. */
void
keep_profile_edit_remove_variant (KeepProfileEdit *self, const char *picture)
{
  g_autofree char *parent = g_strndup (picture, strrchr (picture, '/') - picture);
  KeepJson list = look_up (self, parent);

  if (keep_json_get_kind (list) != KEEP_JSON_ARRAY || keep_json_count (list) < 2)
    keep_profile_edit_fail (self, g_error_new_literal (KEEP_ERROR, KEEP_ERROR_INVALID,
                                                       _ ("Add another picture first")));
  keep_profile_edit_remove (self, picture);
}
