/* An area stores its residents in its own record, relative to its origin. The game has each under a
 * handle of its own, and where it stands in the world. All of this runs on the room's worker. */

#pragma once

#include "host/keep-room-content-private.h"

typedef struct
{
  KeepHandle handle;
  KeepHandle area;
  char *text; /* as the area has it. Residents with equal texts are interchangeable */
} KeepResident;

/* The residents that have a handle now. */
typedef struct _KeepResidents KeepResidents;

KeepResidents *keep_residents_new (KeepRoomContent *content);
void keep_residents_free (KeepResidents *self);
void keep_residents_reset (KeepResidents *self);
const KeepResident *keep_residents_find (KeepResidents *self, KeepHandle handle);
GHashTable *keep_residents_group_by_text (KeepResidents *self, KeepHandle area);
const KeepResident *
keep_residents_register (KeepResidents *self, KeepHandle handle, KeepHandle area, KeepJson json);
void keep_residents_release (KeepResidents *self, KeepHandle handle);
gboolean keep_residents_put (KeepResidents *self,
                             KeepTransaction *transaction,
                             KeepHandle handle,
                             const KeepRecord *record,
                             const double corner[2],
                             GError **error);
gboolean keep_residents_add (KeepResidents *self,
                             KeepTransaction *transaction,
                             const char *area_id,
                             const KeepRecord *record,
                             const double corner[2],
                             GError **error);
