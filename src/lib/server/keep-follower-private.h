#pragma once

#include "host/keep-room-access-private.h"

void keep_hosted_room_follow (KeepHostedRoom *self, gpointer follower, KeepReply reply);
void keep_hosted_room_take_changes (KeepHostedRoom *self, gpointer follower, KeepReply reply);
void keep_hosted_room_unfollow (KeepHostedRoom *self, gpointer follower);
gboolean keep_hosted_room_submit (KeepHostedRoom *self,
                                  gpointer follower,
                                  KeepJson changes,
                                  gboolean has_same_handles,
                                  gboolean needs_backup,
                                  gboolean is_migration,
                                  KeepReply reply,
                                  GError **error);
