/* Where the answer to a call goes. */

#pragma once

#include "host/keep-hosted-room.h"

typedef struct
{
  KeepReplyFunc func; /* NULL if nobody waits for the answer */
  gpointer user_data;
} KeepReply;

#define KEEP_NO_REPLY ((KeepReply){ NULL, NULL })

void keep_reply_send (KeepReply reply, const char *result, const GError *error);
GArray *keep_reply_list_new (void);
void keep_reply_list_send (const GArray *replies, const char *result, const GError *error);
gboolean keep_require_room_for_result (gssize *result_bytes, GError **error);
