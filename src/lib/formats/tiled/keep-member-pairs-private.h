#pragma once

#include "formats/tiled/keep-tiled-private.h"

void keep_member_pairs_import (const KeepMemberPair *pairs, JsonObject *theirs, JsonObject *ours);
void keep_member_pairs_export (const KeepMemberPair *pairs, JsonObject *ours, JsonObject *theirs);
