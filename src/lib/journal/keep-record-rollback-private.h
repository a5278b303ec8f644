/* The part of a rollback that is about records and their goods. */

#pragma once

#include "edit/keep-transaction.h"
#include "journal/keep-lives-private.h"
#include "journal/keep-rollback.h"

gboolean keep_lives_roll_back (KeepLives *self,
                               KeepTransaction *transaction,
                               KeepRollback *rollback,
                               KeepProgress *progress,
                               GError **error);
char *keep_dup_field_subject (const char *title, const char *pointer);
