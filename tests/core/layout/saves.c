#include "config.h"

#include "layout/keep-layout-choice-private.h"
#include "layout/keep-room-text-private.h"
#include "model/keep-room-private.h"
#include "saves.h"

KeepRoom *
try_open (const char *layout, const char *text, const char *id, GError **error)
{
  g_autoptr (KeepProfile) profile =
      keep_profile_new_with_layout (builtin_profile (), json (layout), KEEP_LAYOUT_SAVED, error);
  g_autoptr (GBytes) bytes = g_bytes_new (json (text), strlen (text));
  g_autoptr (KeepSource) source =
      profile != NULL ? keep_read_room (bytes, profile, id, NULL, error) : NULL;

  return source != NULL ? keep_room_new_for_source (source, profile) : NULL;
}

KeepRoom *
open_save (const char *layout, const char *text)
{
  KeepRoom *room;

  assert_ok (room = try_open (layout, text, NULL, &error));
  return room;
}

gboolean
try_paint (KeepRoom *room, const char *layer, KeepRect cells, KeepTile tile, GError **error)
{
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (room, "", error);

  if (!keep_transaction_paint_layer (transaction, keep_layer_from_id (layer), &cells, tile, error))
    return FALSE;
  keep_change_set_free (keep_transaction_commit (transaction));
  return TRUE;
}

KeepKind
find_kind (KeepRoom *room, const char *name)
{
  KeepKind kind = 0;

  g_assert_true (keep_profile_find_kind (keep_snapshot_get_profile (keep_room_get_snapshot (room)),
                                         name, &kind));
  return kind;
}
