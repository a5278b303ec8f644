#include "config.h"

#include "base/keep-error-private.h"
#include "host/keep-reply-private.h"
#include "json/keep-json-private.h"

#define MOST_RESULT_BYTES ((gssize) 64 << 20)

/* On the game's thread. A @result that is NULL or empty stands for JSON's null. */
void
keep_reply_send (KeepReply reply, const char *result, const GError *error)
{
  if (reply.func != NULL)
    reply.func (error != NULL
                    ? KEEP_JSON_NONE
                    : keep_json_wrap (result != NULL && *result != '\0' ? result : "null"),
                error, reply.user_data);
}

/* An array of KeepReply, for callers that all wait for the same work. */
GArray *
keep_reply_list_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (KeepReply));
}

void
keep_reply_list_send (const GArray *replies, const char *result, const GError *error)
{
  for (guint i = 0; i < replies->len; i++)
    keep_reply_send (g_array_index (replies, KeepReply, i), result, error);
}

/* Fails once the results of one batch, which wait in memory together, have grown too large.
 * @result_bytes is read atomically, and is NULL where there is no limit. */
gboolean
keep_require_room_for_result (gssize *result_bytes, GError **error)
{
  return result_bytes == NULL ||
         (gssize) g_atomic_pointer_get (result_bytes) <= MOST_RESULT_BYTES ||
         keep_fail (error, KEEP_ERROR_LIMIT,
                    _ ("The answers to this batch are larger than the limit of 64 MiB; ask for "
                       "this in another"));
}
