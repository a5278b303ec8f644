#pragma once

#include "edit/keep-selection.h"
#include "query/keep-filter.h"

/* The records that a search has found, in order. It never changes, so any thread may read it. */
typedef struct _KeepMatches KeepMatches;

typedef enum
{
  KEEP_SEARCH_RANKED = 1 << 0,   /* without a column, exact ids and names come first */
  KEEP_SEARCH_PLACES = 1 << 1,   /* note where the matches of one room lie */
  KEEP_SEARCH_POINTERS = 1 << 2, /* note each match's pointer; such matches are not updated */
} KeepSearchFlags;

typedef struct
{
  const char *kind;   /* its name; NULL for all kinds */
  KeepFilter *filter; /* NULL for all records */
  const char *column; /* to sort by; NULL for the order of the rooms and their files */
  gboolean descending;
  KeepSearchFlags flags;
} KeepSearch;

typedef struct
{
  KeepProfile *profile;
  /* These are NULL unless a folder was searched. */
  char *address;
  char *name;

  /*< private >*/
  guint order;
  GStringChunk *pointers;
} KeepSearchedRoom;

typedef struct
{
  KeepRecord *record;
  const KeepSearchedRoom *room;
  const char *pointer; /* with KEEP_SEARCH_POINTERS */
} KeepFoundRecord;

/* keep-matches.c */
KeepSearch keep_search_copy (const KeepSearch *self);
void keep_search_clear (KeepSearch *self);
KeepMatches *keep_matches_new (KeepSnapshot *snapshot,
                               const KeepSearch *search,
                               KeepProgress *progress,
                               GError **error);
KeepMatches *keep_matches_new_updated (KeepMatches *old,
                                       KeepSnapshot *snapshot,
                                       KeepProgress *progress,
                                       GError **error);
KeepMatches *keep_matches_new_sorted (KeepMatches *old,
                                      const char *column,
                                      gboolean descending,
                                      KeepProgress *progress,
                                      GError **error);
KeepMatches *keep_matches_new_placed (KeepMatches *old, KeepProgress *progress, GError **error);
KeepMatches *keep_matches_ref (KeepMatches *self);
void keep_matches_unref (KeepMatches *self);
guint keep_matches_count (KeepMatches *self);
const KeepFoundRecord *keep_matches_get (KeepMatches *self, guint index);
guint keep_matches_count_rooms (KeepMatches *self);
const KeepSearchedRoom *keep_matches_get_room (KeepMatches *self, guint index);
const KeepSearch *keep_matches_get_search (KeepMatches *self);
KeepSnapshot *keep_matches_get_snapshot (KeepMatches *self);
GArray *keep_matches_get_places (KeepMatches *self);
GPtrArray *keep_matches_get_failures (KeepMatches *self);

/* keep-matches-use.c */
char *keep_found_record_dup_value (const KeepFoundRecord *self, const char *column);
gboolean keep_matches_find (KeepMatches *self, KeepHandle handle, guint *index);
char *keep_matches_to_csv (KeepMatches *self, const char *const *columns, GError **error);
KeepSelection *
keep_selection_new_changed (const KeepSelection *old, GPtrArray *removed, GPtrArray *added);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepMatches, keep_matches_unref)
