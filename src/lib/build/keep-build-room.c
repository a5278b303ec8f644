/* A build as a room of its own: to draw it, and to migrate it. */

#include "config.h"

#include "base/keep-error-private.h"
#include "build/keep-build-place-private.h"
#include "build/keep-build-private.h"
#include "build/keep-build-room-private.h"
#include "migrate/keep-migrate.h"

static void
append_loose_kind (GString *layout, KeepJson kind, gssize index)
{
  g_autofree char *at = g_strdup_printf ("/records/%zd/*", index);

  keep_json_append (layout, "~{'at':%s", at);
  for (KeepJsonIter iter = keep_json_iter (kind); keep_json_iter_next (&iter);)
    if (!keep_json_is_string (iter.key, "at") && !keep_json_is_string (iter.key, "where") &&
        !keep_json_is_string (iter.key, "id"))
      keep_json_append (layout, ",%j:%j", iter.key, iter.value);
  g_string_append_c (layout, '}');
}

/* A game's layout may have a fixed grid, or one record alone. This one has the same layers and
 * kinds, all as plain lists, and so holds any build. @text gets an empty save in it. */
static KeepProfile *
dup_loose_profile (const KeepBuild *self, gboolean has_version, GString *text, GError **error)
{
  const KeepLayout *games = self->profile->layout;
  g_autoptr (GString) layout = g_string_new (NULL);

  keep_json_append (layout, has_version ? "{'version':'/version'," : "{");
  keep_json_append (layout, "'yUp':%b,'layers':[", games->is_y_up);
  keep_json_append (text, "~'layers':[");
  for (guint i = 0; i < self->layers->len; i++)
    {
      KeepLayer layer = ((const KeepBuildLayer *) self->layers->pdata[i])->layer;
      const KeepLayerLayout *known = keep_layout_find_layer (games, layer);
      g_autofree char *at = g_strdup_printf ("/layers/%u/*", i);

      keep_json_append (layout, "~{'id':%s,'at':%s,'x':'/0','y':'/1','tile':'/2'",
                        keep_layer_get_id (layer), at);
      if (known != NULL && known->empty != KEEP_TILE_NONE)
        keep_tile_append_json (g_string_append (layout, ",\"empty\":"), known->empty);
      keep_json_append (layout, ",'hidden':%b}",
                        !((const KeepBuildLayer *) self->layers->pdata[i])->look.is_visible);
      keep_json_append (text, "~[]");
    }
  keep_json_append (layout, "],'records':[");
  keep_json_append (text, "],'records':[");
  for (KeepJsonIter iter =
           keep_json_iter (keep_json_member (keep_json_wrap (games->text), "records"));
       keep_json_iter_next (&iter);)
    {
      append_loose_kind (layout, iter.value, iter.index);
      keep_json_append (text, "~[]");
    }
  g_string_append_c (text, ']');
  return keep_profile_new_with_layout (self->profile, g_string_append (layout, "]}")->str,
                                       KEEP_LAYOUT_SAVED, error);
}

/* A room that says that it is in @version, or 0 for unknown. */
static KeepRoom *
make_empty_room (const KeepBuild *self, gint64 version, GError **error)
{
  gboolean is_games = keep_profile_has_games_layout (self->profile);
  g_autoptr (GString) text = g_string_new ("{");
  g_autoptr (KeepProfile) profile = NULL;
  g_autoptr (GBytes) bytes = NULL;

  if (version > 0)
    keep_json_append (text, "%s:%l", is_games ? "version" : "terrainRv", version);
  else if (!is_games)
    keep_json_append (text, "'terrainRv':null");
  if (!is_games)
    keep_json_append (text, "~'terrain':[]");
  profile =
      is_games ? dup_loose_profile (self, version > 0, text, error) : g_object_ref (self->profile);
  bytes = g_bytes_new (text->str, g_string_append_c (text, '}')->len);
  return profile != NULL ? keep_room_new_from_text (bytes, profile, NULL, error) : NULL;
}

/* Takes @room, which may be NULL. */
static KeepRoom *
fill_room (const KeepBuild *self, KeepRoom *room, GError **error)
{
  g_autoptr (KeepRoom) owned = room;
  g_autoptr (KeepTransaction) transaction =
      room != NULL ? keep_transaction_new (room, "", error) : NULL;
  g_autoptr (KeepBuild) tiles = keep_build_new_like (self, TRUE);
  g_autoptr (KeepSelection) placed =
      transaction != NULL ? keep_transaction_put_build (transaction, tiles, 0, 0, NULL, error)
                          : NULL;

  if (placed == NULL)
    return NULL;
  for (guint i = 0; i < self->records->len; i++)
    if (keep_transaction_copy_record (transaction, self->records->pdata[i], error) == 0)
      return NULL;
  keep_transaction_announce (transaction);
  keep_change_set_free (keep_transaction_commit (transaction));
  return g_steal_pointer (&owned);
}

/**
 * keep_build_dup_room:
 *
 * Returns: (transfer full) (nullable): a room without a base in which it stands on cell 0, 0, to
 * draw it
 */
KeepRoom *
keep_build_dup_room (const KeepBuild *self, GError **error)
{
  gboolean is_games = keep_profile_has_games_layout (self->profile);

  return fill_room (self, make_empty_room (self, is_games ? 0 : 1, error), error);
}

static void
add_cell (gint32 x, gint32 y, KeepTile tile, gpointer cells)
{
  g_array_append_vals (cells, &(KeepBuildCell){ x, y, tile }, 1);
}

static KeepBuild *
take_back (const KeepBuild *self, KeepSnapshot *migrated, gboolean with_cells, GError **error)
{
  g_autoptr (KeepBuild) build = keep_build_new_like (self, !with_cells);

  for (guint i = 0; with_cells && i < build->layers->len; i++)
    {
      const KeepBuildLayer *layer = build->layers->pdata[i];

      if (!keep_snapshot_foreach_edit (migrated, layer->layer, KEEP_RECT_EVERYWHERE, add_cell,
                                       layer->cells, error))
        return NULL;
    }
  for (KeepKind kind = 0; kind < migrated->n_kinds; kind++)
    {
      g_autoptr (GPtrArray) records = keep_snapshot_share_records (migrated, kind, error);

      if (records == NULL)
        return NULL;
      for (guint i = 0; i < records->len; i++)
        g_ptr_array_add (build->records, keep_record_ref (records->pdata[i]));
    }
  return g_steal_pointer (&build);
}

static KeepBuild *
dup_migrated (const KeepBuild *self, KeepSnapshot *target, KeepProgress *progress, GError **error)
{
  gboolean is_level = self->terrain_version == keep_snapshot_get_terrain_version (target) &&
                      self->terrain_version != 0;
  g_autoptr (KeepBuild) part = keep_build_new_like (self, !is_level);
  g_autoptr (KeepRoom) room = NULL;
  g_autoptr (KeepSnapshot) migrated = NULL;

  /* A game's version counts for its records too; ours each have their own. */
  if (keep_profile_has_games_layout (self->profile)
          ? is_level || self->profile->migrations->len == 0
          : is_level && self->records->len == 0)
    return keep_build_ref (self);
  for (guint i = 0; i < self->records->len; i++)
    g_ptr_array_add (part->records, keep_record_ref (self->records->pdata[i]));
  room = fill_room (part, make_empty_room (part, self->terrain_version, error), error);
  if (room != NULL)
    migrated = keep_snapshot_dup_migrated (room->snapshot, target, progress, error);
  if (migrated == NULL)
    {
      g_prefix_error (error, "%s: ", _ ("The build cannot be placed"));
      return NULL;
    }
  return migrated == room->snapshot ? keep_build_ref (self)
                                    : take_back (self, migrated, !is_level, error);
}

/* The build in the layout and the versions of @room. */
KeepBuild *
keep_build_dup_for_room (const KeepBuild *self,
                         KeepSnapshot *room,
                         KeepProgress *progress,
                         GError **error)
{
  g_autoptr (GBytes) text = NULL;
  g_autoptr (KeepBuild) reread = NULL;

  if (self->profile == room->profile)
    return dup_migrated (self, room, progress, error);
  text = keep_build_dup_text (self, NULL, NULL);
  reread = keep_build_parse (text, room->profile, error);
  return reread != NULL ? dup_migrated (reread, room, progress, error) : NULL;
}
