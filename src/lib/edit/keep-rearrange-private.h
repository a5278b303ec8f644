#pragma once

#include "edit/keep-selection.h"
#include "model/keep-part.h"

/* How far a part moves in the room, in tiles. */
typedef struct
{
  double dx;
  double dy;
} KeepShift;

/* @parent is NULL for the record itself. Returning @parents_shift leaves the part's text alone. */
typedef KeepShift (*KeepShiftFunc) (const KeepPart *part,
                                    const KeepPart *parent,
                                    KeepShift parents_shift,
                                    gpointer user_data);

/* Changes the @text of a part that has been moved by @shift, as keep_text_put() does. */
typedef void (*KeepRewriteFunc) (
    const KeepPart *part, KeepShift shift, char **text, gpointer user_data, GError **error);

char *keep_record_dup_rewritten (const KeepRecord *self,
                                 KeepProfile *profile,
                                 KeepShiftFunc func,
                                 KeepRewriteFunc rewrite,
                                 gpointer user_data,
                                 GError **error);
char *keep_record_dup_rearranged (const KeepRecord *self,
                                  KeepProfile *profile,
                                  KeepShiftFunc func,
                                  gpointer user_data,
                                  GError **error);
KeepSelection *keep_transaction_settle_rearranged (KeepTransaction *self,
                                                   const KeepSelection *moved,
                                                   KeepShiftFunc go_back,
                                                   gpointer user_data,
                                                   GError **error);
