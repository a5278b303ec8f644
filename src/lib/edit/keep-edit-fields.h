/* Setting the typed fields whose values are places or records. An index is that of a list's entry;
 * -1 appends one, and is the only index of a field that is no list. */

#pragma once

#include "edit/keep-selection.h"
#include "model/keep-figure.h"

G_BEGIN_DECLS

const KeepTypedField *keep_part_find_field (const KeepPart *self, const char *name);
gboolean keep_part_locate_point (const KeepPart *self,
                                 const KeepTypedField *field,
                                 KeepJson value,
                                 KeepVector *point);
char *keep_part_dup_point (const KeepPart *self,
                           const KeepTypedField *field,
                           KeepJson old,
                           KeepVector point);
gboolean keep_typed_field_require_target (const KeepTypedField *self,
                                          const KeepPart *target,
                                          GError **error);

gboolean keep_transaction_set_point (KeepTransaction *self,
                                     const KeepPartRef *subject,
                                     const char *name,
                                     int index,
                                     KeepVector point,
                                     GError **error);
gboolean keep_transaction_set_reference (KeepTransaction *self,
                                         const KeepPartRef *subject,
                                         const char *name,
                                         int index,
                                         const KeepPartRef *target,
                                         GError **error);

G_END_DECLS
