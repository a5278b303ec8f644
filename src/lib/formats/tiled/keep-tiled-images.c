/* The images of tilesets, tiles and image layers, as a profile names them and as Tiled does. */

#include "config.h"

#include <xxhash.h>

#include "base/keep-file-private.h"
#include "formats/tiled/keep-map-profile-private.h"
#include "formats/tiled/keep-member-pairs-private.h"
#include "formats/tiled/keep-sheet-picture-private.h"
#include "formats/tiled/keep-tiled-images-private.h"
#include "formats/tiled/keep-tiled-paths-private.h"
#include "formats/tiled/keep-tiled-tree-private.h"
#include "profile/keep-profile-private.h"

static const KeepMemberPair image_pairs[] = {
  { "transparentcolor", "colorKey", NULL, KEEP_PAIR_COLOR },
  { NULL },
};

/* An image that the map holds itself becomes a file beside the profile, named by its content. So
 * does an export's sheet, which the next export replaces. */
static char *
extract (KeepMapProfile *self, const char *address, GBytes *content)
{
  const char *format =
      g_str_has_prefix (address, "data:image/") ? address + strlen ("data:image/") : "png";
  gsize size = 0;
  const void *data = g_bytes_get_data (content, &size);
  char *name =
      g_strdup_printf ("image-%016" G_GINT64_MODIFIER "x.%.*s", (guint64) XXH64 (data, size, 0),
                       (int) MIN (strspn (format, G_CSET_a_2_z), 8), format);

  g_hash_table_insert (self->files, g_strdup (name), g_bytes_ref (content));
  return name;
}

/* Moves the image of @theirs, with its colour key, to @ours. Returns whether it has one. */
gboolean
keep_map_profile_import_image (KeepMapProfile *self, JsonObject *theirs, JsonObject *ours)
{
  const char *image = keep_tiled_get_text (theirs, "image", "");
  g_autofree char *path = keep_path_dup_moved (image, self->base, NULL);
  g_autoptr (GBytes) embedded = keep_file_is_sheet (path)
                                    ? keep_file_read (path, KEEP_MOST_IMAGE_BYTES, NULL, NULL)
                                    : keep_tiled_dup_embedded_image (image);
  g_autofree char *name = embedded != NULL ? extract (self, image, embedded)
                                           : keep_path_dup_moved (image, self->base, self->folder);

  /* The size of an image that is missing could not be found again. */
  if (*name == '\0' || keep_tiled_measure_image (theirs, self->base))
    keep_tiled_remove (theirs, "imagewidth imageheight");
  keep_tiled_remove (theirs, "image");
  if (*name == '\0')
    return FALSE;
  json_object_set_string_member (ours, "image", name);
  keep_member_pairs_import (image_pairs, theirs, ours);
  return TRUE;
}

/* Does nothing if @ours, which may be NULL, has no image. */
void
keep_map_profile_export_image (const KeepMapProfile *self, JsonObject *ours, JsonObject *theirs)
{
  keep_tiled_copy_member (theirs, "image", ours, "image");
  keep_tiled_move_path (theirs, "image", self->folder, self->base);
  keep_member_pairs_export (image_pairs, ours, theirs);
}

/* Gives the @entry of an image layer one of the profile's `images`, which is added if need be. */
void
keep_map_profile_import_image_layer (KeepMapProfile *self, JsonObject *layer, JsonObject *entry)
{
  g_autoptr (JsonObject) image = json_object_new ();
  g_autoptr (JsonNode) node = json_node_init_object (json_node_alloc (), image);
  JsonObject *images = keep_tiled_get_object (self->json, "images");
  g_autofree char *file = NULL;
  g_autofree char *name = NULL;

  /* Without a profile to name it in, the image is only kept for an export. */
  if ((self->text == NULL && !self->is_imported && !keep_tiled_is_text (layer, "image", "")) ||
      !keep_map_profile_import_image (self, layer, image))
    return;
  KEEP_TILED_FOREACH_MEMBER (known, images)
    if (keep_tiled_equal (keep_tiled_get (images, known), node))
      {
        json_object_set_string_member (entry, "image", known);
        return;
      }
  file = g_path_get_basename (keep_tiled_get_text (image, "image", ""));
  file[strcspn (file, ".")] = '\0';
  name = keep_map_profile_dup_free_name (self, "images", file);
  json_object_set_member (keep_tiled_ensure_object (self->json, "images"), name,
                          g_steal_pointer (&node));
  json_object_set_string_member (entry, "image", name);
}

void
keep_map_profile_export_image_layer (const KeepMapProfile *self,
                                     JsonObject *entry,
                                     JsonObject *layer)
{
  JsonObject *images = keep_tiled_get_object (self->json, "images");

  if (!keep_tiled_has (layer, "image"))
    json_object_set_string_member (layer, "image", "");
  keep_map_profile_export_image (
      self, keep_tiled_get_object (images, keep_tiled_get_text (entry, "image", "")), layer);
  keep_tiled_measure_image (layer, self->base);
}
