#pragma once

#include "edit/keep-change-set-private.h"
#include "edit/keep-transaction.h"

struct _KeepTransaction
{
  KeepRoom *room;
  KeepChangeSet *done; /* NULL once committed */
  KeepChanges unannounced;
};

/* The three primitive changes. Follow one or many with keep_transaction_announce(). */
gboolean keep_transaction_put_chunk (KeepTransaction *self,
                                     KeepEditBatch *batch,
                                     KeepChunkKey key,
                                     GError **error);
void keep_transaction_put_record (KeepTransaction *self,
                                  KeepHandle handle,
                                  KeepRecord *before,
                                  KeepRecord *after);
gboolean keep_transaction_put_header (KeepTransaction *self,
                                      const char *pointer,
                                      const char *json,
                                      GError **error);
void keep_transaction_announce (KeepTransaction *self);

gboolean keep_transaction_ensure_list (KeepTransaction *self, const char *name, GError **error);
gboolean keep_transaction_put_batch (KeepTransaction *self, KeepEditBatch *batch, GError **error);
gboolean keep_transaction_put_text (
    KeepTransaction *self, KeepHandle handle, KeepRecord *before, char *text, GError **error);
KeepHandle
keep_transaction_copy_record (KeepTransaction *self, const KeepRecord *record, GError **error);
gboolean keep_transaction_batch_reverts (KeepTransaction *self,
                                         KeepEditBatch *batch,
                                         KeepRect cells,
                                         GError **error);
void keep_transaction_put_header_text (KeepTransaction *self, GRefString *text);

/* keep-edit-places.c */
char *keep_make_id (KeepKind kind);
