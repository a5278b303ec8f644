/* An object's shape, size and tile as a figure, and back. Its "gid" has the profile's id of the
 * tile here, with Tiled's flips. */

#include "config.h"

#include "formats/tiled/keep-member-pairs-private.h"
#include "formats/tiled/keep-tiled-figures-private.h"
#include "formats/tiled/keep-tiled-tree-private.h"

static const KeepMemberPair figure_pairs[] = {
  { "rotation", "rotation", "0", KEEP_PAIR_SPELLED },
  { "visible", "visible", "true", KEEP_PAIR_SPELLED },
  { "opacity", "opacity", "1" },
  { NULL },
};

static const KeepMemberPair text_pairs[] = {
  { "text", "text", "\"\"", KEEP_PAIR_SPELLED }, { "pixelsize", "fontSize", "16" },
  { "color", "color", NULL, KEEP_PAIR_COLOR },   { "halign", "align", "\"left\"" },
  { "valign", "verticalAlign", "\"top\"" },      { NULL },
};

static const KeepMemberPair font_pairs[] = {
  { "fontfamily", "family", "\"sans-serif\"" },
  { "bold", "bold", "false" },
  { "italic", "italic", "false" },
  { "underline", "underline", "false" },
  { "strikeout", "strikeout", "false" },
  { "kerning", "kerning", "true" },
  { NULL },
};

/* Tiled's member, and our shape. */
static const char *const shapes[][2] = {
  { "ellipse", "ellipse" }, { "capsule", "capsule" }, { "polygon", "polygon" },
  { "polyline", "path" },   { "text", "text" },
};

static void
import_text (JsonObject *object, JsonObject *figure)
{
  JsonObject *text = keep_tiled_ensure_object (object, "text");

  json_object_set_string_member (figure, "color", "#000000");
  keep_member_pairs_import (text_pairs, text, figure);
  keep_member_pairs_import (font_pairs, text, keep_tiled_ensure_object (figure, "font"));
  if (!keep_tiled_is_on (text, "wrap"))
    json_object_set_boolean_member (figure, "wrap", FALSE);
  keep_tiled_remove (text, "wrap");
  if (keep_tiled_is_empty (text))
    keep_tiled_remove (object, "text");
}

static void
import_shape (JsonObject *object, JsonObject *figure)
{
  for (gsize i = 0; i < G_N_ELEMENTS (shapes); i++)
    {
      const char *member = shapes[i][0];

      if (!keep_tiled_has (object, member) || keep_tiled_get_number (object, member, 1) == 0)
        {
          keep_tiled_remove (object, member);
          continue;
        }
      json_object_set_string_member (figure, "shape", shapes[i][1]);
      if (g_str_has_prefix (member, "poly"))
        keep_tiled_copy_member (figure, "points", object, member);
      if (g_str_equal (member, "text"))
        import_text (object, figure);
      else
        keep_tiled_remove (object, member);
    }
}

static void
import_tile (JsonObject *object, JsonObject *figure)
{
  guint32 gid = (guint32) keep_tiled_get_int (object, "gid");

  json_object_set_int_member (figure, "tile", gid & KEEP_GID_NUMBER);
  if ((gid & KEEP_GID_FLIP_X) != 0)
    json_object_set_boolean_member (figure, "flipX", TRUE);
  if ((gid & KEEP_GID_FLIP_Y) != 0)
    json_object_set_boolean_member (figure, "flipY", TRUE);
  if ((gid & KEEP_GID_FLIP_DIAGONAL) != 0)
    json_object_set_boolean_member (figure, "flipDiagonal", TRUE);
  keep_tiled_remove (object, "gid");
}

/* Moves to @figure what it has members for. A rectangle without a size is no shape, and differs
 * from a point by the "point": false that stays in @object. */
void
keep_tiled_import_figure (JsonObject *object, JsonObject *figure)
{
  double width = keep_tiled_get_number (object, "width", 0);
  double height = keep_tiled_get_number (object, "height", 0);
  gboolean is_point = keep_tiled_is_on (object, "point");
  g_autoptr (JsonObject) overrides = json_object_new ();

  /* Even a usual value overrides a template's. */
  for (const KeepMemberPair *pair = figure_pairs; pair->theirs != NULL; pair++)
    if (keep_tiled_has (object, "template"))
      keep_tiled_copy_member (overrides, pair->theirs, object, pair->theirs);
  keep_tiled_remove (object, "point width height");
  if (keep_tiled_has (object, "gid"))
    import_tile (object, figure);
  else
    import_shape (object, figure);
  if (!is_point && !keep_tiled_has (figure, "tile") && !keep_tiled_has (figure, "shape"))
    {
      if (width != 0 || height != 0)
        json_object_set_string_member (figure, "shape", "rectangle");
      else
        json_object_set_boolean_member (object, "point", FALSE);
    }
  if (width != 0 || height != 0 ||
      (keep_tiled_has (figure, "shape") && !keep_tiled_has (figure, "points")))
    keep_tiled_set_pair (figure, "size", "wh", width, height);
  keep_member_pairs_import (figure_pairs, object, figure);
  KEEP_TILED_FOREACH_MEMBER (name, overrides)
    keep_tiled_copy_member (object, name, overrides, name);
}

static void
export_text (JsonObject *figure, JsonObject *object)
{
  JsonObject *text = keep_tiled_ensure_object (object, "text");

  if (!keep_tiled_has (figure, "font"))
    json_object_set_boolean_member (text, "bold", TRUE);
  else
    keep_member_pairs_export (font_pairs, keep_tiled_get_object (figure, "font"), text);
  json_object_set_string_member (text, "color", "#ffffff");
  keep_member_pairs_export (text_pairs, figure, text);
  if (keep_tiled_is_text (text, "color", "#000000"))
    keep_tiled_remove (text, "color");
  if (keep_tiled_get_number (figure, "wrap", 1) != 0)
    json_object_set_boolean_member (text, "wrap", TRUE);
}

static void
export_points (JsonObject *figure, JsonObject *object, const char *member)
{
  keep_tiled_ensure_list (object, member);
  KEEP_TILED_FOREACH (point, figure, "points")
    {
      JsonObject *copy = keep_tiled_copy (point, "");

      keep_tiled_set_number (copy, "x", keep_tiled_get_number (point, "x", 0));
      keep_tiled_set_number (copy, "y", keep_tiled_get_number (point, "y", 0));
      keep_tiled_add (object, member, copy);
    }
}

/* Returns whether the figure has a shape. */
static gboolean
export_shape (JsonObject *figure, JsonObject *object)
{
  const char *member = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (shapes); i++)
    if (keep_tiled_is_text (figure, "shape", shapes[i][1]))
      member = shapes[i][0];
  if (g_strcmp0 (member, "text") != 0)
    keep_tiled_remove (object, "text");
  if (member == NULL)
    return keep_tiled_is_text (figure, "shape", "rectangle");
  if (g_str_equal (member, "text"))
    export_text (figure, object);
  else if (g_str_has_prefix (member, "poly"))
    export_points (figure, object, member);
  else
    json_object_set_boolean_member (object, member, TRUE);
  return TRUE;
}

/* Sets in @object what keep_tiled_import_figure() takes from it. @figure may be NULL. @usual_size
 * is for a box or a tile whose figure has no size. */
void
keep_tiled_export_figure (JsonObject *figure, JsonObject *object, KeepVector usual_size)
{
  JsonObject *size = keep_tiled_get_object (figure, "size");
  gboolean is_point = keep_tiled_get_number (object, "point", 1) != 0;
  gboolean has_shape = export_shape (figure, object);
  double tile = keep_tiled_is_number (keep_tiled_get (figure, "tile"))
                    ? keep_tiled_get_number (figure, "tile", 0)
                    : -1;
  gboolean has_tile = !has_shape && tile >= 0 && tile <= KEEP_GID_NUMBER;
  gboolean has_box = has_tile || (has_shape && !keep_tiled_has (figure, "points"));

  keep_tiled_remove (object, "point gid");
  if (has_tile)
    json_object_set_int_member (
        object, "gid",
        (guint32) tile | (keep_tiled_is_on (figure, "flipX") ? KEEP_GID_FLIP_X : 0) |
            (keep_tiled_is_on (figure, "flipY") ? KEEP_GID_FLIP_Y : 0) |
            (keep_tiled_is_on (figure, "flipDiagonal") ? KEEP_GID_FLIP_DIAGONAL : 0));
  else if (!has_shape && is_point)
    json_object_set_boolean_member (object, "point", TRUE);
  if (size != NULL || has_box || !keep_tiled_has (object, "template"))
    {
      keep_tiled_set_number (object, "width",
                             keep_tiled_get_number (size, "w", has_box ? usual_size.x : 0));
      keep_tiled_set_number (object, "height",
                             keep_tiled_get_number (size, "h", has_box ? usual_size.y : 0));
    }
  keep_member_pairs_export (figure_pairs, figure, object);
}
