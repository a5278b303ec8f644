#pragma once

#include "edit/keep-transaction.h"

gboolean keep_transaction_set_remainder (KeepTransaction *self, KeepJson remainder, GError **error);
