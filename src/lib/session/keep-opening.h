#pragma once

#include "session/keep-draft.h"

G_BEGIN_DECLS

/* Reads a profile, and then a room by it. It runs on any thread, and owns all that it points to. */
typedef struct
{
  /* The caller fills these in. Each may be NULL. */
  char *profile_path; /* NULL for the built-in profile */
  KeepStore *store;   /* with neither this nor a draft, only the profile is read */
  KeepDraft *draft;   /* if set, the store is one of the results */
  char *layout;       /* to use in place of the profile's, with this origin */
  KeepLayoutOrigin layout_origin;
  KeepProfile *former; /* if set, the room is read only if the profile's layouts differ from its */

  /* The results. The profile is there even if the room could not be read. */
  KeepProfile *profile;
  KeepRoom *room;
} KeepOpening;

KeepOpening *keep_opening_new (void);
gboolean keep_opening_run (gpointer opening, KeepProgress *progress, GError **error);
void keep_opening_free (gpointer opening);

gboolean keep_profiles_read_alike (KeepProfile *a, KeepProfile *b);

G_END_DECLS
