#pragma once

#include "edit/keep-transaction.h"
#include "model/keep-part.h"

void keep_part_stand_in_cell (KeepPart *self, gint64 x, gint64 y);
KeepHandle keep_transaction_place_in_cell (KeepTransaction *self,
                                           KeepKind kind,
                                           const char *blueprint,
                                           gint64 x,
                                           gint64 y,
                                           GError **error);
