#pragma once

#include "history/keep-history.h"

gboolean keep_history_adopt (KeepHistory *self, KeepTransaction *forked, GError **error);
