/* A *loose* record has no object of its own: it is some members of an object that holds other
 * things too, such as `playerX` and `gold` at a save's root. */

#pragma once

#include "profile/keep-layout-private.h"
#include "json/keep-splices-private.h"

gboolean keep_loose_record_has_member (const KeepKindLayout *kind, KeepJson key);
gboolean keep_loose_record_validate (const KeepKindLayout *kind, KeepJson record, GError **error);
gboolean keep_loose_record_write (const KeepKindLayout *kind,
                                  KeepJson record,
                                  KeepJson root,
                                  KeepSplices *splices);
