/* What the server does with a hosted room, beside a game's calls. */

#pragma once

#include "edit/keep-transaction.h"
#include "host/keep-hosted-room.h"
#include "host/keep-reply-private.h"

/* Runs on the room's worker. What it appends to @result is the reply; nothing stands for null. */
typedef gboolean (*KeepHostedRoomFunc) (KeepHostedRoom *room,
                                        gpointer data,
                                        GString *result,
                                        GError **error);

/* These run on the room's worker. */
typedef struct
{
  /* After each change, and with the reverse if that is rolled back. */
  void (*changed) (const KeepChangeSet *changes, gpointer data);
  /* After each batch, when nothing of it can be rolled back any more. It may be NULL. */
  void (*flush) (gpointer data);
  GDestroyNotify free;
} KeepObserver;

/* A change by the editor or a command. */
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
} KeepOutsideEdit;

/* On the game's thread. */
void keep_hosted_room_invoke (KeepHostedRoom *self,
                              KeepHostedRoomFunc func,
                              gpointer data,
                              GDestroyNotify free_data,
                              KeepReply reply);
gboolean keep_hosted_room_apply (KeepHostedRoom *self,
                                 const KeepOutsideEdit *edit,
                                 KeepReply reply,
                                 GError **error);
gboolean keep_hosted_room_refuse (KeepHostedRoom *self, const GError *cause, GError **error);
void
keep_hosted_room_list_kind (KeepHostedRoom *self, KeepKind kind, KeepRect cells, KeepReply reply);
void keep_hosted_room_join_by_id (KeepHostedRoom *self, KeepJson id, KeepReply reply);

/* On the room's worker. */
KeepRoom *keep_hosted_room_get_room (KeepHostedRoom *self);
void keep_hosted_room_add_observer (KeepHostedRoom *self,
                                    gconstpointer key,
                                    const KeepObserver *observer,
                                    gpointer data);
gpointer keep_hosted_room_find_observer (KeepHostedRoom *self, gconstpointer key);
void keep_hosted_room_remove_observer (KeepHostedRoom *self, gconstpointer key);
gboolean keep_hosted_room_rebase (KeepHostedRoom *self,
                                  KeepTransaction *transaction,
                                  const KeepChangeSet *changes,
                                  const KeepChangeSet *unseen,
                                  GError **error);
gboolean keep_hosted_room_merge (KeepHostedRoom *self,
                                 KeepTransaction *transaction,
                                 const KeepChangeSet *changes,
                                 GError **error);
