/* Reading and writing a save in a game's own layout. */

#pragma once

#include "layout/keep-walk-private.h"
#include "model/keep-game-text-private.h"
#include "model/keep-snapshot-private.h"
