/* Puts the records that come back, as a room is wound back, in the places that they had. */

#pragma once

#include "edit/keep-transaction-private.h"

typedef struct _KeepRecordOrder KeepRecordOrder;

KeepRecordOrder *keep_record_order_new (KeepSnapshot *room);
void keep_record_order_free (KeepRecordOrder *self);
gboolean keep_record_order_take_back (KeepRecordOrder *self,
                                      const KeepRecordChange *change,
                                      guint index,
                                      GError **error);
gboolean
keep_record_order_apply (KeepRecordOrder *self, KeepTransaction *transaction, GError **error);
