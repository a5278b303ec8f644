#include "config.h"

#include "base/keep-object-private.h"
#include "model/keep-game-text-private.h"
#include "model/keep-record-private.h"
#include "model/keep-room-private.h"
#include "model/keep-save-metadata-private.h"
#include "profile/keep-profile-private.h"

/**
 * KeepRoom:
 *
 * One persistent world. Read it through its #KeepSnapshot, change it in a
 * #KeepTransaction, and load and save it with a #KeepStore. A room belongs to one
 * thread at a time; its snapshots can go anywhere.
 */
G_DEFINE_ABSTRACT_TYPE (KeepRoom, keep_room, G_TYPE_OBJECT)

static guint changed_signal;

static void
keep_room_finalize (GObject *object)
{
  KeepRoom *self = KEEP_ROOM (object);

  keep_snapshot_unref (self->snapshot);
  keep_shared_text_unref (self->saved_header);
  G_OBJECT_CLASS (keep_room_parent_class)->finalize (object);
}

static void
keep_room_class_init (KeepRoomClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = keep_room_finalize;

  /**
   * KeepRoom::changed:
   * @self: the room
   * @changes: what changed
   *
   * Emitted after each edit, undo and save.
   */
  changed_signal =
      g_signal_new ("changed", KEEP_TYPE_ROOM, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                    1, KEEP_TYPE_DIRTY_REGION | G_SIGNAL_TYPE_STATIC_SCOPE);
}

static void
keep_room_init (KeepRoom *self)
{
  static gsize n_rooms;

  self->identity = g_atomic_pointer_add (&n_rooms, 1) + 1;
}

KeepRoom *
keep_room_new_for_source (KeepSource *source, KeepProfile *profile)
{
  KeepRoom *self = keep_object_new (KEEP_TYPE_ROOM);

  self->snapshot = keep_snapshot_new (source, profile);
  self->last_serial = keep_snapshot_get_source_info (self->snapshot)->last_serial;
  self->saved_header = keep_shared_text_ref (self->snapshot->header_text);
  return self;
}

/* A room of its own, whose changes leave @snapshot as it is. */
KeepRoom *
keep_room_new_for_snapshot (KeepSnapshot *snapshot)
{
  KeepRoom *self = keep_object_new (KEEP_TYPE_ROOM);

  self->snapshot = keep_snapshot_ref (snapshot);
  self->last_revision = snapshot->revision;
  self->last_serial = snapshot->last_serial;
  self->saved_header = keep_shared_text_ref (snapshot->header_text);
  return self;
}

/**
 * keep_room_fork:
 *
 * For a long edit on another thread, which keep_history_adopt() then brings back.
 *
 * Returns: (transfer full): a room with the same content, made in no time
 */
KeepRoom *
keep_room_fork (KeepRoom *self)
{
  KeepRoom *fork = keep_room_new_for_snapshot (self->snapshot);

  fork->identity = self->identity;
  fork->load = self->load;
  fork->last_revision = fork->forked_at = self->last_revision;
  fork->last_serial = self->last_serial;
  return fork;
}

/**
 * keep_room_get_snapshot:
 * @self: a room
 *
 * Gives the snapshot through which the room is read.
 *
 * Returns: (transfer none): the room as it is now. Take a reference to use it past the room's next
 *   change.
 */
KeepSnapshot *
keep_room_get_snapshot (KeepRoom *self)
{
  g_return_val_if_fail (KEEP_IS_ROOM (self), NULL);

  return self->snapshot;
}

/**
 * keep_room_is_modified:
 * @self: a room
 *
 * Tells whether there is anything to save.
 *
 * Returns: whether the room differs from what was last loaded or saved
 */
gboolean
keep_room_is_modified (KeepRoom *self)
{
  g_return_val_if_fail (KEEP_IS_ROOM (self), FALSE);

  return self->snapshot->revision != self->saved_revision;
}

/* The snapshot to change: a copy, if anyone still reads the present one. */
KeepSnapshot *
keep_room_get_writable (KeepRoom *self)
{
  if (!g_atomic_ref_count_compare (&self->snapshot->references, 1))
    {
      g_autoptr (KeepSnapshot) shared = self->snapshot;

      self->snapshot = keep_snapshot_copy (shared);
    }
  return self->snapshot;
}

KeepHandle
keep_room_allocate_handle (KeepRoom *self, KeepKind kind)
{
  self->last_serial++;
  return keep_handle_new (kind, self->last_serial);
}

/* @game, unless NULL, is @header as it was read before. */
void
keep_room_put_header (KeepRoom *self,
                      KeepSharedText *header,
                      KeepGameText *game,
                      KeepDirtyRegion *changes)
{
  KeepSnapshot *snapshot = keep_room_get_writable (self);
  KeepBase *old_base = keep_base_ref (snapshot->base);
  g_autoptr (GArray) old_layers = g_array_ref (snapshot->layers);
  KeepRoomLook old_look = snapshot->look;

  if (game != NULL && game->layout == snapshot->profile->layout)
    {
      G_GNUC_UNUSED g_autoptr (KeepGameText) old_game = snapshot->game_text;

      snapshot->game_text = keep_game_text_ref (game);
    }
  keep_snapshot_set_header (snapshot, header);
  changes->header = TRUE;
  changes->everything |= !keep_base_equal (old_base, snapshot->base) ||
                         !keep_room_look_equal (&old_look, &snapshot->look) ||
                         !keep_layers_look_alike (old_layers, snapshot->layers);
  keep_base_unref (old_base);
}

void
keep_room_announce (KeepRoom *self, const KeepDirtyRegion *changes)
{
  KeepDirtyRegion seen = *changes;

  seen.tiles = keep_rect_grow (seen.tiles, self->snapshot->profile->tile_reach);
  g_signal_emit (self, changed_signal, 0, &seen);
}

/**
 * keep_room_set_profile:
 * @self: a room
 * @profile: a profile
 *
 * Reads the room under another profile from now on. That is not an edit, and the room keeps the
 * layout that it was read by.
 */
void
keep_room_set_profile (KeepRoom *self, KeepProfile *profile)
{
  g_return_if_fail (KEEP_IS_ROOM (self));
  g_return_if_fail (KEEP_IS_PROFILE (profile));

  keep_snapshot_set_profile (keep_room_get_writable (self), profile);
  keep_room_announce (
      self, &(KeepDirtyRegion){ .kinds = KEEP_ALL_KINDS, .header = TRUE, .everything = TRUE });
}

/* Called once @saved is durable, as @source. Whatever was edited meanwhile is still unsaved. */
void
keep_room_mark_saved (KeepRoom *self,
                      KeepSnapshot *saved,
                      KeepSource *source,
                      KeepSharedText *written_header)
{
  g_autoptr (KeepSharedText) header =
      keep_save_metadata_carry (saved->header_text, written_header, self->snapshot->header_text);
  g_autoptr (KeepSnapshot) current = keep_room_get_writable (self);
  KeepDirtyRegion changes = { 0 };

  self->saved_revision = saved->revision;
  current->is_detached &= current->source != saved->source;
  self->is_new = FALSE;
  /* Of two saves at once, to two files, the first to end becomes the source. */
  self->snapshot = current->source == saved->source
                       ? keep_snapshot_new_rebased (current, saved, source)
                       : keep_snapshot_ref (current);
  keep_shared_text_unref (self->saved_header);
  self->saved_header = keep_shared_text_ref (written_header);
  keep_room_put_header (self, header, NULL, &changes);
  keep_room_announce (self, &changes);
}

/* For a room whose text is not that of its file: no undo leads back to a saved state. */
void
keep_room_mark_unsaved (KeepRoom *self)
{
  self->saved_revision = G_MAXUINT64;
  keep_room_get_writable (self)->is_detached = TRUE;
}

/* Takes the content of @other, which was loaded since. @changes are those that can be seen. */
void
keep_room_replace (KeepRoom *self, KeepRoom *other, const KeepDirtyRegion *changes)
{
  g_autoptr (KeepSnapshot) old = self->snapshot;
  KeepDirtyRegion all = *changes;

  self->snapshot = keep_snapshot_copy (other->snapshot);
  self->snapshot->revision = ++self->last_revision;
  self->snapshot->origin.lineage = old->origin.lineage;
  self->snapshot->is_detached = FALSE;
  self->load = other->load;
  keep_snapshot_take_looks (self->snapshot, old);
  self->saved_revision = keep_room_is_modified (other) ? G_MAXUINT64 : self->snapshot->revision;
  self->last_serial = MAX (self->last_serial, other->last_serial);
  keep_shared_text_unref (self->saved_header);
  self->saved_header =
      keep_shared_text_new (keep_snapshot_get_source_info (self->snapshot)->header);
  all.everything |= !keep_base_equal (old->base, self->snapshot->base) ||
                    !keep_room_look_equal (&old->look, &self->snapshot->look) ||
                    !keep_layers_look_alike (old->layers, self->snapshot->layers);
  keep_room_announce (self, &all);
}

/**
 * keep_room_set_layer_look:
 *
 * Shows a layer otherwise, for as long as the room is open. That is not an edit, and so suits a
 * game's own layout, which has no place for it, and a room that is read-only.
 */
void
keep_room_set_layer_look (KeepRoom *self, KeepLayer layer, const KeepLayerLook *look)
{
  keep_snapshot_set_layer_look (keep_room_get_writable (self), layer, look);
  keep_room_announce (self, &(KeepDirtyRegion){ .header = TRUE, .everything = TRUE });
}
