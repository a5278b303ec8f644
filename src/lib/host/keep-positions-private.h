/* Positions between the world's coordinates and those of a window or an area. */

#pragma once

#include "profile/keep-kind.h"
#include "profile/keep-profile.h"

char *keep_dup_shifted_record (KeepProfile *profile,
                               KeepKind kind,
                               KeepJson given,
                               KeepJson stored,
                               const double shift[2],
                               GError **error);
