/* Finding the matches in a room, and keeping them up to date as it is edited. */

#include "config.h"

#include "model/keep-snapshot-private.h"
#include "query/keep-filter-private.h"
#include "search/keep-changed-records-private.h"
#include "search/keep-matches-private.h"
#include "search/keep-search-terms.h"

/* The copy owns what it points to, until keep_search_clear(). */
KeepSearch
keep_search_copy (const KeepSearch *self)
{
  return (KeepSearch){ g_strdup (self->kind),
                       self->filter != NULL ? g_boxed_copy (KEEP_TYPE_FILTER, self->filter) : NULL,
                       g_strdup (self->column), self->descending, self->flags };
}

void
keep_search_clear (KeepSearch *self)
{
  g_free ((char *) self->kind);
  g_free ((char *) self->column);
  g_clear_pointer (&self->filter, keep_filter_free);
  *self = (KeepSearch){ 0 };
}

static void
clear_room (gpointer data)
{
  KeepSearchedRoom *room = data;

  g_object_unref (room->profile);
  g_free (room->address);
  g_free (room->name);
  g_clear_pointer (&room->pointers, g_string_chunk_free);
}

static void
release_room (gpointer room)
{
  g_atomic_rc_box_release_full (room, clear_room);
}

static void
clear_matches (gpointer data)
{
  KeepMatches *self = data;

  for (guint i = 0; i < self->rows->len; i++)
    keep_record_unref (keep_matches_get (self, i)->record);
  g_array_unref (self->rows);
  g_ptr_array_unref (self->rooms);
  keep_search_clear (&self->search);
  g_strfreev (self->words);
  g_clear_pointer (&self->snapshot, keep_snapshot_unref);
  g_clear_pointer (&self->failures, g_ptr_array_unref);
  g_clear_pointer (&self->places, g_array_unref);
  g_clear_pointer (&self->placed, g_array_unref);
}

KeepMatches *
keep_matches_ref (KeepMatches *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
keep_matches_unref (KeepMatches *self)
{
  g_atomic_rc_box_release_full (self, clear_matches);
}

KeepMatches *
keep_matches_new_empty (const KeepSearch *search)
{
  KeepMatches *self = g_atomic_rc_box_new0 (KeepMatches);

  self->search = keep_search_copy (search);
  if (search->filter != NULL && (search->flags & KEEP_SEARCH_RANKED) != 0)
    self->words = keep_filter_list_words (search->filter);
  if (self->words != NULL && self->words[0] == NULL)
    g_clear_pointer (&self->words, g_strfreev);
  self->rows = g_array_new (FALSE, FALSE, sizeof (KeepFoundRecord));
  self->rooms = g_ptr_array_new_with_free_func (release_room);
  return self;
}

guint
keep_matches_count (KeepMatches *self)
{
  return self->rows->len;
}

const KeepFoundRecord *
keep_matches_get (KeepMatches *self, guint index)
{
  return &g_array_index (self->rows, KeepFoundRecord, index);
}

/* All that were searched, with matches or without. */
guint
keep_matches_count_rooms (KeepMatches *self)
{
  return self->rooms->len;
}

const KeepSearchedRoom *
keep_matches_get_room (KeepMatches *self, guint index)
{
  return self->rooms->pdata[index];
}

const KeepSearch *
keep_matches_get_search (KeepMatches *self)
{
  return &self->search;
}

/* The state of the room that was searched; NULL for a folder. */
KeepSnapshot *
keep_matches_get_snapshot (KeepMatches *self)
{
  return self->snapshot;
}

/* A KeepLayeredBox for each match that has a position, in any order; NULL unless they were asked
 * for. */
GArray *
keep_matches_get_places (KeepMatches *self)
{
  return self->places;
}

/* For a folder, a GError that names each file which was not searched; else NULL. */
GPtrArray *
keep_matches_get_failures (KeepMatches *self)
{
  return self->failures;
}

/* Fails if the search names a kind that @profile lacks. */
gboolean
keep_search_require_kinds (const KeepSearch *self, KeepProfile *profile, GError **error)
{
  KeepKind kind;

  return (self->kind == NULL || keep_profile_parse_kind (profile, self->kind, &kind, error)) &&
         (self->filter == NULL || keep_filter_require_kinds (self->filter, profile, error));
}

static gboolean
wants_kind (KeepMatches *self, KeepProfile *profile, KeepKind kind)
{
  KeepKind wanted;

  return self->search.kind == NULL ||
         (keep_profile_find_kind (profile, self->search.kind, &wanted) && wanted == kind);
}

static void
note_place (KeepMatches *self, const KeepRecord *record, KeepProfile *profile)
{
  KeepPart part = keep_record_get_part (record, profile);
  KeepLayeredBox place = keep_snapshot_locate_part (self->snapshot, &part);

  if (place.box.width > 0)
    {
      g_array_append_val (self->places, place);
      g_array_append_vals (self->placed, &(KeepHandle){ keep_record_get_handle (record) }, 1);
    }
}

/* Appends @record to @rows if it matches, and says whether it did. */
static gboolean
consider (KeepMatches *self, GArray *rows, KeepRecord *record, const KeepSearchedRoom *room)
{
  if (self->search.filter != NULL &&
      !keep_filter_matches (self->search.filter, record, room->profile))
    return FALSE;
  g_array_append_vals (rows, &(KeepFoundRecord){ keep_record_ref (record), room }, 1);
  if (self->places != NULL)
    note_place (self, record, room->profile);
  return TRUE;
}

/* Appends the matches of @snapshot in the order of its file, and sets @room to what they share. */
gboolean
keep_matches_add_room (KeepMatches *self,
                       KeepSnapshot *snapshot,
                       KeepSearchedRoom **room,
                       KeepProgress *progress,
                       GError **error)
{
  KeepProfile *profile = keep_snapshot_get_profile (snapshot);

  *room = g_atomic_rc_box_new0 (KeepSearchedRoom);
  (*room)->profile = g_object_ref (profile);
  if ((self->search.flags & KEEP_SEARCH_POINTERS) != 0)
    (*room)->pointers = g_string_chunk_new (1024);
  g_ptr_array_add (self->rooms, *room);

  for (KeepKind kind = 0; kind < keep_profile_count_kinds (profile); kind++)
    {
      g_autoptr (GPtrArray) records = wants_kind (self, profile, kind)
                                          ? keep_snapshot_share_records (snapshot, kind, error)
                                          : g_ptr_array_new ();

      if (records == NULL)
        return FALSE;
      for (guint i = 0; i < records->len; i++)
        {
          g_autofree char *pointer = NULL;

          if (i % 4096 == 0 && !keep_progress_report (progress, 0.5 * i / records->len, error))
            return FALSE;
          if (!consider (self, self->rows, records->pdata[i], *room) || (*room)->pointers == NULL)
            continue;
          pointer = keep_snapshot_dup_record_pointer (snapshot, kind, i);
          g_array_index (self->rows, KeepFoundRecord, self->rows->len - 1).pointer =
              g_string_chunk_insert ((*room)->pointers, pointer != NULL ? pointer : "");
        }
    }
  return TRUE;
}

static KeepMatches *
new_for_snapshot (const KeepSearch *search, KeepSnapshot *snapshot)
{
  KeepMatches *self = keep_matches_new_empty (search);

  self->snapshot = keep_snapshot_ref (snapshot);
  if ((search->flags & KEEP_SEARCH_PLACES) != 0)
    {
      self->places = g_array_new (FALSE, FALSE, sizeof (KeepLayeredBox));
      self->placed = g_array_new (FALSE, FALSE, sizeof (KeepHandle));
    }
  return self;
}

KeepMatches *
keep_matches_new (KeepSnapshot *snapshot,
                  const KeepSearch *search,
                  KeepProgress *progress,
                  GError **error)
{
  g_autoptr (KeepMatches) self = new_for_snapshot (search, snapshot);
  KeepSearchedRoom *room;

  if (!keep_search_require_kinds (search, keep_snapshot_get_profile (snapshot), error) ||
      !keep_matches_add_room (self, snapshot, &room, progress, error) ||
      !keep_matches_sort (self, progress, error))
    return NULL;
  return g_steal_pointer (&self);
}

/* Takes over all that @old has found, but the records in @changes, which may be NULL. */
static void
copy_matches (KeepMatches *self, KeepMatches *old, GHashTable *changes)
{
  for (guint i = 0; i < old->rooms->len; i++)
    g_ptr_array_add (self->rooms, g_atomic_rc_box_acquire (old->rooms->pdata[i]));
  for (guint i = 0; i < old->rows->len; i++)
    {
      const KeepFoundRecord *match = keep_matches_get (old, i);
      KeepHandle handle = keep_record_get_handle (match->record);

      if (changes != NULL && g_hash_table_contains (changes, &handle))
        continue;
      keep_record_ref (match->record);
      g_array_append_vals (self->rows, match, 1);
    }
  for (guint i = 0; old->places != NULL && i < old->places->len; i++)
    if (changes == NULL ||
        !g_hash_table_contains (changes, &g_array_index (old->placed, KeepHandle, i)))
      {
        g_array_append_val (self->places, g_array_index (old->places, KeepLayeredBox, i));
        g_array_append_val (self->placed, g_array_index (old->placed, KeepHandle, i));
      }
}

/* The same search as @old's, in another state of its room. Where few records differ, only those
 * are read. */
KeepMatches *
keep_matches_new_updated (KeepMatches *old,
                          KeepSnapshot *snapshot,
                          KeepProgress *progress,
                          GError **error)
{
  g_autoptr (GHashTable) changes = (old->search.flags & KEEP_SEARCH_POINTERS) == 0
                                       ? keep_list_changed_records (old->snapshot, snapshot)
                                       : NULL;
  const KeepSearchedRoom *room = old->rooms->pdata[0];
  g_autoptr (GArray) added = g_array_new (FALSE, FALSE, sizeof (KeepFoundRecord));
  KeepMatches *self;
  GHashTableIter iter;
  gpointer item;

  if (changes == NULL ||
      (old->places != NULL && !keep_layers_look_alike (old->snapshot->layers, snapshot->layers)))
    return keep_matches_new (snapshot, &old->search, progress, error);
  self = new_for_snapshot (&old->search, snapshot);
  copy_matches (self, old, changes);
  for (g_hash_table_iter_init (&iter, changes); g_hash_table_iter_next (&iter, &item, NULL);)
    {
      KeepRecord *record = ((KeepRecordChange *) item)->side[KEEP_AFTER];

      if (record != NULL && wants_kind (self, room->profile, keep_record_get_kind (record)))
        consider (self, added, record, room);
    }
  keep_matches_insert (self, added);
  return self;
}

/* The matches of @old in another order. No room is read again. */
KeepMatches *
keep_matches_new_sorted (KeepMatches *old,
                         const char *column,
                         gboolean descending,
                         KeepProgress *progress,
                         GError **error)
{
  KeepSearch search = { old->search.kind, old->search.filter, column, descending,
                        old->search.flags };
  g_autoptr (KeepMatches) self = old->snapshot != NULL ? new_for_snapshot (&search, old->snapshot)
                                                       : keep_matches_new_empty (&search);

  if (old->failures != NULL)
    self->failures = g_ptr_array_ref (old->failures);
  copy_matches (self, old, NULL);
  return keep_matches_sort (self, progress, error) ? g_steal_pointer (&self) : NULL;
}

/* The matches of @old, which are of one room and lack their places, with those. */
KeepMatches *
keep_matches_new_placed (KeepMatches *old, KeepProgress *progress, GError **error)
{
  KeepSearch search = old->search;
  g_autoptr (KeepMatches) self = NULL;

  search.flags |= KEEP_SEARCH_PLACES;
  self = new_for_snapshot (&search, old->snapshot);
  copy_matches (self, old, NULL);
  for (guint i = 0; i < self->rows->len; i++)
    {
      const KeepFoundRecord *match = keep_matches_get (self, i);

      if (i % 4096 == 0 && !keep_progress_report (progress, (double) i / self->rows->len, error))
        return NULL;
      note_place (self, match->record, match->room->profile);
    }
  return g_steal_pointer (&self);
}
