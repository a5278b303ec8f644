/* A database keeps a member that its writer did not know in the header, whole: `layers` in layout
 * 1, or the list of a kind that only a later profile names. Such a room is read through its text,
 * and the next save gives those edits and records their rows. */

#include "config.h"

#include "layout/keep-room-reader-private.h"
#include "layout/keep-room-text-private.h"
#include "storage/sqlite/keep-database-private.h"
#include "storage/sqlite/keep-unfold-private.h"

static gboolean
is_filled_list (KeepJson value)
{
  KeepJsonIter iter = keep_json_iter (value);

  return keep_json_get_kind (value) == KEEP_JSON_ARRAY && keep_json_iter_next (&iter);
}

static gboolean
has_filled_layer (KeepJson layers)
{
  for (KeepJsonIter iter = keep_json_iter (layers); keep_json_iter_next (&iter);)
    if (is_filled_list (keep_json_member (iter.value, "terrain")))
      return keep_are_our_layers (layers);
  return FALSE;
}

gboolean
keep_header_metadata_leaves_bulk_in_header (const KeepHeaderMetadata *metadata,
                                            const char *header,
                                            KeepProfile *profile)
{
  KeepJson root;

  if (metadata->layout > KEEP_LAYOUT_VERSION || !keep_json_parse (header, -1, &root, NULL))
    return FALSE;
  for (KeepKind kind = KEEP_N_OWN_KINDS; kind < keep_profile_count_kinds (profile); kind++)
    if (keep_legend_find_kind (metadata->legend, profile, kind) == KEEP_NO_KIND &&
        is_filled_list (keep_json_member (root, keep_profile_get_kind_name (profile, kind))))
      return TRUE;
  return metadata->layout == 1 && has_filled_layer (keep_json_member (root, "layers"));
}

/* The room in @source, as its writer saw it. */
static KeepSnapshot *
dup_as_written (KeepSource *source, const KeepHeaderMetadata *metadata, GError **error)
{
  KeepProfile *profile = KEEP_SOURCE_GET_IFACE (source)->get_info (source)->profile;
  g_autoptr (GString) layout = g_string_new ("{\"extends\":\"tilekeep\",\"records\":[");
  g_autoptr (KeepProfile) masked = NULL;
  KeepSnapshot *snapshot;

  /* Each kind keeps its number, but one without rows gets a name that no member has. */
  for (KeepKind kind = KEEP_N_OWN_KINDS; kind < keep_profile_count_kinds (profile); kind++)
    {
      g_autofree char *unused = g_uuid_string_random ();

      keep_json_append (layout, "~{'kind':%s}",
                        keep_legend_find_kind (metadata->legend, profile, kind) != KEEP_NO_KIND
                            ? keep_profile_get_kind_name (profile, kind)
                            : unused);
    }
  masked = keep_profile_new_with_layout (profile, g_string_append (layout, "]}")->str,
                                         KEEP_LAYOUT_BUILT_IN, error);
  if (masked == NULL)
    return NULL;
  snapshot = keep_snapshot_new (source, profile);
  g_set_object (&snapshot->profile, masked);
  return snapshot;
}

/* @source itself, unless its header holds edits or records. */
KeepSource *
keep_source_dup_unfolded (KeepSource *source,
                          const KeepHeaderMetadata *metadata,
                          KeepProgress *progress,
                          GError **error)
{
  const KeepSourceInfo *info = KEEP_SOURCE_GET_IFACE (source)->get_info (source);
  g_autoptr (KeepSnapshot) written = NULL;
  g_autoptr (GBytes) text = NULL;

  if (!keep_header_metadata_leaves_bulk_in_header (metadata, info->header, info->profile))
    return g_object_ref (source);
  written = dup_as_written (source, metadata, error);
  text = written != NULL ? keep_snapshot_dup_text (written, progress, error) : NULL;
  return text != NULL ? keep_read_by_layout (text, info->profile, NULL, progress, error) : NULL;
}
