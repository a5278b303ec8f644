/* Opening a journal finds the save at which it agrees with the room. */

#include "config.h"

#include "base/keep-error-private.h"
#include "journal/keep-journal-private.h"
#include "model/keep-room-private.h"
#include "storage/journal/keep-outside-saves-private.h"
#include "storage/journal/keep-room-version-private.h"
#include "storage/keep-store-private.h"

/* How often to look again while a writer keeps saving. */
#define MOST_TRIES 20

/* For looking things up, which needs no room. @profile may be NULL. */
KeepJournal *
keep_journal_new (const char *path, KeepProfile *profile)
{
  KeepJournal *self = g_atomic_rc_box_new0 (KeepJournal);

  self->path = keep_path_split_room (path, &self->room_id);
  self->profile = profile != NULL ? g_object_ref (profile) : keep_profile_load_for (self->path);
  if (self->room_id == NULL)
    self->room_id = g_strdup (keep_profile_get_room (self->profile));
  return self;
}

/* The journal of a room that @store has loaded or saved, with keep_journal_get_room(). This takes
 * no time, and is for the room's thread, while the store is idle. */
KeepJournal *
keep_journal_new_for_room (KeepStore *store, KeepRoom *room)
{
  KeepSnapshot *snapshot = room->snapshot;
  g_autoptr (KeepSource) stored = g_weak_ref_get (&store->source);
  KeepJournal *self = keep_journal_new (keep_store_get_path (store), snapshot->profile);

  self->needs_room = TRUE;
  if (store->state.version.exists && stored == snapshot->source && !snapshot->is_detached &&
      !keep_backend_is_proxy (store->backend))
    {
      self->room = keep_snapshot_new (snapshot->source, snapshot->profile);
      self->version = store->state.version.hash[0];
    }
  return self;
}

KeepJournal *
keep_journal_ref (KeepJournal *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_journal (gpointer data)
{
  KeepJournal *self = data;

  g_clear_pointer (&self->room, keep_snapshot_unref);
  g_clear_object (&self->store);
  g_object_unref (self->profile);
  g_free (self->room_id);
  g_free (self->path);
}

void
keep_journal_unref (KeepJournal *self)
{
  g_atomic_rc_box_release_full (self, clear_journal);
}

/* From the file, since a live room has changes that the journal has not got yet. */
static gboolean
load_room (KeepJournal *self, KeepProgress *progress, GError **error)
{
  g_autoptr (KeepRoom) room = NULL;

  self->store = keep_store_new_hosted (self->path);
  self->store->state.room = g_strdup (self->room_id);
  keep_store_set_takes_any (self->store, TRUE);
  keep_store_set_pinned (self->store, TRUE);
  room = keep_store_load (self->store, self->profile, progress, error);
  if (room == NULL)
    return FALSE;
  self->room = keep_snapshot_ref (room->snapshot);
  self->version = self->store->state.version.hash[0];
  g_set_object (&self->profile, room->snapshot->profile);
  g_free (self->room_id);
  self->room_id = g_strdup (keep_profile_get_room (self->profile));
  return TRUE;
}

static guint64
get_last_version (const GArray *segments)
{
  return segments->len > 0
             ? keep_segments_get (segments, segments->len - 1)->head.versions[KEEP_AFTER]
             : 0;
}

/* Lists the segments whose saves have happened, and gives the version that the file has then. */
static gboolean
list_saved (KeepJournal *self,
            KeepJournalListing *listing,
            struct stat *info,
            guint64 *version,
            GError **error)
{
  for (int n_tries = 1;; n_tries++)
    {
      GArray *segments;
      struct stat later = { 0 };

      if (stat (self->path, info) != 0)
        return keep_fail_errno (error, _ ("Cannot read the file"), self->path);
      if (!keep_journal_list (self, listing, error))
        return FALSE;
      segments = listing->segments;
      if (segments->len > 0 &&
          keep_segments_get (segments, keep_segments_find_last_save (segments))->head.mark ==
              keep_room_mark (info))
        *version = get_last_version (segments);
      else
        *version = keep_room_version_read (self->path);
      g_array_set_size (segments, keep_segments_count_saved (segments, *version));
      stat (self->path, &later);
      if (*version == get_last_version (segments) || n_tries == MOST_TRIES ||
          keep_room_mark (&later) == keep_room_mark (info))
        return TRUE;
    }
}

/* Drops the saves that came after the room was loaded. */
static gboolean
end_at_room (KeepJournal *self, GArray *segments, GError **error)
{
  while (segments->len > 0 && get_last_version (segments) != self->version)
    g_array_set_size (segments, segments->len - 1);
  return segments->len > 0 ||
         keep_fail (error, KEEP_ERROR_CHANGED, _ ("The room has changed since it was read"));
}

/* @written is when the file was. */
static void
measure (KeepJournal *self, const KeepJournalListing *listing, guint64 version, gint64 written)
{
  const GArray *segments = listing->segments;
  KeepJournalExtent *extent = &self->extent;

  *extent = (KeepJournalExtent){ .start = written, .whole_since = written, .end = written };
  for (guint i = 0; i < segments->len; i++)
    {
      const KeepSegment *segment = keep_segments_get (segments, i);
      const KeepSegmentHead *head = &segment->head;
      gboolean creates = (head->flags & KEEP_SEGMENT_CREATES) != 0;

      if (i == 0 || creates)
        {
          *extent = (KeepJournalExtent){ TRUE, creates && head->thinned_until == 0, head->since,
                                         head->since };
          self->first_seq = head->first_seq;
        }
      else if (!keep_segment_follows (segment, segment - 1))
        extent->whole_since = MAX (extent->whole_since, head->since);
      extent->whole_since = MAX (extent->whole_since, head->thinned_until);
      extent->end = head->latest;
      extent->last_seq = head->end_seq - 1;
      extent->size += keep_segment_get_end (segment) - segment->offset;
    }
  if (listing->is_damaged[KEEP_BEFORE] && !extent->has_creation)
    self->gaps[KEEP_BEFORE] = keep_journal_gap (self->first_seq, 0, extent->start, TRUE);
  if (segments->len == 0 || version == get_last_version (segments))
    return;
  extent->whole_since = MAX (written, extent->end);
  self->gaps[KEEP_AFTER] = keep_journal_gap (extent->last_seq + 1, extent->end, extent->whole_since,
                                             listing->is_damaged[KEEP_AFTER]);
}

/* The journal of one room of a file with many is named by that room, which only a load can tell. */
static gboolean
may_have_many_rooms (KeepJournal *self)
{
  return !keep_journal_exists (self->path, self->room_id);
}

/**
 * keep_journal_open:
 *
 * Finds where the journal ends. A server that holds the room saves it first. A journal that is
 * missing or damaged is no failure.
 *
 * Returns: whether it can be read
 */
gboolean
keep_journal_open (KeepJournal *self, KeepProgress *progress, GError **error)
{
  g_auto (KeepJournalListing) listing = { 0 };
  g_autoptr (KeepBackend) proxy = self->room == NULL ? keep_backend_find_proxy (self->path) : NULL;
  struct stat info;
  guint64 version;

  if (proxy != NULL)
    KEEP_BACKEND_GET_IFACE (proxy)->request_save (proxy, self->path);
  if (self->room == NULL && (self->needs_room || may_have_many_rooms (self)) &&
      !load_room (self, progress, error))
    return FALSE;
  if (!list_saved (self, &listing, &info, &version, error))
    return FALSE;
  if (listing.segments->len > 0 && version != get_last_version (listing.segments))
    {
      keep_journal_listing_clear (&listing);
      keep_journal_catch_up (self->path, self->room_id, self->profile,
                             proxy != NULL ? KEEP_LOCK_TRY : KEEP_LOCK_AWAIT);
      if (!list_saved (self, &listing, &info, &version, error))
        return FALSE;
    }
  if (self->needs_room && version != self->version && !end_at_room (self, listing.segments, error))
    return FALSE;
  measure (self, &listing, self->needs_room ? self->version : version, keep_room_get_time (&info));
  return TRUE;
}

const KeepJournalExtent *
keep_journal_get_extent (KeepJournal *self)
{
  return &self->extent;
}

/* The room as it is stored where the journal ends, without unsaved changes. Only a journal from
 * keep_journal_new_for_room() has it. Unless the room is live, its handles are the open room's. */
KeepSnapshot *
keep_journal_get_room (KeepJournal *self)
{
  g_return_val_if_fail (self->needs_room, NULL);

  return self->room;
}

/* For a copy of keep_journal_get_room(). NULL if there is no journal. */
KeepCarriedJournal *
keep_journal_carry (KeepJournal *self)
{
  g_return_val_if_fail (self->needs_room, NULL);

  return keep_carried_journal_new (self->path, self->profile, self->version);
}
