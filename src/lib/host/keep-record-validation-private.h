/* What becomes of a game's JSON before it is stored. */

#pragma once

#include "host/keep-hosted-room.h"
#include "host/keep-masking-private.h"
#include "model/keep-record.h"

/* A value that may go into the header or a chunk's record. */
typedef struct
{
  char *pointer;
  char *value;  /* NULL to remove the old one */
  char *nest;   /* the value, within an object for each step of the pointer */
  char *masked; /* the pointers to what was masked, as JSON; may be NULL */
} KeepValidValue;

gboolean keep_profile_is_runtime (KeepProfile *profile, const char *name);
KeepRecord *keep_validate_record (KeepProfile *profile,
                                  const KeepPut *put,
                                  KeepOutline *outline,
                                  gboolean *is_placed_thing,
                                  char **masked,
                                  GError **error);
KeepValidValue *keep_valid_value_new (
    KeepProfile *profile, int kind, const char *pointer, const char *value, GError **error);
void keep_valid_value_free (KeepValidValue *self);
gboolean keep_valid_value_require_no_new_secret (
    const KeepValidValue *self, KeepProfile *profile, int kind, KeepJson stored, GError **error);
void keep_valid_value_append_result (const KeepValidValue *self, GString *out);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepValidValue, keep_valid_value_free)
