/* A change to a hosted room by the editor or a command. It is made, saved, and taken back if the
 * save fails. */

#pragma once

#include "edit/keep-transaction.h"
#include "host/keep-reply-private.h"
#include "storage/journal/keep-author.h"

typedef struct
{
  /* Makes the change, on the room's worker. */
  gboolean (*func) (KeepHostedRoom *room,
                    KeepTransaction *transaction,
                    gpointer data,
                    GError **error);
  gpointer data;
  GDestroyNotify free_data;
  gboolean needs_backup;
  gboolean is_migration;
  KeepOperation operation;
} KeepOutsideEdit;

/* On the game's thread. Its author is the host's present one. */
gboolean keep_hosted_room_apply (KeepHostedRoom *self,
                                 const KeepOutsideEdit *edit,
                                 KeepReply reply,
                                 GError **error);

/* For its `func`. */
gboolean keep_hosted_room_rebase (KeepHostedRoom *self,
                                  KeepTransaction *transaction,
                                  const KeepChangeSet *changes,
                                  const KeepChangeSet *unseen,
                                  GError **error);
gboolean keep_hosted_room_merge (KeepHostedRoom *self,
                                 KeepTransaction *transaction,
                                 const KeepChangeSet *changes,
                                 GError **error);
