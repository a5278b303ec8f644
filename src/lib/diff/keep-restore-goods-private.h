#pragma once

#include "diff/keep-record-pair-private.h"
#include "diff/keep-restore.h"

gboolean keep_balance_restored (GPtrArray *pairs,
                                KeepProfile *profile,
                                gboolean is_exact,
                                GPtrArray *transfers,
                                GError **error);
void keep_transfer_list_add_goods (GPtrArray *transfers,
                                   KeepTransferType type,
                                   const char *variant,
                                   double count,
                                   const char *title);
