#pragma once

#include "search/keep-matches.h"

struct _KeepMatches
{
  KeepSearch search; /* owns what it points to */
  GStrv words;       /* to rank by; NULL if there are none */
  GArray *rows;      /* KeepFoundRecord */
  GPtrArray *rooms;  /* KeepSearchedRoom */

  KeepSnapshot *snapshot; /* NULL for a folder */
  GPtrArray *failures;    /* NULL for one room */
  GArray *places;         /* KeepLayeredBox; NULL without KEEP_SEARCH_PLACES */
  GArray *placed;         /* the KeepHandle of each place */
};

/* keep-matches.c */
KeepMatches *keep_matches_new_empty (const KeepSearch *search);
gboolean keep_search_require_kinds (const KeepSearch *self, KeepProfile *profile, GError **error);
gboolean keep_matches_add_room (KeepMatches *self,
                                KeepSnapshot *snapshot,
                                KeepSearchedRoom **room,
                                KeepProgress *progress,
                                GError **error);

/* keep-matches-order.c */
gboolean keep_matches_sort (KeepMatches *self, KeepProgress *progress, GError **error);
void keep_matches_insert (KeepMatches *self, GArray *rows);
