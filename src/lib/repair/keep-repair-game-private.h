#pragma once

#include "repair/keep-repair-private.h"

KeepRoom *keep_repair_salvage_game (
    KeepRepair *self, KeepJson text, KeepRoom *trial, gboolean is_reported, GError **error);
