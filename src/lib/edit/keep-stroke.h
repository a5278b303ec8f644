#pragma once

#include "edit/keep-paint.h"

G_BEGIN_DECLS

gboolean keep_transaction_paint_stroke (KeepTransaction *self,
                                        const KeepRegion *region,
                                        const KeepInk *ink,
                                        GError **refusal,
                                        GError **error);

G_END_DECLS
