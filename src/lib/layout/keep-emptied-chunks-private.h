/* A game makes chunks as it goes, and no edit removes one. Winding its save back must. */

#pragma once

#include "layout/keep-game-text-private.h"

KeepSharedText *keep_dup_without_emptied_chunks (KeepSnapshot *snapshot, KeepJson extras);
