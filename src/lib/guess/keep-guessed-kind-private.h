/* Which members of a record are the fields that Tilekeep understands. */

#pragma once

#include "guess/keep-guess-private.h"

KeepGuessedKind *keep_guessed_kind_new (KeepBranch *records);
void keep_guessed_kind_free (KeepGuessedKind *self);
KeepBranch *keep_find_room_id (KeepBranch *rooms);
KeepBranch *keep_find_room_field (KeepBranch *records, KeepBranch *rooms, KeepBranch *room_id);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepGuessedKind, keep_guessed_kind_free)
