#include "config.h"

#include "base/keep-error-private.h"
#include "rpc/keep-rpc-error-private.h"

/* The code of a KeepError in the protocol is its value plus this. */
#define FIRST_OWN_CODE 1000

int
keep_error_get_rpc_code (const GError *error)
{
  if (error->domain != KEEP_ERROR)
    return KEEP_RPC_SERVER_ERROR;
  return error->code == KEEP_ERROR_INVALID ? KEEP_RPC_INVALID_PARAMS : FIRST_OWN_CODE + error->code;
}

/* Sets @error to what the "error" of an answer says. An unknown method is a
 * %G_IO_ERROR_NOT_SUPPORTED. */
void
keep_set_rpc_error (GError **error, KeepJson json)
{
  g_autofree char *message = keep_json_dup_string (keep_json_member (json, "message"));
  gint64 code = KEEP_RPC_SERVER_ERROR;

  keep_json_get_int (keep_json_member (json, "code"), &code);
  if (message == NULL)
    keep_set_bad_answer (error);
  else if (code == KEEP_RPC_INVALID_PARAMS)
    keep_set_error (error, KEEP_ERROR_INVALID, "%s", message);
  else if (code >= FIRST_OWN_CODE)
    keep_set_error (error, (KeepError) (code - FIRST_OWN_CODE), "%s", message);
  else if (code == KEEP_RPC_METHOD_NOT_FOUND)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED, message);
  else
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED, message);
}

void
keep_set_server_gone (GError **error)
{
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CLOSED, _ ("The server has gone away"));
}

void
keep_set_bad_answer (GError **error)
{
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                       _ ("The server’s answer makes no sense"));
}
