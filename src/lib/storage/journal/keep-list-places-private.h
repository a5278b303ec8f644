/* Where a record stood in the list of its kind, while records come and go. The journal notes that
 * for one that went, so that it can come back to the same place. */

#pragma once

#include "model/keep-source-private.h"

typedef struct _KeepListPlaces KeepListPlaces;

KeepListPlaces *keep_list_places_new (KeepSource *source);
void keep_list_places_free (KeepListPlaces *self);
void keep_list_places_add (KeepListPlaces *self, KeepHandle handle);
guint keep_list_places_remove (KeepListPlaces *self, KeepHandle handle);
