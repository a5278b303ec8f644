#pragma once

#include "edit/keep-transaction.h"

G_BEGIN_DECLS

KEEP_API GStrv keep_transaction_migrate (KeepTransaction *self,
                                         KeepProgress *progress,
                                         GError **error);

G_END_DECLS
